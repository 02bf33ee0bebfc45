"""The two sides, and the units that each brings to the table."""

from collections.abc import Iterable
from decimal import ROUND_DOWN, Decimal
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Side = Literal["red", "blue"]
System = Literal["army", "warband"]
SIDES: tuple[Side, Side] = ("red", "blue")
COLOURS: dict[Side, str] = {"red": "Red", "blue": "Blue"}
SYSTEMS: dict[System, str] = {"army": "Warhammer armies", "warband": "Trench Crusade warbands"}
MOST_UNITS = 500  # In a roster, and on one side of a game.

# The tags that a unit can have, with their names. An army's unit is of the first kind that fits.
KINDS = {
    "general": "General",
    "army_standard": "Army standard",
    "character": "Character",
    "war_machine": "War machine",
    "chariot": "Chariot",
    "monster": "Monster",
    "regiment": "Regiment",
}
KEYWORDS = {"leader": "Leader", "elite": "Elite", "infiltrator": "Infiltrator"}  # In a warband.
TAGS = {**KINDS, **KEYWORDS}
CHARACTERS = ("general", "army_standard", "character")


def enemy(side: Side) -> Side:
    return "blue" if side == "red" else "red"


def short_names(red: str, blue: str) -> dict[Side, str]:
    """What two players are called in a sentence: by first name, if that tells them apart."""
    firsts = [name.strip().partition(" ")[0] for name in (red, blue)]
    for reds, blues in (firsts, (red, blue)):
        if reds and blues and reds.casefold() != blues.casefold():
            return {"red": reds, "blue": blues}
    return COLOURS


def larger(red: Decimal | int, blue: Decimal | int) -> Side | None:
    """The side with more of something, or None if they are level."""
    if red == blue:
        return None
    return "red" if red > blue else "blue"


class Unit(Struct, frozen=True, omit_defaults=True):
    """A regiment, or one character, machine, monster or warband model."""

    name: str
    cost: Decimal
    tags: frozenset[str] = frozenset()
    size: int = 1
    champion: str = ""
    standard: bool = False
    source: int | None = None  # Its id in the roster, which outlives the game.
    id: str = ""  # Given by `muster`: r1, r2, ... for Red and b1, b2, ... for Blue.
    glory: int = 0  # What a warband's model costs in Glory, beside its ducats.

    @property
    def side(self) -> Side:
        return "red" if self.id[0] == "r" else "blue"

    @property
    def kind(self) -> str:
        """In an army. A dragon's rider is a character, so the order of `KINDS` matters."""
        for tag in KINDS:
            if tag in self.tags:
                return "character" if tag in CHARACTERS else tag
        return "regiment"

    @property
    def leads(self) -> bool:
        return "general" in self.tags or "leader" in self.tags

    @property
    def elite(self) -> bool:
        """An army's characters stand for Elites."""
        return "elite" in self.tags or self.kind == "character"

    @property
    def rank(self) -> str:
        """What sets it apart from the rank and file."""
        obvious = {"regiment", "character"} if len(self.tags) > 1 else {"regiment"}
        return ", ".join(tag.replace("_", " ").capitalize() for tag in sorted(self.tags - obvious))


class Force(Struct, frozen=True):
    player: str
    roster: str
    faction: str = ""
    units: tuple[Unit, ...] = ()
    left_out: tuple[Unit, ...] = ()
    player_id: int | None = None
    roster_id: int | None = None

    @property
    def cost(self) -> Decimal:
        return sum((unit.cost for unit in self.units), Decimal())


def _stands_alone(unit: Unit, system: System) -> bool:
    return system == "warband" or not (unit.kind == "regiment" or unit.leads)


def headcount(units: Iterable[Unit], system: System) -> int:
    """How many units `muster` would make, without making them."""
    return sum(unit.size if _stands_alone(unit, system) else 1 for unit in units)


def muster(side: Side, system: System, entries: Iterable[Unit]) -> tuple[Unit, ...]:
    """Number a roster's entries. All but regiments roll and score singly, so stacks are split."""
    units: list[Unit] = []
    for entry in entries:
        units += _singles(entry) if entry.size > 1 and _stands_alone(entry, system) else [entry]
    return tuple(replace(unit, id=f"{side[0]}{n}") for n, unit in enumerate(units, 1))


def shares(cost: Decimal, models: int) -> list[Decimal]:
    """A stack's cost, model by model. The first takes what does not divide evenly."""
    each = (cost / models).quantize(Decimal("0.01"), ROUND_DOWN)
    return [cost - each * (models - 1), *[each] * (models - 1)]


def _singles(stack: Unit) -> list[Unit]:
    """Only the first of them can be the Leader, or carry the army standard."""
    tags = stack.tags - {"leader", "army_standard"}
    if stack.kind == "character":
        tags |= {"character"}
    glory, odd = divmod(stack.glory, stack.size)
    return [
        replace(
            stack,
            name=f"{stack.name} {n}",
            size=1,
            cost=cost,
            tags=tags if n > 1 else stack.tags,
            glory=glory if n > 1 else glory + odd,
        )
        for n, cost in enumerate(shares(stack.cost, stack.size), 1)
    ]
