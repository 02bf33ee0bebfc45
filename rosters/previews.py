"""From a list that was read to the rows in which a person checks it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from rosters.importers import ListedUnit, Listing
from rosters.importers.listing import WARBAND
from rosters.importers.unit_kinds import stems
from rosters.matching import Pairs, keeps_name
from rosters.models import Unit
from rosters.numbering import tell_apart, unnumbered
from rosters.rows import CHAMPION, ON_HIS_OWN, Row, appoint, kind_of, listed_row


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


def keep_edits(rows: list[Row], kept: Mapping[int, Row], added: Sequence[Row]) -> list[Row]:
    """After a list is read again, rows that read as before stay as the person left them.

    `kept` has those rows by their new index. `added` are the rows that the person typed.
    """
    new_keys = {row.key: str(index) for index, row in kept.items()}
    new_keys |= {row.key: str(index) for index, row in enumerate(added, len(rows))}
    matched = {row.unit for row in rows}
    merged = []
    for index, fresh in enumerate([*rows, *(Row("") for _ in added)]):
        edited = kept.get(index) if index < len(rows) else added[index - len(rows)]
        if edited is None:
            merged.append(fresh)
            continue
        renumbered = unnumbered(edited.name) == unnumbered(fresh.name)
        joins = edited.joins if edited.joins == ON_HIS_OWN else new_keys.get(edited.joins, "")
        merged.append(
            replace(
                edited,
                key=str(index),
                name=fresh.name if renumbered else edited.name,
                unit=fresh.unit or ("" if edited.unit in matched else edited.unit),
                joins=joins or fresh.joins,
            )
        )
    return merged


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
