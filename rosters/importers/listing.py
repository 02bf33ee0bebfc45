"""The shape that every reader returns, and the limits on it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated, TypedDict

import msgspec

from rosters.importers.source import Mark, SourceLine
from scoring.engine.forces import MOST_UNITS, shares

MAX_BYTES = 5 * 1024 * 1024
MAX_LINES = 10_000
MAX_CHARACTERS = 300_000
MAX_BRACKETS = 100_000
MAX_DEPTH = 64
MAX_NAME = 120
MAX_KIT = 40
MAX_MODELS = 999
MAX_COST = 99_999
CENT = Decimal("0.01")

ARMY, WARBAND = "army", "warband"
# Kinds whose entry counts machines or beasts, without their crew.
SINGLES = frozenset({"chariot", "war_machine", "monster"})


class Unreadable(Exception):
    """The input gives no roster. The message names the cause and what to do instead."""


# These hold a preview's hidden fields, which come back from a browser, to a list's own limits.
Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME, pattern=r"^[^\x00]*$")]
Names = Annotated[list[Name], msgspec.Meta(max_length=MAX_KIT)]
Count = Annotated[int, msgspec.Meta(ge=-MAX_COST, le=MAX_COST)]


class Career(TypedDict, total=False):
    """What a list states of a model's campaign so far. A format that cannot say has no key."""

    experience: Count
    scars: Count
    injuries: Names
    skills: Names


class Banks(TypedDict, total=False):
    """What a list states that its warband has left to spend."""

    ducats: Count
    glory: Count


def as_names(texts: Iterable[str]) -> list[str]:
    return [text[:MAX_NAME] for text in dict.fromkeys(texts) if text][:MAX_KIT]


def as_count(figure: Decimal | int) -> int:
    return max(-MAX_COST, min(int(figure), MAX_COST))


@dataclass
class ListedUnit:
    name: str
    cost: Decimal
    models: int = 1
    tags: set[str] = field(default_factory=set)
    glory: int = 0
    champion: str = ""
    standard: bool = False
    # What it is, where the player gave it a name of its own.
    profile: str = ""
    # The file does not state its kind.
    guessed: bool = False
    # It looks like a champion, listed apart from his regiment.
    apart: bool = False
    # The builder's id for this line, which stays the same from one export to the next.
    builder_id: str = ""
    kit: list[str] = field(default_factory=list)
    career: Career = field(default_factory=Career)
    # The `SourceLine.key` of its line, in a list that has lines.
    line: str = field(default="", compare=False)


@dataclass
class ColumnChoice:
    """A spreadsheet's columns and which were used, so that a person can pick others."""

    titles: list[str]
    columns: dict[str, int]
    # Its headings, or a person, said which to use.
    settled: bool


@dataclass
class Listing:
    source: str
    system: str = ARMY
    name: str = ""
    faction: str = ""
    entries: list[ListedUnit] = field(default_factory=list)
    stated: Decimal | None = None
    banks: Banks = field(default_factory=Banks)
    # The account of every line. For JSON or XML, only of the parts that could not be used.
    lines: list[SourceLine] = field(default_factory=list)
    # What was understood, but left out or assumed.
    notes: list[str] = field(default_factory=list)
    # The format would have said so, had a model been Leader or Infiltrator.
    has_keywords: bool = False
    # It could be read as the other game too.
    system_assumed: bool = False
    column_choice: ColumnChoice | None = None
    # The text that was read, if it has lines that a person can overrule.
    text: str = ""
    # For a file that is not Unicode: the code page that it was read in, and its bytes.
    code_page: str = ""
    encoded: bytes = b""
    # The PDF, or the sheet among several, that the text came out of.
    taken_from: str = ""

    @property
    def unread(self) -> list[str]:
        return [line.text for line in self.lines if line.unread]

    @property
    def total(self) -> Decimal:
        return sum((entry.cost for entry in self.entries), Decimal(0))

    def add(self, entry: ListedUnit, line: SourceLine | None = None) -> None:
        """Models of a warband, and characters, act alone: a stack of them becomes one each."""
        if not 0 <= entry.cost <= MAX_COST or not 0 <= entry.glory <= MAX_COST:
            raise Unreadable(
                f"The cost of “{entry.name[:60]}” is not between 0 and {MAX_COST:,}. "
                "Correct it and try again."
            )
        if not 1 <= entry.models <= MAX_MODELS:
            raise Unreadable(
                f"The number of models in “{entry.name[:60]}” is not between 1 and {MAX_MODELS}. "
                "Correct it and try again."
            )
        entry.cost = entry.cost.quantize(CENT)
        entry.builder_id = entry.builder_id[:MAX_NAME]
        entry.kit = as_names(entry.kit)
        if line:
            entry.line = line.key
            line.take_as(Mark.UNIT)
            if "character" in entry.tags and entry.models > 1:
                line.flags.append(f"Taken for {entry.models} separate characters.")
        alone = self.system == WARBAND or "character" in entry.tags
        self.entries += _singly(entry) if alone else [entry]
        check_count(len(self.entries))


def check_count(units: int) -> None:
    if units > MOST_UNITS:
        raise Unreadable(f"This list has more than {MOST_UNITS} units. Send one army at a time.")


def check_lines(lines: int) -> None:
    if lines > MAX_LINES:
        raise Unreadable(f"This has more than {MAX_LINES:,} lines. Send only the army list.")


def check_characters(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise Unreadable(
            f"This has more than {MAX_CHARACTERS:,} characters of text. Send only the army list."
        )


def check_brackets(brackets: int) -> None:
    if brackets > MAX_BRACKETS:
        raise Unreadable(
            f"This file has more than {MAX_BRACKETS:,} parts, which no army list has. "
            "Export the list alone."
        )


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise Unreadable(
            f"This file is nested more than {MAX_DEPTH} levels deep, which no army list is. "
            "Export the list again."
        )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            "This file is over 5 MB, packed or unpacked, which no army list is. "
            "Export the list alone, or paste it as text."
        )


def _singly(stack: ListedUnit) -> list[ListedUnit]:
    glory, odd_glory = divmod(stack.glory, stack.models)
    models = [
        replace(stack, models=1, cost=cost, glory=glory, tags=set(stack.tags))
        for cost in shares(stack.cost, stack.models)
    ]
    models[0].glory += odd_glory
    return models
