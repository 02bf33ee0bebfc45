"""A roster as CSV and as text. Both are tables that the importer reads back unchanged."""

from collections.abc import Sequence
from decimal import Decimal

from rosters.importers.cells import guarded
from rosters.importers.listing import ARMY
from rosters.models import Roster, Unit
from rosters.rows import describe
from scoring.engine.words import figure


def csv_rows(roster: Roster, units: Sequence[Unit]) -> list[list[str]]:
    header, *rows = _table(roster, units)
    return [[*header, "Roster", "Faction"], *([*row, roster.name, roster.faction] for row in rows)]


def workbook_rows(roster: Roster, units: Sequence[Unit]) -> list[Sequence[object]]:
    """The CSV's rows, with figures that a spreadsheet can add up."""
    header, *rows = csv_rows(roster, units)
    figures = [name in ("Models", "Points", "Ducats", "Glory") for name in header]
    body = (
        [Decimal(cell) if is_figure else cell for cell, is_figure in zip(row, figures, strict=True)]
        for row in rows
    )
    return [header, *body]


def as_text(roster: Roster, units: Sequence[Unit]) -> str:
    rows = _table(roster, units)
    total = [""] * len(rows[0])
    total[0], total[2] = "Total", figure(sum(unit.cost for unit in units))
    cells = [[_quoted(guarded(cell)) for cell in row] for row in [*rows, total]]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    header, *body, foot = (" | ".join(map(str.ljust, row, widths)).rstrip(" |") for row in cells)
    rule = "-+-".join("-" * width for width in widths)
    facts = {"Roster": roster.name, "Faction": roster.faction}
    title = [_quoted(f"{label}: {value}") for label, value in facts.items() if value]
    return "\n".join([*title, "", header, rule, *body, rule, foot, ""])


def _table(roster: Roster, units: Sequence[Unit]) -> list[list[str]]:
    army = roster.system == ARMY
    rows = [
        ["Name", "Models", "Points", "Kind", "Champion", "Standard"]
        if army
        else ["Name", "Models", "Ducats", "Keywords", "Glory"]
    ]
    for unit in units:
        last = [unit.champion, "yes" if unit.standard else ""] if army else [str(unit.glory)]
        kind = describe(roster.system, unit.tags)
        rows.append([unit.name, str(unit.size), figure(unit.cost), kind, *last])
    return rows


def _quoted(cell: str) -> str:
    return '"' + cell.replace('"', '""') + '"' if "|" in cell or cell.startswith('"') else cell
