"""A tap: who asks for what, with typed readers that refuse bad input in plain words."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from random import Random
from typing import Literal, NoReturn, TypeVar

from scoring.engine.dice import Dice, dice_name, roll
from scoring.engine.events import Secret
from scoring.engine.forces import SIDES, Side, Unit
from scoring.engine.prompts import ROLL_FOR_ME
from scoring.engine.state import Slot, State

Actor = Literal["referee", "red", "blue"]
Values = Mapping[str, Sequence[str]]
Word = TypeVar("Word", bound=str)

MOST_POINTS = 1_000_000
_NUMBER = re.compile(r"[+-]?\d{1,9}([.,]\d{1,2})?", re.ASCII)


class Refused(Exception):
    """A person's mistake, not the program's. Nothing has changed."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


def refuse(message: str, field: str = "") -> NoReturn:
    raise Refused(message, field)


@dataclass(slots=True)
class Answers:
    """What was filled in on a form."""

    values: Values

    def get(self, name: str) -> str:
        found = self.values.get(name)
        return found[-1].strip() if found else ""

    def many(self, name: str) -> list[str]:
        return list(dict.fromkeys(value for value in self.values.get(name, ()) if value))

    def ticked(self, name: str) -> list[str]:
        """Ids from tick boxes. A report holds them as one answer, with spaces between."""
        return " ".join(self.many(name)).split()

    def text(self, name: str, missing: str = "", most: int = 300) -> str:
        text = self.get(name).replace("\0", "").replace("\r\n", "\n").strip()
        if missing and not text:
            refuse(missing, name)
        if len(text) > most:
            refuse(f"Keep this to {most} characters; it has {len(text)}.", name)
        return text

    def reason(self) -> str:
        return self.text("reason", "Give a reason, for the log.")

    def number(self, name: str, what: str, low: int, high: int) -> int:
        text = self.get(name)
        if not (re.fullmatch(r"-?\d{1,9}", text, re.ASCII) and low <= int(text) <= high):
            refuse(f"{what} is a whole number from {low} to {high}.", name)
        return int(text)

    def points(self, name: str, low: int = 0) -> Decimal:
        text = self.get(name).replace("−", "-")
        if not _NUMBER.fullmatch(text):
            refuse("Type a number such as 3, 42.5 or 1500, with no thousands separator.", name)
        points = Decimal(text.replace(",", "."))
        if not low <= points <= MOST_POINTS:
            refuse(f"Points run from {low:,} to {MOST_POINTS:,}.", name)
        return points

    def choice(self, name: str, options: Iterable[Word], missing: str) -> Word:
        value = self.get(name)
        for option in options:
            if option == value:
                return option
        refuse(missing, name)

    def side(self, name: str = "side") -> Side:
        return self.choice(name, SIDES, "Choose a side.")


@dataclass(slots=True)
class Tap(Answers):
    actor: Actor
    seen: State  # The state on the screen that was tapped.
    vault: Mapping[Slot, Secret]  # Rules read it to reveal, or to check the owner's own claim.
    random: Random
    looking: Side | None = None  # Whose private screen is open on the referee's laptop.
    # Each of the next three is true only if the one before it is.
    retold: bool = False  # A correction runs it: nobody is at the table to be asked.
    corrects: bool = False  # It is the corrected fact itself, and not a later one played again.
    replaces: bool = False  # That fact takes the place of a recorded one, and is no addition.
    rolled: Dice | None = None  # A retold report's dice.

    def unit(self, name: str = "unit", missing: str = "Choose who.") -> Unit:
        return self.seen.setup.units.get(self.get(name)) or refuse(missing, name)

    def units(self, name: str, allowed: Container[Unit], wrong: str) -> list[Unit]:
        known, picked = self.seen.setup.units, set(self.ticked(name))
        if any(id not in known or known[id] not in allowed for id in picked):
            refuse(wrong, name)
        return [unit for id, unit in known.items() if id in picked]

    def dice(self, count: int, sides: int, extra: int = 0) -> Dice:
        if self.rolled:
            return self.rolled
        if self.get("roll") == ROLL_FOR_ME:
            return roll(self.random, count, sides, extra)
        name = dice_name(count, sides)
        return Dice(name, self.number("roll", f"A {name} roll", count, count * sides))
