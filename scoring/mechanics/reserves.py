"""Units that are held back and come on later. A mechanic decides which, and when."""

from collections.abc import Iterable

from msgspec.structs import replace

from scoring.engine.events import Event, InTurn
from scoring.engine.forces import Side
from scoring.engine.mechanic import Absence
from scoring.engine.state import Setup, State, derived
from scoring.engine.words import listed

IN_RESERVE = Absence("In reserve", "is in reserve, and has not come on yet", takes_part=True)


def named(setup: Setup, ids: Iterable[str]) -> str:
    return listed((setup.units[id].name for id in ids), "nobody")


class CameOn(InTurn, frozen=True, tag="reserves.came_on/1"):
    side: Side
    units: tuple[str, ...]

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} brought on {named(setup, self.units)}."


class HeldBack(Event, frozen=True, tag="reserves.held/1"):
    """All of a side's units that are in reserve. It overrules whatever was recorded before."""

    side: Side
    units: tuple[str, ...]

    def apply(self, state: State) -> State:
        if arrivals := state.ever(CameOn):
            rest = (
                replace(fact, units=tuple(id for id in fact.units if id not in self.units))
                for fact in arrivals
            )
            state = state.with_facts(CameOn, (fact for fact in rest if fact.units))
        return super().apply(state)

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} has in reserve: {named(setup, self.units)}."


def held_back(state: State, side: Side) -> HeldBack | None:
    return next((fact for fact in reversed(state.all(HeldBack)) if fact.side == side), None)


@derived
def in_reserve(state: State) -> tuple[str, ...]:
    """The ids of both sides' units that have yet to come on. The mechanic gives their absences."""
    newest = {fact.side: fact.units for fact in state.all(HeldBack)}
    arrived = {id for fact in state.all(CameOn) for id in fact.units}
    return tuple(id for ids in newest.values() for id in ids if id not in arrived)
