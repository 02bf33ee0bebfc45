"""Who did something: a model if that was noted, or else only its side."""

from collections.abc import Iterable
from typing import NamedTuple

from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, Unit
from scoring.engine.mechanic import Mechanic
from scoring.engine.presence import absent, require_on_table, taking_part
from scoring.engine.prompts import Field, Option, unit_options
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import not_out_before
from scoring.mechanics.leaving import left
from scoring.mechanics.reserves import in_reserve


class Done(InTurn, frozen=True):
    """Something that a side did."""

    side: Side
    unit: str  # Empty if the model was not noted.

    @property
    def by(self) -> str:
        """As a tap gives it."""
        return self.unit or self.side

    def doer(self, setup: Setup) -> str:
        return setup.title(setup.units[self.unit]) if self.unit else setup.name(self.side)


class Credit(NamedTuple):
    """Something that may count towards a Deed. See `known_deeds.py`."""

    what: str
    side: Side
    unit: str
    fact: Event | None  # None for how things stand at the end.
    thing: object = None  # If set, doing it to the same thing again counts no further.


class Crediting(Mechanic, frozen=True):
    """A mechanic that records things from which a Deed can be known."""

    def credited(self) -> Iterable[str]:
        """The `what` of each credit that it can give."""
        return ()

    def credits(self, state: State) -> Iterable[Credit]:
        return ()


class DeedJudge(Mechanic, frozen=True):
    """A mechanic whose own record can show that a Deed has not been done."""

    def doubts(self, state: State, deed: str, side: Side, victim: Unit | None) -> str:
        """Why the side cannot claim it. `victim` is the unit with whose fall it was entered."""
        return ""


def can_act(state: State, unit: Unit) -> bool:
    """Whether it was on the table at some time in the turn that is being played."""
    if departure := left(state).get(unit.id):
        return departure.turn >= state.turn_played
    return unit.id not in absent(state) and not_out_before(state, unit.id, state.turn_played)


def acting(state: State, tap: Tap, name: str = "by") -> Unit:
    unit = tap.unit(name, "Say who did it.")
    if not can_act(state, unit):
        require_on_table(state, unit, name)
        refuse(f"{state.setup.title(unit)} was out before turn {state.turn_played} began.", name)
    return unit


def doer(state: State, tap: Tap, name: str = "by") -> tuple[Side, str]:
    """The side, and the model's id if the tap names one."""
    if tap.get(name) in SIDES:
        return tap.side(name), ""
    unit = tap.unit(name, "Say who did it.")
    if tap.retold and not tap.corrects and not can_act(state, unit):
        # The thing was still done, even if this model turns out not to have been there.
        return unit.side, ""
    return unit.side, acting(state, tap, name).id


def doer_options(state: State, turn: int = 1, sides: Iterable[Side] = SIDES) -> tuple[Option, ...]:
    options: list[Option] = []
    for side in sides:
        name = state.setup.name(side)
        units = (unit for unit in taking_part(state)[side] if unit.id not in in_reserve(state))
        options += unit_options(
            state.setup, (u for u in units if not_out_before(state, u.id, turn))
        )
        options.append(Option(side, f"{name}, model not noted", name))
    return tuple(options)


def doer_field(state: State, sides: Iterable[Side] = SIDES) -> Field:
    """For a correction."""
    return Field("by", "Done by", "select", doer_options(state, sides=sides))


def model_field(state: State, name: str = "by", label: str = "Done by") -> Field:
    """For a correction of something that only a named model can do."""
    units = (unit for side in SIDES for unit in taking_part(state)[side])
    return Field(name, label, "select", unit_options(state.setup, units))


def numbered(name: str, label: str, count: int) -> Field:
    """A choice among "Wagon 1", "Wagon 2" and so on."""
    options = tuple(Option(str(n), f"{label} {n}") for n in range(1, count + 1))
    return Field(name, "Which", "select", options)
