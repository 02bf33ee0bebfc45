"""Turning a map's inches into places on a page. `templates/map.html` draws the result.

Places are percentages, so a map fills any space to scale while its symbols keep a readable size.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from scoring.engine.maps import Area, Map, Marker

FOOT = 12
# The room that one marker's buttons need on a laptop, as percentages of the map's longer edge.
BUTTONS_ACROSS, BUTTONS_DOWN = 27, 22


class Box(NamedTuple):
    """A centre and a size, as percentages of the map's width and height on the page."""

    x: float
    y: float
    width: float = 0
    height: float = 0

    @property
    def left(self) -> float:
        return round(self.x - self.width / 2, 1)

    @property
    def top(self) -> float:
        return round(self.y - self.height / 2, 1)


class Drawing(NamedTuple):
    across: float  # The table's size in inches, as it lies on the page.
    down: float
    areas: tuple[tuple[Area, Box], ...]
    markers: tuple[tuple[Marker, Box], ...]
    columns: tuple[float, ...]  # A line for each foot.
    rows: tuple[float, ...]

    def has_room_for(self, forms: Iterable[str]) -> bool:
        """Whether these forms' buttons fit beside their markers without covering each other."""
        keys, longer = set(forms), max(self.across, self.down)
        boxes = [box for marker, box in self.markers if marker.form in keys]
        return all(
            abs(one.x - other.x) * self.across / longer >= BUTTONS_ACROSS
            or abs(one.y - other.y) * self.down / longer >= BUTTONS_DOWN
            for one, other in combinations(boxes, 2)
        )


@lru_cache(maxsize=256)
def drawing(battlefield: Map) -> Drawing:
    sideways = battlefield.quarter_turns % 2
    across, down = battlefield.width, battlefield.depth
    if sideways:
        across, down = down, across

    def box(thing: Area | Marker) -> Box:
        x, y = thing.x, -thing.y
        for _ in range(battlefield.quarter_turns):
            x, y = -y, x
        width, height = (thing.depth, thing.width) if sideways else (thing.width, thing.depth)
        sizes = (
            50 + 100 * x / across,
            50 + 100 * y / down,
            100 * width / across,
            100 * height / down,
        )
        return Box(*(round(size, 1) for size in sizes))

    return Drawing(
        across,
        down,
        tuple((area, box(area)) for area in battlefield.areas),
        tuple((marker, box(marker)) for marker in battlefield.markers),
        _feet(across),
        _feet(down),
    )


def _feet(inches: float) -> tuple[float, ...]:
    return tuple(round(100 * at / inches, 1) for at in range(FOOT, round(inches), FOOT))
