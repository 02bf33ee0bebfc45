"""Printouts of Lone Wolf's Army Builder, where a cost in square brackets is part of another."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.listing import SINGLES, ListedUnit, Listing, Unreadable
from rosters.importers.source import Mark, SourceLine, numbered
from rosters.importers.text.prices import possible_costs
from rosters.importers.values import NUMBER, bare_words, number

_NAME, _COST = r"×?(?P<name>[^\W\d][^;]{0,120}?)", rf"(?P<cost>{NUMBER})"
_SIZE = r"(?P<size>[1-9]\d{0,2})"
_CELL = r"(?> (?:[\d+*/()D\"”″-]{1,7}|[A-Za-z/]{1,5})(?= ))"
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
# Every printout has one of these, and most other lists have none.
_ANY_SIGN = re.compile(r"army\s+builder|composition:|[#@]")
_HEADER = re.compile(r"(?:Unit )?Name ##? .{0,20}\b(?:WS|Adv)\b.{0,80} Cost")
_TITLE = re.compile(r"\w+ Pts - (.+?)(?: (?:Army|Roster)\b| - |$)[ -]*(.*)")
_TOTAL = re.compile(rf"Total(?: Army| Roster)?(?: Cost)?:? ({NUMBER})")
_END = re.compile("Option Footnotes|Validation Re|Roster Design")


@dataclass
class _Unit:
    line: SourceLine
    head: re.Match[str]
    below: list[SourceLine] = field(default_factory=list)

    @property
    def grouped(self) -> bool:
        return self.head.re is _LAYOUTS[0]


def read(raw_lines: list[str]) -> Listing | None:
    """None unless Army Builder printed these lines."""
    if not _ANY_SIGN.search("\n".join(raw_lines).lower()):
        return None
    lines = numbered([line.replace("|", " ") for line in raw_lines])
    if not _is_printout(lines, raw_lines):
        return None
    listing = Listing("Army Builder", lines=lines)
    for line in lines:
        _read_heading(listing, line)
    for unit in _units(lines):
        listing.add(entry := _entry(unit), unit.line)
        for line in unit.below:
            if not _is_stray(line.text, unit):
                line.take_as(Mark.PART)
        if sum(line.text.startswith("Composition:") for line in unit.below) > 1:
            listing.notes.append(f"“{entry.name}” is a group of units, and was read as one.")
    if lines[0].unread and not listing.name and not possible_costs(lines[0].text):
        listing.name = lines[0].text
        lines[0].take_as(Mark.HEADING, "Title")
    return listing


def _is_printout(lines: list[SourceLine], raw_lines: list[str]) -> bool:
    if any(_SIGNS.search(line.text) for line in lines):
        return True
    header = next((line for line in lines if _HEADER.match(line.text)), None)
    if header is None:
        return False
    # A player's own spreadsheet of characteristics has cells, and no costs in square brackets.
    own = re.search(r"[\t|]", raw_lines[header.number - 1]) and "##" not in header.text
    return not own or any(re.search(r"\[\d+\]$", line.text) for line in lines)


def _read_heading(listing: Listing, line: SourceLine) -> None:
    if title := _TITLE.fullmatch(line.text):
        if not listing.faction:
            listing.faction, listing.name = title.groups()
        line.take_as(Mark.HEADING, "Title")
    elif total := _TOTAL.fullmatch(line.text):
        listing.stated = number(total[1])
        line.take_as(Mark.TOTAL)
    elif _HEADER.match(line.text):
        line.take_as(Mark.HEADING)


def _units(lines: list[SourceLine]) -> list[_Unit]:
    lines = [line for line in lines if line.unread]
    for layout in _LAYOUTS:
        units: list[_Unit] = []
        for index, line in enumerate(lines):
            if units and _END.match(line.text):
                for footnote in lines[index:]:
                    footnote.take_as(Mark.UNUSED, "Footnotes")
                break
            if head := layout.fullmatch(line.text):
                units.append(_Unit(line, head))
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
    priced = re.search(r"(?<![\d\[])\d{2,5} ?pts\b|(?: \S{1,3}){4} \d{2,5}$", line, re.I)
    return bool(priced) and "[" not in line and not unit.grouped


def _entry(unit: _Unit) -> ListedUnit:
    head = unit.head
    entry = ListedUnit(head["name"], number(head["cost"]) or Decimal(0), int(head["size"] or 1))
    below = [line.text for line in unit.below]
    parts = [part[1] or part[2] for part in map(_PART.fullmatch, below) if part]
    listed = (line for line in below if not re.search(r"\[[\d.]+\]", line))
    options = [option.strip() for line in listed for option in re.split("[;()]", line)]
    filed = (re.match(r"Composition: (\w+)", line) for line in below)
    stated = next((vocabulary.kind_named(bare_words(match[1])) for match in filed if match), "")
    # A group's number takes in mounts and crew.
    name = entry.name.partition(" (")[0]
    if unit.grouped and (unit_kinds.single_by_name(name) or unit_kinds.is_character(name)):
        entry.models = 1
    unit_kinds.classify(entry, [*options, *parts], stated, counted=entry.models > 1)
    if "character" in entry.tags:
        entry.models = 1
    elif not unit.grouped and not entry.tags & SINGLES:
        if entry.champion in parts:
            entry.models += 1
        elif champion := _unknown_champion(unit):
            entry.champion, entry.models = champion, entry.models + 1
    return entry


def _unknown_champion(unit: _Unit) -> str:
    """One model with a cost of his own is a regiment's champion, whatever his title."""
    for line in unit.below:
        part = _PART.fullmatch(line.text)
        name = (part[1] or part[2]) if part and "[0]" not in line.text else ""
        # The summary has no characteristics to tell a model from an item such as “Rag of Mud”.
        item = unit_kinds.is_gear(name) or (part and part[1] and " of " in name)
        # Fanatics and weapon teams go with a regiment without standing in its ranks.
        if name and not item and not re.search(r"fanatic|team", name, re.IGNORECASE):
            line.flags.append("Taken for the champion, and counted as one more model.")
            return name
    return ""
