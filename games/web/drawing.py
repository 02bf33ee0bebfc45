"""Turning a map's inches into places on a page. `templates/map.html` draws the result.

Places are percentages, so a map fills any space to scale while its symbols keep a readable size.
"""

from typing import NamedTuple

from scoring.engine.maps import Area, Map, Marker

FOOT = 12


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
    sideways: bool  # The zones are at the top and the bottom.
    areas: tuple[tuple[Area, Box], ...]
    markers: tuple[tuple[Marker, Box], ...]
    columns: tuple[float, ...]  # A line for each foot.
    rows: tuple[float, ...]


def drawing(battlefield: Map) -> Drawing:
    across, down = battlefield.across, battlefield.down
    sideways = battlefield.quarter_turns % 2 == 1

    def box(thing: Area | Marker) -> Box:
        left, top = battlefield.on_page(thing.x, thing.y)
        width, height = (thing.depth, thing.width) if sideways else (thing.width, thing.depth)
        sizes = 100 * left / across, 100 * top / down, 100 * width / across, 100 * height / down
        return Box(*(round(size, 1) for size in sizes))

    return Drawing(
        across,
        down,
        sideways,
        tuple((area, box(area)) for area in battlefield.areas),
        tuple((marker, box(marker)) for marker in battlefield.markers),
        _feet(across),
        _feet(down),
    )


def _feet(inches: float) -> tuple[float, ...]:
    return tuple(round(100 * at / inches, 1) for at in range(FOOT, round(inches), FOOT))
