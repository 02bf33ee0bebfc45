"""A roster as a form holds it: text as typed, so that a refusal loses nothing.

The editor and the preview of an import are the same sheet.
"""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from decimal import Decimal

import msgspec
from django.core.exceptions import BadRequest
from django.http import QueryDict

from rosters.importers import ListedUnit
from rosters.importers.listing import ARMY, WARBAND
from rosters.importers.values import number, visible
from rosters.models import Roster, Unit
from scoring.engine.words import figure

KINDS = {
    "general": "General",
    "army_standard": "Army standard",
    "character": "Character",
    "regiment": "Regiment",
    "chariot": "Chariot",
    "war_machine": "War machine",
    "monster": "Monster",
}
KEYWORDS = {"leader": "Leader", "elite": "Elite", "infiltrator": "Infiltrator"}
CHARACTERS = ("general", "army_standard", "character")
# A row of this kind is folded into a regiment when the sheet is saved.
CHAMPION = "champion"
ON_HIS_OWN = "own"
_TYPED = ("unit", "name", "models", "cost", "glory", "kind", "champion", "joins")


def kind_of(tags: Collection[str]) -> str:
    return next((kind for kind in KINDS if kind in tags), "regiment")


def describe(system: str, tags: Collection[str]) -> str:
    if system == ARMY:
        return KINDS[kind_of(tags)]
    return ", ".join(label for tag, label in KEYWORDS.items() if tag in tags) or "Troop"


@dataclass
class Row:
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
    keywords: set[str] = field(default_factory=set)
    standard: bool = False
    guessed: bool = False
    remove: bool = False

    @property
    def counts(self) -> bool:
        return not self.remove and bool(self.unit or self.name.strip() or self.cost.strip())

    def tags(self, system: str) -> list[str]:
        if system == WARBAND:
            return [tag for tag in KEYWORDS if tag in self.keywords]
        kind = "character" if self.kind == CHAMPION else self.kind
        return [kind, "character"] if kind in ("general", "army_standard") else [kind]


def row_of(key: int, entry: ListedUnit) -> Row:
    return Row(
        str(key),
        name=entry.name,
        models=str(entry.models),
        cost=figure(entry.cost),
        glory=str(entry.glory or ""),
        kind=kind_of(entry.tags),
        champion=entry.champion,
        keywords=entry.tags & KEYWORDS.keys(),
        standard=entry.standard,
        guessed=entry.guessed,
    )


def entry_of(unit: Unit) -> ListedUnit:
    tags = set(unit.tags)
    return ListedUnit(
        unit.name, unit.cost, unit.size, tags, unit.glory, unit.champion, unit.standard
    )


class Reading(msgspec.Struct):
    """What the importer had to say. It travels with the form, so nothing is kept on the server."""

    source: str
    stated: Decimal | None = None
    unread: list[str] = []
    notes: list[str] = []
    # A typed list or a table, to read again as the other game or with other columns.
    text: str = ""
    titles: list[str] = []
    columns: dict[str, int] = {}
    settled: bool = True


@dataclass
class Sheet:
    system: str
    name: str = ""
    faction: str = ""
    player: str = ""
    new_player: str = ""
    revision: str = ""
    rows: list[Row] = field(default_factory=list)
    reading: Reading | None = None
    form_id: str = field(default_factory=lambda: secrets.token_hex(8))
    # The same form, posted twice with the same content, has the same one.
    submission: str = ""
    errors: dict[str, str] = field(default_factory=dict)

    @property
    def units(self) -> list[Row]:
        return [row for row in self.rows if row.counts]

    @property
    def heads(self) -> list[Row]:
        """Rows marked as general or Leader."""
        return [row for row in self.units if {"general", "leader"} & set(row.tags(self.system))]

    @property
    def candidates(self) -> list[Row]:
        """Who could be general or Leader, the likely ones first."""
        return sorted(
            self.units, key=lambda r: not {"character", "elite"} & set(r.tags(self.system))
        )

    @property
    def total(self) -> Decimal:
        copies = (number(row.models) if self.system == WARBAND else 1 for row in self.units)
        costs = (number(row.cost) or Decimal(0) for row in self.units)
        return sum((cost * (n or 1) for cost, n in zip(costs, copies, strict=True)), Decimal(0))

    @property
    def packed_reading(self) -> str:
        return msgspec.json.encode(self.reading).decode()

    def faults_of(self, row: Row) -> dict[str, str]:
        fields = (*_TYPED, "leader")
        return {f: self.errors[key] for f in fields if (key := f"r{row.key}-{f}") in self.errors}

    def add_rows(self, count: int) -> None:
        first = max((int(row.key) for row in self.rows), default=-1) + 1
        self.rows += [Row(str(key)) for key in range(first, first + count)]

    def appoint(self, key: str) -> None:
        """Answer “who is the general?”, unless a row has been marked meanwhile."""
        for row in [] if self.heads else self.units:
            if row.key == key:
                row.kind, row.guessed = "general", False
                row.keywords |= {"leader", "elite"}


def blank_sheet(system: str) -> Sheet:
    sheet = Sheet(system)
    sheet.add_rows(4)
    sheet.rows[0].kind, sheet.rows[0].keywords = "general", {"leader", "elite"}
    return sheet


def sheet_of(roster: Roster, units: Iterable[Unit], *, copy: bool = False) -> Sheet:
    name = f"{roster.name[:110]} (copy)" if copy else roster.name
    sheet = Sheet(roster.system, name, roster.faction, str(roster.player_id))
    sheet.revision = str(roster.revision)
    for key, unit in enumerate(units):
        sheet.rows.append(row_of(key, entry_of(unit)))
        sheet.rows[-1].unit = "" if copy else str(unit.pk)
    sheet.add_rows(1)
    return sheet


def posted_sheet(post: QueryDict, roster: Roster | None) -> Sheet:
    def text(name: str) -> str:
        return visible(post.get(name, ""))

    system = roster.system if roster else text("system")
    if system not in (ARMY, WARBAND):
        raise BadRequest("A roster is an army or a warband.")
    sheet = Sheet(system, text("name"), text("faction"), text("player"), text("new_player"))
    sheet.revision, sheet.form_id = text("revision"), text("form_id")
    content = [pair for pair in post.lists() if pair[0] != "csrfmiddlewaretoken"]
    sheet.submission = hashlib.sha256(ascii(content).encode()).hexdigest()[:32]
    try:
        sheet.reading = msgspec.json.decode(post.get("reading", "null"), type=Reading | None)
    except msgspec.DecodeError as error:
        raise BadRequest("The preview is damaged.") from error
    stated = sheet.reading.stated if sheet.reading else None
    if stated is not None and not (stated.is_finite() and stated.adjusted() < 20):
        raise BadRequest("The preview is damaged.")
    for name in post:
        if found := re.fullmatch(r"r([0-9]{1,6})-name", name):
            at = f"r{found[1]}-"
            row = Row(found[1])
            for part in _TYPED:
                setattr(row, part, text(at + part))
            row.keywords = {tag for tag in KEYWORDS if at + tag in post}
            row.standard, row.remove = at + "standard" in post, at + "remove" in post
            row.guessed = text(at + "guessed") == row.kind != ""
            sheet.rows.append(row)
    sheet.appoint(text("head"))
    return sheet
