"""What a mechanic shows and asks, as plain data. The templates know these shapes and no rule."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from scoring.engine.dice import dice_name
from scoring.engine.forces import Side, Unit
from scoring.engine.state import Setup

ROLL_FOR_ME = "app"


class Button(Struct, frozen=True):
    label: str
    do: str
    tap: str  # The command and its arguments, as `read_tap` reads them.
    side: Side | None = None
    tone: str = ""  # main, quiet, red or blue
    note: str = ""
    chosen: bool = False
    meter: int | None = None  # A percentage, drawn as a bar.


def button(
    label: str,
    do: str,
    *,
    side: Side | None = None,
    tone: str = "",
    note: str = "",
    chosen: bool = False,
    meter: int | None = None,
    **arguments: str | int,
) -> Button:
    """Arguments are ids and numbers, never people's text, so they hold no spaces."""
    tap = f"{do} side={side}" if side else do
    for name, value in arguments.items():
        tap += f" {name}={value}"
    return Button(label, do, tap, side, tone, note, chosen, meter)


def read_tap(tap: str) -> tuple[str, dict[str, list[str]]]:
    do, *pairs = tap.split(" ")
    return do, {name: [value] for name, _, value in (pair.partition("=") for pair in pairs)}


class Option(Struct, frozen=True):
    value: str
    label: str
    group: str = ""
    note: str = ""


def unit_options(setup: Setup, units: Iterable[Unit]) -> tuple[Option, ...]:
    return tuple(Option(unit.id, unit.name, setup.name(unit.side)) for unit in units)


def side_options(setup: Setup) -> tuple[Option, ...]:
    return tuple(Option(side, name) for side, name in setup.names.items())


class Field(Struct, frozen=True):
    name: str
    label: str
    kind: Literal["select", "radio", "checks", "number", "text", "lines", "hidden"]
    options: tuple[Option, ...] = ()
    low: int = 0
    high: int = 0  # For checks, the most that may be ticked.
    blank: str = ""  # If set, the field may be left empty, and this says what that means.
    value: str = ""  # What it opens with.
    ticked: tuple[str, ...] = ()  # The same for checks, which can hold several values.

    @property
    def present(self) -> tuple[str, ...]:
        """What it opens with, whatever its kind."""
        return self.ticked if self.kind == "checks" else (self.value,)


REASON = Field("reason", "Reason", "text")


class Form(Struct, frozen=True):
    key: str
    buttons: tuple[Button, ...]
    label: str = ""
    fields: tuple[Field, ...] = ()
    layout: Literal["row", "pad", "scale", "inline", "fold"] = "row"
    status: str = ""  # Stands in for the buttons, for those who may not press them.
    leads: bool = False  # On a unit's card, it goes above the unit's fate.


def dice_pad(
    key: str, do: str, label: str, count: int, sides: int, side: Side | None = None, **more: str
) -> Form:
    """One tap for a real roll, with the app's dice beside it."""
    tap = button("", do, side=side).tap + "".join(f" {k}={v}" for k, v in more.items())
    totals = [Button(str(n), do, f"{tap} roll={n}", side) for n in range(count, count * sides + 1)]
    app = Button("Roll for me", do, f"{tap} roll={ROLL_FOR_ME}", side, "quiet")
    return Form(key, (*totals, app), f"{label} ({dice_name(count, sides)})", layout="pad")


class Item(Struct, frozen=True):
    text: str
    side: Side | None = None
    note: str = ""
    struck: bool = False


class Listing(Struct, frozen=True):
    title: str
    items: tuple[Item, ...]
    ticks: bool = False  # Numbered, with a box to tick off each item.
    shape = "listing"


class Grid(Struct, frozen=True):
    heads: tuple[str, ...]
    rows: tuple[tuple[Item, ...], ...]
    shape = "grid"


class Panel(Struct, frozen=True):
    title: str
    rules: tuple[str, ...] = ()
    forms: tuple[Form, ...] = ()
    figures: tuple[Listing | Grid, ...] = ()
    house: tuple[str, ...] = ()  # Rules that are our own, and labelled so.
    side: Side | None = None

    @property
    def pressing(self) -> bool:
        """Whether it asks something outright, rather than waiting folded until it is wanted."""
        return any(form.layout != "fold" for form in self.forms)


class Chip(Struct, frozen=True):
    """A fact that stays in view: whose go it is, the treasure's bearer, the weather."""

    label: str
    text: str
    side: Side | None = None
    rule: str = ""
