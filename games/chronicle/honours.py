"""A campaign's honours. Equals share one, and one that nobody has earned is left out."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from games.campaigns.standings import Standing
from games.chronicle.battles import Battle
from games.chronicle.forces import Force
from scoring.engine.forces import SIDES
from scoring.engine.words import counted, figure
from scoring.reports.opening import ON_POINTS, lead, stragglers

MOST_NAMED = 3


class Claim(NamedTuple):
    merit: Decimal | int  # The most wins the honour.
    who: str
    detail: str
    anchor: str = ""  # Where in the chronicle to read more.


class Honour(NamedTuple):
    title: str
    holders: list[Claim]
    others: int  # How many more share it.


def _feats(forces: list[Force], kind: str, noun: str, plural: str = "") -> Iterator[Claim]:
    for number, force in enumerate(forces, 1):
        for member in force.members:
            if times := member.feats[kind]:
                detail = f"{counted(times, noun, plural)}, for {force.roster.player}"
                yield Claim(times, member.name, detail, f"force-{number}")


def _margins(battles: list[Battle]) -> Iterator[tuple[Decimal, Battle]]:
    """Of the games that the totals decided."""
    for battle in battles:
        game = battle.game
        if game.how in ON_POINTS:
            yield abs(game.red.points - game.blue.points), battle


def _of_battle(merit: Decimal | int, battle: Battle, who: str = "", feat: str = "") -> Claim:
    detail = f"{feat}, in {battle.title}" if feat else battle.title
    return Claim(merit, who or battle.game.headline, detail, f"battle-{battle.number}")


def _comebacks(battles: list[Battle]) -> Iterator[Claim]:
    for _, battle in _margins(battles):
        for side in SIDES:
            if battle.report and battle.game.winner == side:
                behind = max((-lead(t.score, side) for t in battle.report.turns), default=0)
                if behind > 0:
                    winner = getattr(battle.game, side).player
                    yield _of_battle(behind, battle, winner, f"Won from {figure(behind)} behind")


def _marches(battles: list[Battle]) -> Iterator[Claim]:
    for battle in battles:
        for side in SIDES:
            if battle.state and (lost := stragglers(battle.state, side)):
                player = getattr(battle.game, side).player
                yield _of_battle(lost, battle, player, f"Left {lost} by the wayside")


def _runs(standings: list[Standing]) -> Iterator[Claim]:
    for standing in standings:
        runs = (len(list(run)) for outcome, run in groupby(standing.outcomes) if outcome == "win")
        if (longest := max(runs, default=0)) > 1:
            yield Claim(longest, standing.name, f"{longest} wins in a row")


def _award(title: str, claims: Iterable[Claim]) -> Honour:
    made = list(claims)
    most = max((claim.merit for claim in made), default=0)
    best = [claim for claim in made if claim.merit == most]
    return Honour(title, best[:MOST_NAMED], len(best[MOST_NAMED:]))


def honours(standings: list[Standing], battles: list[Battle], forces: list[Force]) -> list[Honour]:
    warbands = any(force.roster.system == "warband" for force in forces)
    # Of one game, there is no closest or widest.
    margins = list(_margins(battles)) if battles[1:] else []
    narrowest = min((gap for gap, _ in margins), default=0)
    claims: dict[str, Iterable[Claim]] = {
        f"Deadliest {'fighter' if warbands else 'unit'}": _feats(forces, "kill", "kill"),
        "Most Glorious Deeds": _feats(forces, "deed", "Deed"),
        "Closest game": (_of_battle(-gap, battle) for gap, battle in margins),
        "Widest victory": (_of_battle(gap, battle) for gap, battle in margins if gap > narrowest),
        "Greatest comeback": _comebacks(battles),
        "Longest winning run": _runs(standings),
        "Costliest march": _marches(battles),
        "Keeper of the treasure": _feats(
            forces, "treasure", "game carrying it", "games carrying it"
        ),
    }
    awarded = (_award(title, made) for title, made in claims.items())
    return [honour for honour in awarded if honour.holders]
