"""A game is its log: entries, and the state after each of them."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.events import Aside, Event, Sealed, Secret, Struck
from scoring.engine.forces import Side
from scoring.engine.state import Slot, Started, State
from scoring.engine.story import Act, Corrected, acts_of, retold, standing
from scoring.engine.taps import Actor

MOST_ENTRIES = 10_000


class UnsoundLog(Exception):
    """Entries that no game could have written."""


class Entry(Struct, frozen=True):
    """All that followed from one tap. It is stored, and undone, as a whole."""

    number: int  # From 1.
    by: Actor
    events: tuple[Event, ...]
    at: float = 0  # Seconds since 1970. The caller has the clock.

    @property
    def undoable(self) -> bool:
        return not isinstance(self.events[0], Started | Aside | Struck)


class Moment(NamedTuple):
    state: State
    vault: Mapping[Slot, Secret]
    newest: int  # The entry that an undo would strike, or 0.


class Game(Struct, frozen=True):
    entries: tuple[Entry, ...] = ()
    moments: tuple[Moment, ...] = ()
    struck: frozenset[int] = frozenset()  # The entries that were undone.
    corrections: tuple[int, ...] = ()  # The entries that hold a `Corrected`, undone or not.

    @property
    def version(self) -> int:
        return len(self.entries)

    @property
    def latest(self) -> Moment:
        return self.moments[-1]

    @property
    def state(self) -> State:
        return self.moments[-1].state

    def as_at(self, version: int) -> Game:
        """The game as it stood after that entry."""
        entries = self.entries[:version]
        struck = (e.events[0].entry for e in entries if isinstance(e.events[0], Struck))
        corrections = tuple(number for number in self.corrections if number <= version)
        return Game(entries, self.moments[:version], frozenset(struck), corrections)

    def story(self) -> list[Act]:
        return standing(self.whole_story())

    def whole_story(self) -> list[Act]:
        """With the acts that corrections have removed or struck, each in its place."""
        return _story(self.entries, self.moments, self.struck)

    def secrets_of(self, side: Side) -> dict[str, Secret]:
        return {key: secret for (owner, key), secret in self.latest.vault.items() if owner == side}

    def extended(self, entries: Iterable[Entry]) -> Game:
        log, moments, struck = list(self.entries), list(self.moments), set(self.struck)
        corrections = self.corrections
        story: list[Act] = []
        told = 0  # How many entries `story` covers, so that each correction reads only newer ones.
        for entry in entries:
            if not _in_place(entry, len(log) + 1):
                raise UnsoundLog(f"entry {len(log) + 1} is missing or out of place")
            first = entry.events[0]
            if isinstance(first, Started):
                moments.append(_after(Moment(State(first.setup), {}, 0), entry))
            elif isinstance(first, Struck):
                if not 0 < first.entry == moments[-1].newest:
                    raise UnsoundLog(f"entry {entry.number} undoes the wrong entry")
                moments.append(_undone(moments[-1], moments[first.entry - 2]))
                struck.add(first.entry)
                if first.entry <= told:
                    story, told = [], 0
            elif isinstance(first, Corrected):
                story, told = _story([*log[told:], entry], moments, struck, story), entry.number
                state, vault, _ = moments[-1]
                state = replace(retold(story, state), turn=first.turn, step=first.step)
                moments.append(Moment(state, vault, entry.number))
                corrections += (entry.number,)
            else:
                moments.append(_after(moments[-1], entry))
            log.append(entry)
        if self.moments and len(log) > self.version:
            self.state.forget()
        undone = self.struck if len(struck) == len(self.struck) else frozenset(struck)
        return Game(tuple(log), tuple(moments), undone, corrections)


def replay(entries: Iterable[Entry]) -> Game:
    return Game().extended(entries)


def _story(
    log: Sequence[Entry],
    moments: Sequence[Moment],
    undone: Container[int],
    so_far: Iterable[Act] = (),
) -> list[Act]:
    acts = list(so_far)
    for entry in log:
        first = entry.events[0]
        if entry.number in undone or isinstance(first, Aside | Struck):
            continue
        if isinstance(first, Corrected):
            acts = first.edit(acts)
        elif isinstance(first, Started):
            acts += acts_of(entry.number, entry.events, State(first.setup))
        else:
            acts += acts_of(entry.number, entry.events, moments[entry.number - 2].state)
    return acts


def _in_place(entry: Entry, number: int) -> bool:
    """The first entry starts the game, and no other does."""
    if entry.number != number or not entry.events:
        return False
    return isinstance(entry.events[0], Started) == (number == 1)


def _after(moment: Moment, entry: Entry) -> Moment:
    state, vault, newest = moment
    for event in entry.events:
        state = event.apply(state)
        if isinstance(event, Sealed):
            vault = {**vault, (event.side, event.key): event.secret}
    return Moment(state, vault, entry.number if entry.undoable else newest)


def _undone(now: Moment, before: Moment) -> Moment:
    """Go back. A revealed secret stays revealed, unless its sealing is undone too."""
    shown = {
        slot: fact
        for slot, fact in now.state.shown.items()
        if before.state.sealed.get(slot) == now.state.sealed[slot]
    }
    state = replace(before.state, shown=shown, asides=now.state.asides, setup=now.state.setup)
    return before._replace(state=state)
