"""The geometry of a line chart. Places are percentages, so a chart fits any width unscaled."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from math import ceil, floor
from typing import NamedTuple

MOST_TICKS = 5
MOST_LABELS = 7
MOST_MARKERS = 16
Number = Decimal | int


class Series(NamedTuple):
    name: str
    look: int  # Picks a marker, a dash and a colour. Red is 0 and Blue is 1.
    values: tuple[Number, ...]


class Trace(NamedTuple):
    series: Series
    points: tuple[tuple[float, float], ...]

    @property
    def line(self) -> str:
        return " ".join([f"{x},{y}" for x, y in self.points])

    @property
    def markers(self) -> tuple[tuple[float, float], ...]:
        return self.points[1:] if len(self.points) - 1 <= MOST_MARKERS else self.points[-1:]


class Chart(NamedTuple):
    columns: tuple[str, ...]
    labels: tuple[tuple[float, str], ...]  # Along the bottom, each with its place.
    ticks: tuple[tuple[float, int], ...]  # Up the side, likewise.
    traces: tuple[Trace, ...]


def _ticks(low: Number, high: Number) -> range:
    """Round numbers that span the values."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(s for s in steps if ceil(high / s) - floor(low / s) <= MOST_TICKS)
    return range(floor(low / step) * step, ceil(high / step) * step + 1, step)


def chart(columns: Sequence[str], series: Sequence[Series]) -> Chart:
    """Each series has a value for each column, of which there are at least two."""
    values = [value for one in series for value in one.values]
    ticks, last = _ticks(min([0, *values]), max([1, *values])), len(columns) - 1

    across = [round(100 * column / last, 2) for column in range(len(columns))]
    top, span = ticks[-1], ticks[-1] - ticks[0]
    down = {value: round(100 * float(top - value) / span, 2) for value in {*values, *ticks}}
    labelled = range(last, -1, -ceil(len(columns) / MOST_LABELS))
    return Chart(
        tuple(columns),
        tuple((across[column], columns[column]) for column in reversed(labelled)),
        tuple((down[tick], tick) for tick in ticks),
        tuple(
            Trace(one, tuple(zip(across, [down[value] for value in one.values], strict=True)))
            for one in series
        ),
    )
