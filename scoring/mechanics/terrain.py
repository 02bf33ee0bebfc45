"""Where the Objectives and other markers stand, and any ground that a rule names."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar, cast

from msgspec.structs import replace

from scoring.engine.battlefield import map_for, map_of
from scoring.engine.briefs import Brief
from scoring.engine.maps import LONGEST_NAME, SYMBOLS, Area, Map, Marker, Symbol, key_of, marker
from scoring.engine.mechanic import Mechanic
from scoring.engine.scenario import Scenario
from scoring.engine.settings import Setting, setting
from scoring.engine.state import State

Lines = tuple[str, ...]
_INCHES = r"\d{1,3}(?:\.\d{1,2})?"
_LINE = re.compile(
    rf"""(?P<name>.+?)\s*:\s*
    (?P<x>[+-]?{_INCHES})\s*,\s*(?P<y>[+-]?{_INCHES})
    (?:\s*,\s*(?P<symbol>{"|".join(SYMBOLS)}))?
    (?:\s*,\s*(?P<width>{_INCHES})\s*x\s*(?P<depth>{_INCHES}))?""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_AS_TYPED = str.maketrans({"−": "-", "–": "-", "×": "x", "″": None, '"': None, "\xa0": " "})
_MARKERS = (
    "Markers (one a line, as Name: x, y in inches from the centre; x runs between the zones. "
    f"A symbol may follow: {', '.join(SYMBOLS)}. So may a size, such as 4 x 8)"
)


def read_line(line: str) -> Marker | None:
    """Such as "Wagon 1: 0, 16, works, 4 x 8"."""
    name, colon, place = line.rpartition(":")
    parts = _LINE.fullmatch(name + colon + place.translate(_AS_TYPED).strip())
    if not parts or not key_of(parts["name"]) or len(parts["name"]) > LONGEST_NAME:
        return None
    x, y, width, depth = (float(parts[each] or 0) for each in ("x", "y", "width", "depth"))
    symbol = cast("Symbol", (parts["symbol"] or "pin").lower())
    return replace(marker(parts["name"], symbol), x=x, y=y, width=width, depth=depth, charted=True)


def _written(item: Marker) -> str:
    size = f", {item.width:g} x {item.depth:g}" if item.width else ""
    return f"{item.name}: {item.x:g}, {item.y:g}, {item.symbol}{size}"


def _read(lines: Lines) -> list[Marker]:
    return [item for line in lines if (item := read_line(line))]


def as_arranged(state: State) -> Lines:
    """The lines that would start another game with this game's markers where they now stand.

    A marker that the scenario supplies is known by its first name, so it is written with that.
    """
    table, start = map_of(state), map_for(state.setup.scenario)
    if not table or not start:
        return ()
    first = {item.key: item.name for item in start.markers}
    return tuple(
        _written(replace(item, name=first.get(item.key, item.name)))
        for item in table.markers
        if not item.late
    )


class Terrain(Mechanic, frozen=True, tag="terrain"):
    """A line named like another mechanic's marker, such as "Objective 2", places that marker."""

    title: ClassVar[str] = "Map"

    places: Annotated[Lines, setting(_MARKERS, "book", offered=True)] = ()
    areas: Annotated[
        Lines, setting("Marked ground (one a line, as Name: x, y, 12 x 36)", "book")
    ] = ()

    def problems(self, scenario: Scenario) -> Iterable[str]:
        for line in self.places:
            if not read_line(line):
                yield f"“{line}” is not a marker's place. Write it like “Gun 1: -7, 5, gun”."
        for line in self.areas:
            if not (area := read_line(line)) or not area.width:
                yield f"“{line}” is not a piece of ground. Write it like “Marsh: 0, 6, 12 x 8”."
        if len({item.key for item in _read(self.places)}) < len(_read(self.places)):
            yield "Two markers have the same name. Number them, as in Gun 1 and Gun 2."

    def ground(self, state: State) -> Map:
        """The table's size is left to the mechanic that deploys on it."""
        areas = tuple(Area(a.x, a.y, a.width, a.depth, a.name) for a in _read(self.areas))
        return Map(0, 0, areas)

    def markers(self, state: State) -> Iterable[Marker]:
        return _read(self.places)

    def as_played(self, state: State, item: Setting) -> Setting | None:
        """The map shows these better than a list does."""
        return None if item.key.startswith(f"{self.key}.") else item

    def briefing(self, state: State) -> Iterable[Brief]:
        """The map says it all."""
        return ()
