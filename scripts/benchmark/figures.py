"""Timings, and the tables that report them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import median


@dataclass
class Timing:
    group: str
    name: str
    goal: float | None = None  # In floors.
    seconds: list[float] = field(default_factory=list)
    queries: int | None = None
    size: int | None = None
    floors: list[float] = field(default_factory=list)  # One beside each time that has a goal.

    def add(self, seconds: float, floor: float) -> None:
        self.seconds.append(seconds)
        self.floors.append(floor)

    @property
    def in_floors(self) -> float:
        return self.median / median(self.floors) if self.floors else 0

    @property
    def median(self) -> float:
        return median(self.seconds)

    @property
    def p95(self) -> float:
        return sorted(self.seconds)[int(0.95 * len(self.seconds))]


def table(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    titles = list(heads)
    lines = [titles, ["---"] * len(titles), *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines) + "\n"


def _cells(timing: Timing) -> list[object]:
    floors = timing.in_floors
    over = timing.goal is not None and floors > timing.goal
    return [
        f"{timing.median * 1000:,.1f}",
        f"{timing.p95 * 1000:,.1f}",
        "" if timing.goal is None else f"{floors:.1f} of {timing.goal:g}{' OVER' if over else ''}",
        "" if timing.queries is None else timing.queries,
        "" if timing.size is None else f"{timing.size:,}",
    ]


_HEADS = "Median ms", "95th ms", "Floors", "Queries", "Bytes"


def everything(timings: list[Timing]) -> str:
    rows = ([t.group, t.name, len(t.seconds), *_cells(t)] for t in timings)
    return table(["Group", "What", "Runs", *_HEADS], rows)


def slowest(timings: list[Timing]) -> str:
    """Each group's typical median, and its slowest member."""
    rows = []
    for group in dict.fromkeys(timing.group for timing in timings):
        members = [timing for timing in timings if timing.group == group]
        # A kind is judged by the median of at least ten.
        judged = [timing for timing in members if len(timing.seconds) >= 10] or members
        worst = max(judged, key=lambda t: (t.in_floors, t.median))
        typical = f"{median(t.median for t in members) * 1000:,.1f}"
        if worst.goal:
            typical += f" ({median(t.in_floors for t in members):.1f} floors)"
        most = max((t.queries for t in members if t.queries is not None), default="")
        cells = _cells(worst)
        over = sum(t.goal is not None and t.in_floors > t.goal for t in judged)
        rows.append([group, len(judged), over, typical, worst.name, *cells[:3], most])
    return table(
        ["Group", "Kinds", "Over", "Typical ms", "Slowest", *_HEADS[:3], "Most queries"], rows
    )
