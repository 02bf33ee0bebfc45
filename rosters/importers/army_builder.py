"""Printouts of Lone Wolf's Army Builder, where a cost in square brackets is part of another."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.importers import kinds, words
from rosters.importers.lines import MAX_LENGTH
from rosters.importers.listing import SINGLES, ListedUnit, Listing, Unreadable
from rosters.importers.values import NUMBER, bare_words, number, tidy

_NAME, _COST = r"×?(?P<name>[^\W\d][^;]{0,120}?)", rf"(?P<cost>{NUMBER})"
_SIZE = r"(?P<size>[1-9]\d{0,2})"
_CELL = r"(?> (?:[\d+*/)D-]{1,7}|[A-Za-z/]{1,5})(?= ))"
# A printout's units are the lines of the first of these layouts that it uses.
_LAYOUTS = [
    # Spearmen (20#, 160 Pts). Copying from a PDF loses the #.
    re.compile(rf"{_NAME} \({_SIZE}[# ], {_COST} pts\)", re.I),
    re.compile(rf"(?:{_SIZE} )?{_NAME} @ {_COST} pts\.?", re.I),
    # A row of the table: name, models, characteristics, cost.
    re.compile(rf"{_NAME} {_SIZE}{_CELL}{{2,24}} {_COST}"),
]
# A champion or a mount, paid for in the unit above.
_PART = re.compile(r"(?:1 (.{1,60}) @|×?(.{1,60}?) 1(?: \S{1,7}){8,24}) \[[\d.]+\](?: pts)?", re.I)
_SIGNS = re.compile(
    r"created with army builder|^composition: (?:lord|hero|core|special|rare)\b"
    r"|\(\d+#, [\d.]+ pts\)|@ \[[\d.]+\] pts",
    re.I,
)
_HEADER = re.compile(r"(?:Unit )?Name ##? .{0,20}\b(?:WS|Adv)\b.{0,80} Cost")
_TITLE = re.compile(r"\w+ Pts - (.+?)(?: (?:Army|Roster)\b| - |$)[ -]*(.*)")
_TOTAL = re.compile(rf"Total(?: Army| Roster)?(?: Cost)?:? ({NUMBER})")
_END = re.compile("Option Footnotes|Validation Re|Roster Design")


@dataclass
class _Unit:
    head: re.Match[str]
    below: list[str] = field(default_factory=list)

    @property
    def grouped(self) -> bool:
        return self.head.re is _LAYOUTS[0]


def read(raw_lines: list[str]) -> Listing | None:
    """None unless Army Builder printed these lines."""
    lines = [tidy(line[:MAX_LENGTH].replace("|", " ")) for line in raw_lines]
    tabled = any(map(_HEADER.match, lines)) and any(re.search(r"\[\d+\]$", x) for x in lines)
    if not tabled and not any(map(_SIGNS.search, lines)):
        return None
    listing = Listing("Army Builder")
    if title := next(filter(None, map(_TITLE.fullmatch, lines)), None):
        listing.faction, listing.name = title.groups()
    for total in filter(None, map(_TOTAL.fullmatch, lines)):
        listing.stated = number(total[1])
    for unit in _units(lines):
        listing.add(entry := _entry(unit))
        listing.unread += [line for line in unit.below if _is_stray(line, unit)]
        if sum(line.startswith("Composition:") for line in unit.below) > 1:
            listing.notes.append(f"“{entry.name}” is a group of units, and was read as one.")
    return listing


def _units(lines: list[str]) -> list[_Unit]:
    for layout in _LAYOUTS:
        units: list[_Unit] = []
        for line in lines:
            if units and _END.match(line):
                break
            if head := layout.fullmatch(line):
                units.append(_Unit(head))
            elif units:
                units[-1].below.append(line)
        if units:
            return units
    raise Unreadable(
        "This is an Army Builder printout whose rows have come apart. Paste its text summary, "
        "or type one unit a line, like “20 Spearmen - 160”."
    )


def _is_stray(line: str, unit: _Unit) -> bool:
    """A line with a cost of its own, where only a group's lines have those."""
    priced = re.search(r"(?<![\d\[])\d{2,5} ?pts\b", line, re.I) and "[" not in line
    return bool(priced) and not unit.grouped and not _TITLE.fullmatch(line)


def _entry(unit: _Unit) -> ListedUnit:
    head = unit.head
    entry = ListedUnit(head["name"], number(head["cost"]) or Decimal(0), int(head["size"] or 1))
    parts = [part[1] or part[2] for part in map(_PART.fullmatch, unit.below) if part]
    listed = (line for line in unit.below if not re.search(r"\[[\d.]+\]", line))
    options = [option.strip() for line in listed for option in re.split("[;()]", line)]
    filed = (re.match(r"Composition: (\w+)", line) for line in unit.below)
    stated = next((words.kind_named(bare_words(match[1])) for match in filed if match), "")
    # A group's number takes in mounts and crew.
    if unit.grouped and (kinds.single_by_name(entry.name) or kinds.is_character(entry.name)):
        entry.models = 1
    kinds.classify(entry, [*options, *parts], stated, counted=entry.models > 1)
    if "character" in entry.tags:
        entry.models = 1
    elif not unit.grouped and not entry.tags & SINGLES and entry.champion in parts:
        entry.models += 1
    return entry
