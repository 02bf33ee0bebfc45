"""A game's story: what happened at the table, in order, as the log now has it.

The log only grows. The story is the log less what was undone, with each correction worked in.
Replay depends on all of this module, so what it does to a stored log is permanent.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.events import Also, Event, InTurn, Revealed, Sealed, StepBegan
from scoring.engine.state import Setup, State
from scoring.engine.words import sentence

Key = tuple[int, int]  # An entry's number, and which of that entry's acts it is, from 0.


class ActEvents(tuple[Event, ...]):
    """A class of its own, so that the codec can supply the kinds that the engine does not know."""

    __slots__ = ()


class Act(Struct, frozen=True):
    """One thing that was reported, what followed from it, and where the game stood at the time."""

    key: Key
    turn: int
    step: str
    events: ActEvents

    @property
    def belongs_to(self) -> int:
        """The turn in which it happened, which may be earlier than the turn of its report."""
        first = self.events[0] if self.events else None
        return first.turn if isinstance(first, InTurn) else self.turn

    def tell(self, setup: Setup) -> str:
        text = " ".join(filter(None, [event.tell(setup) for event in self.events]))
        return f"{text.removesuffix('.')} (turn {self.belongs_to})." if text and self.turn else text

    def begun(self, state: State) -> State:
        return replace(state, turn=self.turn, step=self.step)

    def apply(self, state: State) -> State:
        state = self.begun(state)
        for event in self.events:
            state = event.apply(state)
        return state


class RemovedAct(Act, frozen=True):
    """An act that a correction took out. It only marks its place, in case it is put back."""


class StruckAct(RemovedAct, frozen=True):
    """An act that a correction made impossible. A later one may make it possible again."""


def standing(acts: Iterable[Act]) -> list[Act]:
    return [act for act in acts if not isinstance(act, RemovedAct)]


class Change(Struct, frozen=True):
    """A later act, as a correction leaves it. With no events, it is struck."""

    act: Act
    was: str  # Empty for an act that was struck, and now stands again.


class Corrected(Event, frozen=True, tag="game.corrected/1"):
    """The whole ruling on a correction, so that replay only has to retell the story."""

    reason: str
    turn: int  # Where the game stands afterwards.
    step: str
    replaces: Key | None = None
    was: str = ""
    act: Act | None = None  # What really happened, if anything did.
    before: Key | None = None  # The act that it goes in front of. None is the story's end.
    later: tuple[Change, ...] = ()
    unplayed: tuple[str, ...] = ()  # Steps that fell due, but that play went on without.

    def edit(self, acts: Sequence[Act]) -> list[Act]:
        """The story as it now is. What no longer stands keeps its place: see `standing`."""
        changed = {change.act.key: change.act for change in self.later}
        edited = []
        for act in acts:
            if self.act and act.key == self.before:
                edited.append(self.act)
            now = changed.get(act.key, act)
            if act.key == self.replaces:
                now = RemovedAct(act.key, act.turn, act.step, act.events)
            elif not now.events:
                now = StruckAct(act.key, act.turn, act.step, act.events)
            edited.append(now)
        if self.act and self.before is None:
            edited.append(self.act)
        return edited

    def reworded(self, setup: Setup) -> list[Change]:
        """The later acts that now read differently."""
        # Older logs call the players by their colours.
        unnamed = replace(setup, red=replace(setup.red, player=""))
        return [c for c in self.later if c.was not in (c.act.tell(setup), c.act.tell(unnamed))]

    def tell(self, setup: Setup) -> str:
        told = [f"Correction: {sentence(self.reason)}"]
        if self.replaces:
            told.append(f"Was: {self.was}")
        if self.act:
            told.append(f"{'Now' if self.replaces else 'Added'}: {self.act.tell(setup)}")
        else:
            told.append("That never happened.")
        for change in self.reworded(setup):
            now = change.act.tell(setup)
            entry = change.act.key[0]
            told.append(f"Entry {entry} is now: {now}" if now else f"Struck: {change.was}")
        told += [f"Never played: {step}." for step in self.unplayed]
        return " ".join(told)


def in_story(events: Iterable[Event]) -> ActEvents:
    """Secrets are left out, so that no correction can depend on one, show one or hide one again."""
    return ActEvents(e for e in events if not isinstance(e, Sealed | Revealed | StepBegan))


def acts_of(number: int, events: Sequence[Event], before: State) -> Iterator[Act]:
    """An entry is one act, unless it has an `Also` or several of a kind, such as a side's rolls."""
    if any(event.about_the_result for event in events):
        # The result is no part of the story, but a Deed that is awarded with it is.
        events = [event for event in events if isinstance(event, InTurn)]
    parts: list[list[Event]] = []
    for event in in_story(events):
        if not parts or isinstance(event, Also) or type(event) is type(parts[0][0]):
            parts.append([])
        parts[-1].append(event)
    state = before
    for place, part in enumerate(parts):
        if isinstance(part[0], Also):
            # The act before it may have ended the battle.
            for earlier in parts[place - 1]:
                state = earlier.apply(state)
        own = ActEvents(event for event in part if not isinstance(event, Also))
        yield Act((number, place), state.turn, state.step, own)


def retold(acts: Iterable[Act], present: State) -> State:
    """The state after these acts. Secrets, asides and the set-up stay as they are at present."""
    state = replace(present, facts={}, as_of=None)
    for act in standing(acts):
        state = act.apply(state)
    # Most facts are as they were, and sharing them keeps a corrected game's memory small.
    shared = {
        kind: present.facts.get(kind, facts).changed_to(facts)
        for kind, facts in state.facts.items()
    }
    return replace(state, facts=shared)
