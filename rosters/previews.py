"""From a list that was read to the rows in which a person checks it."""

import csv
import io
from collections.abc import Sequence
from decimal import Decimal

import msgspec

from rosters.importers import ListedUnit, Listing
from rosters.importers.cells import guarded
from rosters.importers.kinds import stems
from rosters.importers.listing import WARBAND, Banks
from rosters.matching import Pairs, keeps_name
from rosters.models import Unit
from rosters.numbering import tell_apart, unnumbered
from rosters.rows import CHAMPION, Row, appoint, kind_of, listed_row

# The reading is posted back with the form, so it must stay well inside a request's size.
_MOST_TEXT = 200_000
_MOST_UNREAD = 500


class Reading(msgspec.Struct):
    """What the importer had to say. It travels with the form, so nothing is kept on the server."""

    source: str
    stated: Decimal | None = None
    unread: list[str] = []
    notes: list[str] = []
    banks: Banks = {}
    # A typed list or a table, to read again as the other game or with other columns.
    text: str = ""
    titles: list[str] = []
    columns: dict[str, int] = {}
    settled: bool = True

    def __post_init__(self) -> None:
        if self.stated is not None and not (
            self.stated.is_finite() and abs(self.stated.adjusted()) < 30
        ):
            raise ValueError("No list states such a total.")


def preview_rows(listing: Listing, pairs: Pairs, saved: Sequence[Unit]) -> list[Row]:
    """A row for each entry, under the entry's index. `saved` is every unit the roster has had."""
    rows = [listed_row(key, entry) for key, entry in enumerate(listing.entries)]
    for index, unit in pairs.items():
        _remember(rows[index], listing.entries[index], unit, listing)
    names = tell_apart([row.name for row in rows], (unit.name for unit in saved))
    for row, name in zip(rows, names, strict=True):
        row.name = name
    for index, unit in pairs.items():
        if {"general", "leader"} & set(unit.tags):
            appoint(rows, listing.system, str(index))
    _suggest_regiments(rows, listing, pairs)
    return rows


def reading_of(listing: Listing) -> Reading:
    unread = [line[:400] for line in listing.unread[:_MOST_UNREAD]]
    if more := len(listing.unread) - len(unread):
        unread.append(f"… and {more:,} more lines.")
    reading = Reading(listing.source, listing.stated, unread, listing.notes[:_MOST_UNREAD])
    reading.banks = listing.banks
    table = listing.table
    text = _as_csv(table.rows) if table else "\n".join(listing.lines)
    if len(text) <= _MOST_TEXT:
        reading.text = text
        if table:
            reading.titles, reading.columns = table.titles, table.columns
            reading.settled = table.settled
    return reading


def _as_csv(rows: Sequence[Sequence[str]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(guarded, row) for row in rows)
    return out.getvalue()


def _remember(row: Row, entry: ListedUnit, unit: Unit, listing: Listing) -> None:
    """What a person settled last time stands, where the newer list does not say."""
    row.unit = str(unit.pk)
    if keeps_name(entry, unit):
        row.name = unit.name
    if listing.system == WARBAND:
        if not listing.has_keywords:
            unsaid = {"infiltrator"} if _names_elites(listing) else {"infiltrator", "elite"}
            row.keywords |= unsaid.intersection(unit.tags)
    elif entry.guessed and "general" not in unit.tags and row.kind != "general":
        row.kind, row.guessed = kind_of(unit.tags), False


def _names_elites(listing: Listing) -> bool:
    return any("elite" in entry.tags for entry in listing.entries)


def _suggest_regiments(rows: list[Row], listing: Listing, pairs: Pairs) -> None:
    """Suggest a champion's regiment where the last import, his name or his place points to one."""
    free = {i: row for i, row in enumerate(rows) if row.kind == "regiment" and not row.champion}
    led_by = {unnumbered(unit.champion): i for i, unit in pairs.items() if unit.champion}
    for index, entry in enumerate(listing.entries):
        row, before = rows[index], led_by.get(entry.name.casefold())
        # Someone who was saved as a unit of his own stays one.
        if row.kind != "character" or index in pairs or not (entry.apart or before is not None):
            continue
        row.kind, row.guessed = CHAMPION, False
        own = stems(entry.name)
        likeness = {
            i: len(own & stems(r.name)) - len(stems(r.name) - own) / 9 for i, r in free.items()
        }
        best = before if before in free else max(likeness, key=likeness.__getitem__, default=None)
        if best is not None and (best == before or likeness[best] > 0):
            row.joins = free.pop(best).key
        elif index - 1 in free:
            row.joins = free.pop(index - 1).key
