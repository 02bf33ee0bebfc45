"""What a campaign has to say about a new game: who has not met, what to play, and with how much."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from games.models import Campaign
from games.play.new_game.menus import Listed
from games.play.starting import Lineup
from games.warbands.battles import Outing
from games.warbands.switch import length_of
from scoring.campaigns import FINALE, is_finale, scenario_row
from scoring.engine.forces import Force, Side
from scoring.engine.words import figure

SUGGESTED = 4


def pairings(entered: Iterable[Listed], outings: Iterable[Outing]) -> list[tuple[Listed, Listed]]:
    """A few pairs of free players who have not met, those with the fewest games first."""
    players: dict[int, set[int]] = defaultdict(set)  # By game.
    busy: set[int] = set()
    for outing in outings:
        if outing.counts or outing.is_playing:
            players[outing.game].add(outing.player)
        if outing.is_playing:
            busy.add(outing.player)
    played = Counter(player for pair in players.values() for player in pair)
    free = [roster for roster in entered if roster.player_id not in busy]
    free.sort(key=lambda roster: played[roster.player_id])
    return list(islice(unmet_pairs(free, set(map(frozenset, players.values()))), SUGGESTED))


def unmet_pairs(
    rosters: list[Listed], met: Container[frozenset[int]]
) -> Iterator[tuple[Listed, Listed]]:
    """Pair each roster with the first after it that it can meet, using no player twice.

    A search for an opponent passes over only players who have been met or paired, so the time
    grows with the number of rosters and games, and not with the number of possible pairs.
    """
    waiting: dict[str, dict[int, Listed]] = defaultdict(dict)  # By system, and then by player.
    for roster in rosters:
        waiting[roster.system].setdefault(roster.player_id, roster)
    for one in rosters:
        others = waiting[one.system]
        if not others.pop(one.player_id, None):
            continue
        unmet = (player for player in others if frozenset((one.player_id, player)) not in met)
        if opponent := next(unmet, None):
            yield one, others[opponent]
            for players in waiting.values():
                players.pop(one.player_id, None)
                players.pop(opponent, None)


class Programme(NamedTuple):
    """What the book has two warbands play next."""

    played: int  # By whichever has played more.
    keys: tuple[str, ...]  # The D6's row, or the finale alone.

    @property
    def is_finale(self) -> bool:
        return self.keys == (FINALE,)


def programme(campaign: Campaign | None, lineups: Iterable[Lineup]) -> Programme:
    played = max((lineup.fielding.played for lineup in lineups if lineup.fielding), default=0)
    last = campaign and is_finale(played, length=length_of(campaign))
    return Programme(played, (FINALE,) if last else scenario_row(played))


def warnings(side: Side, force: Force, lineup: Lineup) -> Iterator[str]:
    if not (fielding := lineup.fielding):
        return
    ducats, models = fielding.limits
    limit = f"the limit for its game {fielding.played + 1} of the campaign"
    if force.cost > ducats:
        yield f"{side.title()} is worth {figure(force.cost)} ducats; {limit} is {ducats:,}."
    if len(force.units) > models:
        yield f"{side.title()} has {len(force.units)} models; {limit} is {models}."
    yield from fielding.warnings(lineup.taking)
