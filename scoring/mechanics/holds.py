"""Who holds each Objective, and the events that record it."""

from typing import NamedTuple

from scoring.engine.ending import BattleEnded
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import Side
from scoring.engine.state import Setup, State, derived
from scoring.engine.words import because, listed


class Hold(NamedTuple):
    words: str  # With a place for the name of whoever controls it.
    present: tuple[Side, ...]
    control: Side | None

    def label(self, setup: Setup) -> str:
        return self.words.format(setup.name(self.control) if self.control else "")


NOBODY = "nobody"
HOLDS = {
    NOBODY: Hold("Nobody", (), None),
    "red": Hold("{} alone", ("red",), "red"),
    "red_more": Hold("{} outnumbers", ("red", "blue"), "red"),
    "level": Hold("Level", ("red", "blue"), None),
    "blue_more": Hold("{} outnumbers", ("red", "blue"), "blue"),
    "blue": Hold("{} alone", ("blue",), "blue"),
    "both": Hold("Both", ("red", "blue"), None),
    "red_control": Hold("{} controls", ("red",), "red"),
    "blue_control": Hold("{} controls", ("blue",), "blue"),
}
WITH_PRESENCE = (NOBODY, "red", "red_more", "level", "blue_more", "blue")
ALONE_OR_NOT = (NOBODY, "red", "both", "blue")
CONTROL_ONLY = (NOBODY, "red_control", "blue_control")


class ObjectivesNamed(Event, frozen=True, tag="objectives.named/1"):
    """Only in logs of release 1.0. A name is now the marker's, and outlasts an undo."""

    names: tuple[str, ...]

    def tell(self, setup: Setup) -> str:
        return f"The Objectives are {listed(self.names)}."


class ObjectivesPlaced(Event, frozen=True, tag="objectives.placed/1"):
    count: int
    what: str

    def tell(self, setup: Setup) -> str:
        return f"{self.what} on the table: {self.count}."


class ObjectiveSet(InTurn, frozen=True, tag="objective.set/1"):
    place: int
    name: str
    hold: str

    def tell(self, setup: Setup) -> str:
        return f"{self.name}: {HOLDS[self.hold].label(setup)}."


class ObjectivesScored(InTurn, frozen=True, tag="objectives.scored/1"):
    holds: tuple[str, ...]
    red: int
    blue: int
    reason: str = ""
    what: str = "Objectives"

    def tell(self, setup: Setup) -> str:
        points = setup.both(self.red, self.blue)
        return f"{self.what} in turn {self.turn}: {points}.{because(self.reason)}"


@derived
def scored(state: State) -> dict[int, ObjectivesScored]:
    """Each turn's count, in turn order. A recount replaces the first count."""
    called = state.last(BattleEnded)
    void = state.turn if called and called.belated else None
    return {fact.turn: fact for fact in state.all(ObjectivesScored) if fact.turn != void}
