"""Score lines, and the sums that they make."""

from decimal import Decimal
from functools import cached_property

from msgspec import Struct

from scoring.engine.forces import Side, larger
from scoring.engine.words import figure


class ScoreLine(Struct, frozen=True):
    group: str  # Objectives, Deeds, ...
    label: str
    points: Decimal


def line(group: str, label: str, points: Decimal | int) -> ScoreLine:
    return ScoreLine(group, label, Decimal(points))


def _term(group: str, points: Decimal) -> str:
    return f"{'+' if points > 0 else '−'} {group} {figure(abs(points))}"


class SideScore(Struct, frozen=True, dict=True):
    """One side's itemised score."""

    lines: tuple[ScoreLine, ...]
    total: Decimal
    factor: int = 1
    factor_for: str = ""

    def lines_of(self, group: str) -> list[ScoreLine]:
        return [item for item in self.lines if item.group == group]

    @cached_property
    def groups(self) -> dict[str, Decimal]:
        sums: dict[str, Decimal] = {}
        for item in self.lines:
            sums[item.group] = sums.get(item.group, 0) + item.points
        return sums

    @cached_property
    def working(self) -> str:
        """(Objectives 17 + Deeds 2) × 2 for the treasure = 38"""
        terms = [_term(group, points) for group, points in self.groups.items() if points]
        if not terms:
            return "0"
        text = " ".join(terms).removeprefix("+ ")
        if len(terms) == 1 and self.factor == 1:
            return text
        if self.factor != 1:
            text = f"({text})" if len(terms) > 1 else text
            text += f" × {self.factor} for {self.factor_for}"
        return f"{text} = {figure(self.total)}"


class Score(Struct, frozen=True):
    red: SideScore
    blue: SideScore

    def __getitem__(self, side: Side) -> SideScore:
        return self.red if side == "red" else self.blue

    def __str__(self) -> str:
        return f"{figure(self.red.total)}–{figure(self.blue.total)}"

    @property
    def leader(self) -> Side | None:
        return larger(self.red.total, self.blue.total)


class Result(Struct, frozen=True):
    score: Score
    winner: Side | None  # None is a draw.
    how: str  # points, conceded, fled, wiped_out, stopped, ruled, or a mechanic's own key
    why: str
