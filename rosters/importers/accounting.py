"""Finishing the account of a list's lines, whichever reader began it."""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal

from rosters.importers.listing import MAX_COST, ListedUnit, Listing
from rosters.importers.source import Mark, Overrules, numbered
from rosters.importers.text import steps
from rosters.importers.text.prices import possible_costs
from scoring.engine.words import figure

LAYOUT = "Layout"


def add_missing_lines(listing: Listing, raw_lines: Sequence[str]) -> None:
    """Readers drop rules, fences and empty rows before they start. The account has them too."""
    known = {line.number for line in listing.lines}
    missing = ["" if number in known else raw for number, raw in enumerate(raw_lines, 1)]
    listing.lines += numbered(missing)
    for line in listing.lines:
        wordless = line.text.startswith(("```", "sep=")) or not any(map(str.isalnum, line.text))
        if wordless and line.mark is not Mark.UNIT:
            line.take_as(Mark.UNUSED, LAYOUT)
    listing.lines.sort(key=lambda line: (line.number, line.piece))


def overrule_rows(listing: Listing, overrules: Overrules) -> None:
    """For spreadsheets and printouts, where what one row is does not change how others read."""
    by_line = _units_by_line(listing)
    listing.entries = []
    for line in listing.lines:
        own, mark = by_line[line.key], overrules.get(line.key)
        if mark is None or (mark is Mark.UNIT and own):
            listing.entries += own
            continue
        line.flags = []
        line.take_as(Mark.UNUSED, "Not a unit")
        if mark is Mark.UNIT:
            alone = steps.read([line.text.replace(" | ", " - ")], listing.system, {"1": mark})
            for entry in alone.entries:
                listing.add(entry, line)
        elif mark is Mark.PART and listing.entries:
            above = listing.entries[-1]
            above.cost = min(above.cost + sum(entry.cost for entry in own), Decimal(MAX_COST))
            above.glory = min(above.glory + sum(entry.glory for entry in own), MAX_COST)
            line.take_as(mark)


def describe_lines(listing: Listing) -> None:
    """Say what each unit's line gave, and point out figures on lines that gave nothing."""
    by_line = _units_by_line(listing)
    adds_up = listing.stated == listing.total
    for line in listing.lines:
        if units := by_line[line.key]:
            line.reading = _in_words(units)
        elif line.unread or (line.mark is Mark.UNUSED and not adds_up):
            line.flag_uncounted(possible_costs(line.text))


def _units_by_line(listing: Listing) -> dict[str, list[ListedUnit]]:
    by_line = defaultdict(list)
    for entry in listing.entries:
        by_line[entry.line].append(entry)
    return by_line


def _in_words(units: list[ListedUnit]) -> str:
    first = units[0]
    copies = f"{len(units)} × " if len(units) > 1 else ""
    size = f"{first.models} " if first.models > 1 else ""
    cost = figure(sum((unit.cost for unit in units), Decimal(0)))
    return f"{copies}{size}{first.name} · {cost}"
