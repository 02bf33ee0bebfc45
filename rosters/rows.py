"""The rows of the roster editor. They hold text as it was typed, so a refusal loses nothing."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

import msgspec

from rosters.importers import ListedUnit
from rosters.importers.listing import ARMY, MAX_NAME, WARBAND, Career, Name, Names
from rosters.importers.values import number
from rosters.models import Unit
from scoring.engine.forces import CHARACTERS, KEYWORDS, KINDS
from scoring.engine.words import figure

# A row of this kind is folded into a regiment when the roster is saved.
CHAMPION = "champion"
ON_HIS_OWN = "own"


def kind_of(tags: Collection[str]) -> str:
    return next((kind for kind in KINDS if kind in tags), "regiment")


def describe(system: str, tags: Collection[str]) -> str:
    if system == ARMY:
        return KINDS[kind_of(tags)]
    return ", ".join(label for tag, label in KEYWORDS.items() if tag in tags) or "Troop"


class Particulars(msgspec.Struct, omit_defaults=True):
    """What a list says of a unit that nobody edits. A row carries it in a hidden field."""

    builder_id: Name = ""
    profile: Name = ""
    kit: Names = []
    career: Career = {}

    def packed(self) -> str:
        return msgspec.json.encode(self).decode()


@dataclass
class Row:
    # Its fields are named r<key>-name, r<key>-cost and so on.
    key: str
    # The id of the saved unit that this row is.
    unit: str = ""
    name: str = ""
    models: str = ""
    cost: str = ""
    glory: str = ""
    kind: str = "regiment"
    champion: str = ""
    # For a champion, the key of his regiment's row.
    joins: str = ""
    # Packed `Particulars`. Empty where the saved unit's are to stay as they are.
    particulars: str = ""
    keywords: set[str] = field(default_factory=set)
    standard: bool = False
    # Its kind was guessed from its name.
    guessed: bool = False
    remove: bool = False
    errors: dict[str, str] = field(default_factory=dict, compare=False)

    @property
    def filled(self) -> bool:
        """False for a spare row, and for one that is being removed."""
        typed = self.unit + self.name + self.models + self.cost + self.glory + self.champion
        return not self.remove and bool(typed.strip())

    def tags(self, system: str) -> list[str]:
        if system == WARBAND:
            return [tag for tag in KEYWORDS if tag in self.keywords]
        kind = "character" if self.kind == CHAMPION else self.kind
        return [kind, "character"] if kind in ("general", "army_standard") else [kind]

    def leads(self, system: str) -> bool:
        return "leader" in self.keywords if system == WARBAND else self.kind == "general"

    def unseen(self, system: str) -> list[tuple[str, str]]:
        """What was typed for the other game, which is kept in case the person switches back."""
        if system == ARMY:
            typed = {"glory": self.glory} | dict.fromkeys(sorted(self.keywords), "on")
        else:
            typed = {"kind": self.kind, "champion": self.champion, "standard": "on" * self.standard}
        return [(name, value) for name, value in typed.items() if value]

    def step_down(self) -> None:
        self.keywords.discard("leader")
        if self.kind == "general":
            self.kind = "character"

    def convert(self, to_system: str) -> None:
        """A general becomes a Leader and a character an Elite, or the other way about."""
        leads = self.leads(ARMY if to_system == WARBAND else WARBAND)
        if to_system == WARBAND and self.kind in CHARACTERS:
            self.keywords.add("elite")
        elif to_system == ARMY and "elite" in self.keywords and self.kind == "regiment":
            self.kind = "character"
        self.step_down()
        if leads:
            self.kind = "general"
            self.keywords.add("leader")


def listed_row(key: int, entry: ListedUnit) -> Row:
    profile = (entry.profile or entry.name)[:MAX_NAME]
    return Row(
        str(key),
        name=entry.name,
        models=str(entry.models),
        cost=figure(entry.cost),
        glory=str(entry.glory or ""),
        kind=kind_of(entry.tags),
        champion=entry.champion,
        particulars=Particulars(entry.builder_id, profile, entry.kit, entry.career).packed(),
        keywords=entry.tags & KEYWORDS.keys(),
        standard=entry.standard,
        guessed=entry.guessed,
    )


def saved_row(key: int | str, unit: Unit) -> Row:
    return Row(
        str(key),
        unit=str(unit.pk),
        name=unit.name,
        models=str(unit.size),
        cost=figure(unit.cost),
        glory=str(unit.glory or ""),
        kind=kind_of(unit.tags),
        champion=unit.champion,
        keywords=KEYWORDS.keys() & unit.tags,
        standard=unit.standard,
    )


def saved_rows(units: Iterable[Unit]) -> list[Row]:
    return [saved_row(key, unit) for key, unit in enumerate(units)]


def copied_row(key: int, unit: Unit) -> Row:
    """The row of a new unit that is like this one, but has none of its record."""
    row = saved_row(key, unit)
    row.unit, row.particulars = "", particulars_of(unit)
    return row


def particulars_of(unit: Unit) -> str:
    return Particulars(unit.builder_id, unit.profile, unit.kit, unit.stated).packed()


def first_rows() -> list[Row]:
    return with_spare([Row("0", kind="general", keywords={"leader", "elite"})], 3)


def with_spare(rows: Sequence[Row], count: int) -> list[Row]:
    first = max((int(row.key) for row in rows), default=-1) + 1
    return [*rows, *(Row(str(key)) for key in range(first, first + count))]


def appoint(rows: Sequence[Row], system: str, key: str) -> None:
    """Answer “who is the general?”, unless a row is marked as that already."""
    if any(row.filled and row.leads(system) for row in rows):
        return
    for row in rows:
        if row.key == key:
            row.kind, row.guessed = "general", False
            row.keywords |= {"leader", "elite"}


def total_cost(rows: Iterable[Row], system: str) -> Decimal:
    """A warband's row gives the cost of each of its models, and an army's the cost of them all."""
    total = Decimal(0)
    for row in rows:
        copies = number(row.models) if system == WARBAND else 1
        total += (number(row.cost) or 0) * (copies or 1)
    return total
