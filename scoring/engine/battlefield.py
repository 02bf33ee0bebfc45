"""The map of a game: what its mechanics show, as the referee has arranged it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from msgspec.structs import replace

from scoring.engine.events import Aside
from scoring.engine.forces import Force, System
from scoring.engine.maps import Map, Marker, Symbol, marker
from scoring.engine.scenario import Scenario
from scoring.engine.spreading import spread
from scoring.engine.state import Setup, State, derived

# For a scenario that has markers, but no deployment to give the table's size.
_TABLES: dict[System, Map] = {"warband": Map(36, 36), "army": Map(48, 72, quarter_turns=3)}


class Arranged(Aside, frozen=True):
    """A change to the map. It changes no score."""


class MarkerMoved(Arranged, frozen=True, tag="marker.moved/1"):
    key: str
    name: str
    x: float
    y: float

    def tell(self, setup: Setup) -> str:
        return f"Moved {self.name} on the map."


class MarkerNamed(Arranged, frozen=True, tag="marker.named/1"):
    key: str
    was: str
    name: str  # Empty gives it its first name back.

    def tell(self, setup: Setup) -> str:
        return f"{self.was} is now called {self.name or 'by its first name'}."


class MarkerAdded(Arranged, frozen=True, tag="marker.added/1"):
    key: str
    symbol: Symbol
    name: str
    x: float
    y: float

    def tell(self, setup: Setup) -> str:
        return f"Added {self.name} to the map."


class MarkerRemoved(Arranged, frozen=True, tag="marker.removed/1"):
    key: str
    name: str

    def tell(self, setup: Setup) -> str:
        return f"Took {self.name} off the map."


class MapTurned(Arranged, frozen=True, tag="map.turned/1"):
    quarter_turns: int  # Clockwise, from how the scenario draws it.

    def tell(self, setup: Setup) -> str:
        return "Turned the map."


# The log leaves these out, since arranging a map takes many of them.
UNTOLD = MarkerMoved, MapTurned


@derived
def given_names(state: State) -> dict[str, str]:
    """By key, what people have called the markers. Empty is a marker's first name."""
    return {fact.key: fact.name for fact in state.said(MarkerNamed)}


def added(state: State) -> dict[str, Marker]:
    """The referee's own markers, where they were first put."""
    removed = {fact.key for fact in state.said(MarkerRemoved)}
    return {
        f.key: replace(marker(f.name, f.symbol), key=f.key, x=f.x, y=f.y, added=True)
        for f in state.said(MarkerAdded)
        if f.key not in removed
    }


def quarter_turns(state: State) -> int:
    turned = state.said(MapTurned)
    return turned[-1].quarter_turns if turned else 0


def _merged(markers: Iterable[Marker]) -> list[Marker]:
    """A marker that a mechanic keeps takes the place and size that the scenario's map gives it."""
    found: dict[str, Marker] = {}
    for item in markers:
        kept = found.setdefault(item.key, item)
        if kept.charted != item.charted:
            place, kept = (kept, item) if kept.charted else (item, kept)
            found[item.key] = replace(
                kept,
                symbol=kept.symbol if place.symbol == "pin" else place.symbol,
                x=place.x,
                y=place.y,
                width=place.width,
                depth=place.depth,
                charted=True,
            )
    return list(found.values())


def _placed(markers: list[Marker], table: Map) -> list[Marker]:
    placed = [item for item in markers if item.charted]
    loose = sorted((item for item in markers if not item.charted), key=lambda item: item.late)
    for _, run in groupby(loose, key=lambda item: item.key.rpartition("-")[0]):
        alike, taken = list(run), tuple((item.x, item.y) for item in placed)
        places = spread(len(alike), table.width, table.depth, taken)
        placed += [replace(item, x=x, y=y) for item, (x, y) in zip(alike, places, strict=True)]
    return placed


def _unarranged(state: State) -> Map | None:
    """The map as the mechanics give it. The largest of their grounds is the table."""
    scenario = state.setup.scenario
    grounds = [ground for m in scenario.mechanics if (ground := m.ground(state))]
    markers = _merged(item for m in scenario.mechanics for item in m.markers(state))
    areas = tuple(area for ground in grounds for area in ground.areas)
    table = max((g for g in grounds if g.width), key=lambda g: g.width, default=None)
    if not (table or markers or areas):
        return None
    table = table or _TABLES[scenario.system]
    unchecked = any(ground.unchecked for ground in grounds)
    return replace(table, areas=areas, markers=tuple(_placed(markers, table)), unchecked=unchecked)


def _within(place: float, size: float) -> float:
    return max(-size / 2, min(place, size / 2))


@derived
def map_of(state: State) -> Map | None:
    """The battlefield as it stands, or None if the scenario has none."""
    if not (table := _unarranged(state)):
        return None
    places, names = {f.key: (f.x, f.y) for f in state.said(MarkerMoved)}, given_names(state)
    markers = []
    for item in (*table.markers, *added(state).values()):
        x, y = places.get(item.key, (item.x, item.y))
        x, y = _within(x, table.width), _within(y, table.depth)
        markers.append(replace(item, x=x, y=y, name=names.get(item.key) or item.name))
    turns = (table.quarter_turns + quarter_turns(state)) % 4
    return replace(table, markers=tuple(markers), quarter_turns=turns)


def unplayed(scenario: Scenario) -> State:
    """A state for describing a scenario before there is a game: no forces, and nothing done."""
    return State(Setup(scenario, Force("Red", "", units=()), Force("Blue", "", units=())))


@lru_cache(maxsize=256)
def map_for(scenario: Scenario) -> Map | None:
    """The battlefield that a game of this scenario starts with."""
    return map_of(unplayed(scenario))
