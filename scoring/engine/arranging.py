"""The referee's changes to the map. They are asides, so they are open at every step."""

import re
from typing import ClassVar

from scoring.engine.battlefield import (
    MapTurned,
    MarkerAdded,
    MarkerMoved,
    MarkerNamed,
    MarkerRemoved,
    added,
    map_of,
    quarter_turns,
)
from scoring.engine.events import Event
from scoring.engine.maps import LONGEST_NAME, SYMBOLS, Map, Marker, key_of
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.spreading import spread
from scoring.engine.state import State
from scoring.engine.taps import Tap, refuse

MOST_ADDED = 20
_INCHES = re.compile(r"(\d{1,3}([.,]\d{1,2})?)\s*(\"|″|in)?", re.ASCII)


def _map(state: State) -> Map:
    return map_of(state) or refuse("This scenario has no map.")


def _marker(state: State, tap: Tap) -> Marker:
    markers = {item.key: item for item in _map(state).markers}
    return markers[tap.choice("marker", markers, "Choose a marker that is on the map.")]


def _inches(tap: Tap, name: str, most: float) -> float:
    typed = _INCHES.fullmatch(tap.get(name))
    if not typed or (inches := float(typed[1].replace(",", "."))) > most:
        refuse(f"Give the inches from the {name} edge, from 0 to {most:g}.", name)
    return inches


def _place(tap: Tap) -> tuple[float, float]:
    """Edges are those of the map as the referee saw it, though it may have turned since."""
    seen = _map(tap.seen)
    return seen.on_table(_inches(tap, "left", seen.across), _inches(tap, "top", seen.down))


def read_name(tap: Tap, field: str, missing: str = "") -> str:
    """A marker's name, on one line."""
    return " ".join(tap.text(field, missing, most=LONGEST_NAME).split())


class Arranging(Mechanic, frozen=True, tag="map"):
    title: ClassVar[str] = "Arranging the map"

    @command(Who.REFEREE, "always")
    def move(self, state: State, tap: Tap) -> Events:
        item = _marker(state, tap)
        yield MarkerMoved(item.key, item.name, *_place(tap))

    @command(Who.REFEREE, "always")
    def change(self, state: State, tap: Tap) -> Events:
        """Name a marker, move it, or both. What is empty, or as it was shown, is left alone."""
        item, shown = _marker(state, tap), _marker(tap.seen, tap)
        changes: list[Event] = []
        if (name := read_name(tap, "name")) not in ("", shown.name, item.name):
            changes.append(MarkerNamed(item.key, item.name, name))
        if tap.get("left") or tap.get("top"):
            place = _place(tap)
            if place != (shown.x, shown.y):
                changes.append(MarkerMoved(item.key, item.name, *place))
        return changes or refuse("Give it a new name, or a new place.")

    @command(Who.REFEREE, "always")
    def add(self, state: State, tap: Tap) -> Events:
        table, name = _map(state), read_name(tap, "name", "Give the marker a name.")
        symbol = tap.choice("symbol", SYMBOLS, "Choose a symbol.")
        if len(added(state)) >= MOST_ADDED:
            refuse(f"A map holds {MOST_ADDED} markers of your own. Remove one first.")
        if not key_of(name):
            refuse("A name needs a letter or a number.", "name")
        if key_of(name) in {key_of(item.name) for item in table.markers}:
            refuse(f"The map has a {name} already. Give this one another name.", "name")
        taken = tuple((item.x, item.y) for item in table.markers)
        ((x, y),) = spread(1, table.width, table.depth, taken)
        # No other key has a plus sign, and a removed marker's number is not used again.
        yield MarkerAdded(f"+{len(state.said(MarkerAdded)) + 1}", symbol, name, x, y)

    @command(Who.REFEREE, "always")
    def remove(self, state: State, tap: Tap) -> Events:
        item = _marker(state, tap)
        if not item.added:
            refuse(f"{item.name} is part of the scenario. You can move it, or name it.", "marker")
        yield MarkerRemoved(item.key, item.name)

    @command(Who.REFEREE, "always")
    def turn(self, state: State, tap: Tap) -> Events:
        _map(state)
        yield MapTurned((quarter_turns(tap.seen) + 1) % 4)


ARRANGING = Arranging()
