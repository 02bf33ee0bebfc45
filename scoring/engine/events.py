"""The kinds of log event, and the events that the engine itself writes.

An event is a ruling: replay applies it and never judges it again. Its tag is stored with it, so
neither a tag nor the meaning of a field may ever change.
"""

from __future__ import annotations

from bisect import insort
from operator import attrgetter
from typing import TYPE_CHECKING, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.dice import Dice
from scoring.engine.forces import Side
from scoring.engine.words import because, counted, listed

if TYPE_CHECKING:
    from scoring.engine.state import Setup, State


class Event(Struct, frozen=True, omit_defaults=True):
    # Whether it closes or reopens the game. That is no part of the game's story.
    about_the_result: ClassVar[bool] = False
    # Whether Undo is refused for an entry that begins with it.
    irreversible: ClassVar[bool] = False

    def apply(self, state: State) -> State:
        """Most events are simply facts, which mechanics look up by type."""
        return state.with_fact(self)

    def tell(self, setup: Setup) -> str:
        """The sentence that everybody reads in the log."""
        return ""


class InTurn(Event, frozen=True):
    """A fact that belongs to one turn, and is left out when play is scored as of an earlier one."""

    turn: int

    def apply(self, state: State) -> State:
        """These stay in turn order, however late one of them is recorded."""
        kind = type(self)
        newest = state.newest(kind)
        if not newest or newest.turn <= self.turn:
            return state.with_fact(self)
        facts = [*state.ever(kind)]
        insort(facts, self, key=attrgetter("turn"))
        return state.with_facts(kind, facts)


class AtTheEnd(Event, frozen=True):
    """A fact about how the battle ended, which is forgotten if play goes on."""


class Aside(Event, frozen=True):
    """Something that happened beside the game. It cannot be undone, and outlasts an undo."""

    def apply(self, state: State) -> State:
        return replace(state, asides=state.asides.plus(self))


class Also(Event, frozen=True, tag="act.also/1"):
    """What follows was entered in the same tap, but is an act of its own, to be corrected alone."""

    def apply(self, state: State) -> State:
        return state


class StepBegan(Event, frozen=True, tag="step.began/1"):
    step: str
    turn: int
    new_turn: bool = False

    def apply(self, state: State) -> State:
        return replace(state, step=self.step, turn=self.turn)

    def tell(self, setup: Setup) -> str:
        return f"Turn {self.turn} begins." if self.new_turn else ""


class LengthSet(Event, frozen=True, tag="length.set/1"):
    turns: int
    dice: Dice | None = None
    reason: str = ""

    def tell(self, setup: Setup) -> str:
        rolled = f" ({self.dice})" if self.dice else ""
        return f"The battle lasts {counted(self.turns, 'turn')}{rolled}.{because(self.reason)}"


class Secret(Struct, frozen=True):
    label: str  # Public: "march speed", "Marks".
    values: tuple[str, ...]
    words: str  # The values, as their owner reads them.


class Sealed(Event, frozen=True, tag="secret.sealed/1"):
    """The secret goes to the game's vault. The public state learns only that there is one."""

    side: Side
    key: str
    secret: Secret

    def apply(self, state: State) -> State:
        slot = self.side, self.key
        _, times = state.sealed.get(slot, ("", 0))
        return replace(state, sealed={**state.sealed, slot: (self.secret.label, times + 1)})

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} sealed their {self.secret.label}."


class Revealed(Event, frozen=True, tag="secret.revealed/1"):
    side: Side
    key: str
    secret: Secret
    whole: bool = True

    def apply(self, state: State) -> State:
        slot = self.side, self.key
        known, shown = state.shown.get(slot), self
        if known and not self.whole and set(self.secret.values) <= set(known.secret.values):
            return state
        if known and not self.whole:
            # Another part was revealed by a claim that was then undone. It stays revealed.
            values = known.secret.values + self.secret.values
            words = listed([known.secret.words, self.secret.words])
            shown = replace(self, secret=Secret(self.secret.label, values, words))
        return replace(state, shown={**state.shown, slot: shown})

    def tell(self, setup: Setup) -> str:
        their = "their" if self.whole else "one of their"
        return f"{setup.name(self.side)} revealed {their} {self.secret.label}: {self.secret.words}."


class Struck(Event, frozen=True, tag="entry.struck/1"):
    entry: int

    def tell(self, setup: Setup) -> str:
        return f"Undid entry {self.entry}."
