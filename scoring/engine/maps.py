"""A map of the battlefield, as plain data.

Places are in inches from the table's centre. x runs from the first zone, which is Red's or else
the attacker's, towards the other, and y along the zones. Sizes are a `width` along x and a `depth`
along y.
"""

import re
from typing import Literal, get_args

from msgspec import Struct

from scoring.engine.forces import Side

Symbol = Literal["objective", "gun", "relic", "crate", "pit", "mine", "beast", "works", "pin"]
SYMBOLS: tuple[Symbol, ...] = get_args(Symbol)
LONGEST_NAME = 40


class Area(Struct, frozen=True):
    """A deployment zone, or other ground that a rule names. x and y are its centre."""

    x: float
    y: float
    width: float
    depth: float
    label: str
    side: Side | None = None


class Marker(Struct, frozen=True):
    """Something on the table. Unless it is `charted`, `map_of` finds it a place."""

    key: str  # Such as "objective-2". It never changes during a game.
    symbol: Symbol
    name: str
    x: float = 0
    y: float = 0
    tag: str = ""  # One or two characters, drawn on the symbol.
    holder: Side | None = None
    present: tuple[Side, ...] = ()  # The sides that have a model there.
    spent: bool = False  # Destroyed, taken away or used up.
    status: str = ""  # The last three in words, such as "Red outnumbers".
    width: float = 0  # With `depth`, the ground that a large piece covers.
    depth: float = 0
    form: str = ""  # The key of the form that scores it, whose buttons are drawn beside it.
    charted: bool = False  # Its place is given, and any other marker with its key takes that place.
    added: bool = False  # The referee put it there, and can remove it.
    late: bool = False  # It appears during the battle, and must not push others from their places.

    @property
    def caption(self) -> str:
        """Its name, less the number that its symbol already shows."""
        return self.name.removesuffix(f" {self.tag}")


class Map(Struct, frozen=True):
    width: float
    depth: float
    areas: tuple[Area, ...] = ()
    markers: tuple[Marker, ...] = ()
    quarter_turns: int = 0  # Clockwise, from the first zone on the left.
    unchecked: bool = False  # Its positions are not from the book itself.

    @property
    def across(self) -> float:
        """With `down`, the table's size as it lies on the page."""
        return self.depth if self.quarter_turns % 2 else self.width

    @property
    def down(self) -> float:
        return self.width if self.quarter_turns % 2 else self.depth

    def on_page(self, x: float, y: float) -> tuple[float, float]:
        """A place, as inches from the left edge and the top edge."""
        y = -y
        for _ in range(self.quarter_turns):
            x, y = -y, x
        return self.across / 2 + x, self.down / 2 + y

    def on_table(self, left: float, top: float) -> tuple[float, float]:
        """The reverse of `on_page`."""
        x, y = left - self.across / 2, top - self.down / 2
        for _ in range(self.quarter_turns):
            x, y = y, -x
        # Adding 0 turns -0.0 into 0.0.
        return round(x, 2) + 0, round(-y, 2) + 0


def key_of(name: str) -> str:
    """The key of a marker whose first name this is: "Objective 2" gives "objective-2"."""
    return "-".join(re.findall(r"\w+", name.casefold()))


def marker(name: str, symbol: Symbol) -> Marker:
    """A marker with no place yet. A number that ends its name is drawn on it."""
    number = re.search(r" (\d{1,2})$", name)
    return Marker(key_of(name), symbol, name, tag=number[1] if number else "")
