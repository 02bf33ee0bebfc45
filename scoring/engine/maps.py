"""A map of the battlefield, as plain data.

Places are in inches from the table's centre. x runs from Red's zone towards Blue's, and y along
the zones. Sizes are a `width` along x and a `depth` along y.
"""

from typing import Literal

from msgspec import Struct

from scoring.engine.forces import Side

Symbol = Literal["objective", "gun", "relic", "crate", "pit", "mine", "beast", "works", "pin"]


class Area(Struct, frozen=True):
    """A deployment zone, or other ground that a rule names. x and y are its centre."""

    x: float
    y: float
    width: float
    depth: float
    label: str
    side: Side | None = None


class Marker(Struct, frozen=True):
    key: str  # Such as "objective-2". It never changes during a game.
    symbol: Symbol
    name: str
    x: float
    y: float
    tag: str = ""  # One or two characters, drawn on the symbol.
    holder: Side | None = None
    present: tuple[Side, ...] = ()  # The sides that have a model there.
    spent: bool = False  # Destroyed, taken away or used up.
    status: str = ""  # The last three in words, such as "Red outnumbers".
    width: float = 0  # With `depth`, the ground that a large piece covers.
    depth: float = 0
    form: str = ""  # The key of the form that scores it, whose buttons are drawn beside it.


class Map(Struct, frozen=True):
    width: float
    depth: float
    areas: tuple[Area, ...] = ()
    markers: tuple[Marker, ...] = ()
    quarter_turns: int = 0  # Clockwise, from Red's zone on the left.
    unchecked: bool = False  # Its positions are not from the book itself.
