"""Reading a game back from its entries, with the latest games kept replayed in memory."""

import threading
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from games.models import Entry, Game
from scoring import codec
from scoring.engine import game as rules
from scoring.engine.view import view

# Games stay in memory up to this many entries in all, and a roomful whatever their size.
KEPT_ENTRIES, KEPT_GAMES = 3000, 12
COLUMNS = "number", "request", "at", "by", "events"


class UnreadableLog(Exception):
    """One game's stored entries make no game. The rest of the club is unaffected."""


class Log(NamedTuple):
    game: rules.Game
    requests: Mapping[str, int]  # Each stored request's entry number.
    updated: datetime | None


EMPTY = Log(rules.Game(), {}, None)
# By id and origin, because after a restore an id can belong to another club's game.
_kept: OrderedDict[tuple[int, str], Log] = OrderedDict()
_lock = threading.Lock()


def replayed(rows: Iterable[tuple[Any, ...]], onto: Log = EMPTY) -> Log:
    """Replay rows of `COLUMNS`."""
    stored = list(rows)
    try:
        game = onto.game.extended(
            rules.Entry(number, by, codec.decode_events(events), at.timestamp())
            for number, _, at, by, events in stored
        )
    # Events that no game wrote can make the rules fail in any way.
    except Exception as error:
        raise UnreadableLog(str(error)) from error
    if not game.entries:
        raise UnreadableLog("it has no entries")
    return Log(
        game,
        {**onto.requests, **{request: number for number, request, *_ in stored}},
        stored[-1][2] if stored else onto.updated,
    )


def stored_logs(rows: Iterable[Game]) -> dict[int, list[tuple[Any, ...]]]:
    """Each game's rows of `COLUMNS`, from one query."""
    logs: dict[int, list[tuple[Any, ...]]] = {row.pk: [] for row in rows}
    entries = Entry.objects.filter(game_id__in=logs).order_by("game_id", "number")
    for stored in entries.values_list(*COLUMNS, "game_id"):
        logs[stored[-1]].append(stored[:-1])
    return logs


def shown(log: Log) -> Log:
    """A log can replay and still be damaged, as when it names a unit that is not in the game."""
    try:
        view(log.game, None).score  # noqa: B018
    except Exception as error:
        raise UnreadableLog(repr(error)) from error
    return log


def keep(row: Game, log: Log) -> None:
    with _lock:
        if earlier := _kept.pop((row.pk, row.origin), None):
            earlier.game.state.forget()
        _kept[row.pk, row.origin] = log
        entries = sum(kept.game.version for kept in _kept.values())
        while entries > KEPT_ENTRIES and len(_kept) > KEPT_GAMES:
            entries -= _kept.popitem(last=False)[1].game.version


def read(row: Game) -> Log:
    """The log that the row sums up.

    What is in memory counts only if its last entry was made at the stored moment, so a rollback,
    a restore or another process's write can never leave a wrong game here.
    """
    log = _kept.get((row.pk, row.origin), EMPTY)
    if (log.game.version, log.updated) == (row.version, row.updated):
        return log
    entries = Entry.objects.filter(game=row, number__lte=row.version).order_by("number")
    newer = list(entries.filter(number__gte=log.game.version).values_list(*COLUMNS))
    if newer and newer[0][2] == log.updated:
        log = replayed(newer[1:], log)
    else:
        log = shown(replayed(newer if log is EMPTY else entries.values_list(*COLUMNS)))
    if log.game.version != row.version:
        raise UnreadableLog(f"entry {log.game.version + 1} is missing")
    keep(row, log)
    return log


def load(row: Game) -> rules.Game:
    return read(row).game
