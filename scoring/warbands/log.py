"""A warband's log: its entries, what they add up to, and their stored form."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any

import msgspec

# These define events, as do the modules that they import.
from scoring.warbands import finds, quartermaster, revising  # noqa: F401
from scoring.warbands.events import Enlisted, Event, Struck
from scoring.warbands.sheet import Sheet
from scoring.warbands.trauma import RansomReceived


class Entry(msgspec.Struct, frozen=True):
    """One tap's events, which are stored and undone as a whole."""

    number: int
    by: str
    events: tuple[Event, ...]
    at: float = 0

    @property
    def own(self) -> bool:
        """False for what the other warband's log put here."""
        return not isinstance(self.events[0], RansomReceived)


def apply(sheet: Sheet, events: Iterable[Event]) -> list[Event]:
    """Apply one entry's events, each before the next is asked for."""
    applied = []
    for event in events:
        event.apply(sheet)
        applied.append(event)
    sheet.following, sheet.step = None, ""
    return applied


class Log:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = tuple(entries)
        undos = [entry.events[0] for entry in self.entries]
        self.struck = {event.number for event in undos if isinstance(event, Struck)}
        self.standing = [
            entry
            for entry in self.entries
            if entry.number not in self.struck and not isinstance(entry.events[0], Struck)
        ]

    @property
    def version(self) -> int:
        return len(self.entries)

    def plus(self, entry: Entry, sheet: Sheet | None = None) -> "Log":
        """A caller that has the sheet as the entry leaves it saves a replay."""
        log = Log((*self.entries, entry))
        if sheet:
            log.sheet = sheet
        return log

    def replayed(self) -> Sheet:
        """A new sheet, which the caller may change."""
        sheet = Sheet()
        for entry in self.standing:
            apply(sheet, entry.events)
        return sheet

    @cached_property
    def sheet(self) -> Sheet:
        """Shared by all who read this log, and never changed."""
        return self.replayed()

    @cached_property
    def names(self) -> dict[int, str]:
        """With those of fighters whose joining was undone."""
        struck = (event for number in self.struck for event in self.entries[number - 1].events)
        names = {e.fighter: e.recruit.name for e in struck if isinstance(e, Enlisted)}
        return names | {id: fighter.name for id, fighter in self.sheet.fighters.items()}

    @property
    def undoable(self) -> Entry | None:
        return next((entry for entry in reversed(self.standing) if entry.own), None)


def _family(kind: type[Event]) -> Iterator[type[Event]]:
    for child in kind.__subclasses__():
        yield child
        yield from _family(child)


EVENT_TYPES = {
    tag: kind for kind in _family(Event) if "/" in (tag := str(kind.__struct_config__.tag))
}
_ANY_EVENT: Any = reduce(or_, EVENT_TYPES.values())
_decoder = msgspec.json.Decoder(tuple[_ANY_EVENT, ...])


def encode(events: Sequence[Event]) -> str:
    return msgspec.json.encode(events).decode()


def decode(text: str) -> tuple[Event, ...]:
    return _decoder.decode(text)
