"""What a campaign has to say about a new game: who has not met, and how large a force may be."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import islice

from django.db.models import Count, QuerySet

from games.models import Campaign, Game, Seat
from games.play.new_game.menus import Listed
from scoring.campaigns import force_limits
from scoring.engine.forces import SIDES
from scoring.engine.state import Setup
from scoring.engine.words import figure

SUGGESTED = 4


def _played_or_playing(campaign: Campaign) -> QuerySet[Game]:
    return campaign.games.counting() | campaign.games.in_progress()


def pairings(campaign: Campaign, rosters: Iterable[Listed]) -> list[tuple[Listed, Listed]]:
    """A few pairs of free players who have not met, those with the fewest games first."""
    met: set[frozenset[int]] = set()
    busy: set[int] = set()
    played = Counter[int]()
    games = _played_or_playing(campaign).values_list("red_player", "blue_player", "status")
    for red, blue, status, count in games.annotate(Count("id")):
        met.add(frozenset((red, blue)))
        played.update({red: count, blue: count})
        if status == Game.PLAYING:
            busy |= {red, blue}
    entered = set(campaign.rosters.order_by().values_list("pk", flat=True))
    free = [roster for roster in rosters if roster.pk in entered and roster.player_id not in busy]
    free.sort(key=lambda roster: played[roster.player_id])
    return list(islice(unmet_pairs(free, met), SUGGESTED))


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


def games_played(campaign: Campaign, rosters: list[int]) -> dict[int | None, int]:
    """How many of the campaign's games each of those rosters has had."""
    seats = Seat.objects.filter(game__in=_played_or_playing(campaign), roster__in=rosters)
    return dict(seats.values_list("roster").annotate(Count("id")))


def limit_warnings(setup: Setup, played: dict[int | None, int]) -> Iterator[str]:
    for side in SIDES:
        force = setup.force(side)
        number = played.get(force.roster_id, 0) + 1
        ducats, models = force_limits(number)
        limit = f"the limit for its game {number} of the campaign"
        if force.cost > ducats:
            yield f"{side.title()} is worth {figure(force.cost)} ducats; {limit} is {ducats:,}."
        if len(force.units) > models:
            yield f"{side.title()} has {len(force.units)} models; {limit} is {models}."
