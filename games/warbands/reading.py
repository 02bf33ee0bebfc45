"""Reading a warband's log, with the latest ones kept in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from games.log.reading import UnreadableLog
from games.models import Warband, WarbandEntry
from scoring.warbands.log import Entry, Log, decode

KEPT = 64
COLUMNS = "number", "request", "at", "by", "events"
Row = tuple[int, str, datetime, str, str]


class Stored(NamedTuple):
    log: Log
    requests: Mapping[str, int]  # The number of each one's entry.
    updated: datetime | None = None


_EMPTY = Stored(Log(), {})
_kept: OrderedDict[int, Stored] = OrderedDict()
_lock = threading.Lock()


def replayed(warband: Warband, rows: Iterable[Row]) -> Stored:
    stored = [row for row in rows if row[0] <= warband.version]
    try:
        log = Log(Entry(n, by, decode(events), at.timestamp()) for n, _, at, by, events in stored)
        log.names  # noqa: B018
    # Events that no step wrote can make the rules fail in any way.
    except Exception as error:
        raise UnreadableLog(repr(error)) from error
    if log.version != warband.version:
        raise UnreadableLog("an entry is missing")
    return Stored(log, {row[1]: row[0] for row in stored}, warband.updated)


def keep(warband_id: int, stored: Stored) -> None:
    with _lock:
        _kept[warband_id] = stored
        _kept.move_to_end(warband_id)
        if len(_kept) > KEPT:
            _kept.popitem(last=False)


def stored_rows(warbands: Iterable[Warband]) -> dict[int, list[Row]]:
    rows: dict[int, list[Row]] = {warband.pk: [] for warband in warbands}
    entries = WarbandEntry.objects.filter(warband_id__in=rows).order_by("warband_id", "number")
    for found in entries.values_list(*COLUMNS, "warband_id"):
        rows[found[-1]].append(found[:-1])
    return rows


def _in_memory(warband: Warband) -> Stored | None:
    """It counts only if its last entry was made at the stored moment, as with a game's log."""
    stored = _kept.get(warband.pk, _EMPTY) if warband.version else _EMPTY
    current = (stored.log.version, stored.updated) == (warband.version, warband.updated)
    return stored if current else None


def read_all(warbands: Iterable[Warband]) -> list[Stored]:
    """At most one query."""
    found = [(warband, _in_memory(warband)) for warband in warbands]
    missing = [warband for warband, stored in found if not stored]
    rows = stored_rows(missing) if missing else {}
    logs = [stored or replayed(warband, rows[warband.pk]) for warband, stored in found]
    for (warband, was_kept), stored in zip(found, logs, strict=True):
        if not was_kept:
            keep(warband.pk, stored)
    return logs


def read(warband: Warband) -> Stored:
    return read_all([warband])[0]
