"""Campaign points for a game, and the order of the standings."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from math import ceil, lcm
from typing import NamedTuple

SHARED = 20  # The points that the two sides of a game share by its margin.
SHARED_OUTCOMES = {"win": SHARED, "draw": SHARED // 2, "loss": 0}
_GAVE_UP = "conceded", "fled"
Figure = float | Decimal | int


class Sharing(NamedTuple):
    """A margin up to `band` is 10–10, and each `step` or part of one beyond it moves a point."""

    band: Decimal
    step: Decimal

    def points(self, outcome: str, margin: Decimal, how: str = "points") -> int:
        """Whoever has won, however they won, never gets less than half."""
        if how in _GAVE_UP or outcome == "draw":
            return SHARED_OUTCOMES[outcome]
        sign, half = 1 if outcome == "win" else -1, SHARED // 2
        steps = ceil((sign * margin - self.band) / self.step)
        return half + sign * min(max(steps, 0), half)


class Record(NamedTuple):
    """What the tie-breaks know of one player."""

    points: int
    games: Sequence[tuple[int, int]] = ()  # Each one's opponent, and the points that it earned.
    byes: int = 0
    margin: Decimal = Decimal(0)
    glory: int = 0

    @property
    def rounds(self) -> int:
        return len(self.games) + self.byes


Records = Mapping[int, Record]


def _schedule(player: int, tied: set[int], records: Records) -> Figure:
    """In whole numbers until the last step, so that equal schedules come out exactly equal."""
    faced = [(records[other].points, records[other].rounds) for other, _ in records[player].games]
    common = lcm(*[rounds for _, rounds in faced])
    total = sum([points * common // rounds for points, rounds in faced])
    return total / (common * len(faced) or 1)


def _head_to_head(player: int, tied: set[int], records: Records) -> Figure:
    return sum(points for opponent, points in records[player].games if opponent in tied)


class TieBreak(NamedTuple):
    title: str
    explanation: str
    # A player's figure, given those who are still level with them. Higher is better.
    figure: Callable[[int, set[int], Records], Figure]


TIE_BREAKS = {
    "schedule": TieBreak(
        "Strength of schedule",
        "The average of their opponents' points per round played. A bye is no opponent.",
        _schedule,
    ),
    "head_to_head": TieBreak(
        "Head to head", "Points from the games among those who are tied.", _head_to_head
    ),
    "margin": TieBreak(
        "Margin",
        "Victory points scored, less those scored against them.",
        lambda player, _, records: records[player].margin,
    ),
    "glory": TieBreak(
        "Glory",
        "Glory earned in the campaign's games.",
        lambda player, _, records: records[player].glory,
    ),
}


class Placing(NamedTuple):
    place: int
    figures: tuple[Figure, ...]  # One for each tie-break.


def placings(records: Records, tie_breaks: Iterable[str]) -> dict[int, Placing]:
    """By points, and then by each tie-break in turn. Those who are still level share a place."""
    keys: dict[int, tuple[Figure, ...]] = {id: (record.points,) for id, record in records.items()}
    for name in tie_breaks:
        level = defaultdict(set)
        for player, key in keys.items():
            level[key].add(player)
        figure = TIE_BREAKS[name].figure
        keys = {id: (*key, figure(id, level[key], records)) for id, key in keys.items()}
    places: dict[tuple[Figure, ...], int] = {}
    for place, key in enumerate(sorted(keys.values(), reverse=True), 1):
        places.setdefault(key, place)
    return {player: Placing(places[key], key[1:]) for player, key in keys.items()}
