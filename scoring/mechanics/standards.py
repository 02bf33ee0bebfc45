"""Standards that the enemy has captured."""

from scoring.engine.events import InTurn
from scoring.engine.forces import Unit, enemy
from scoring.engine.presence import (
    missing,
)
from scoring.engine.state import Setup, State, derived
from scoring.engine.words import because
from scoring.mechanics import released_corrections


class StandardTaken(InTurn, frozen=True, tag="standard.taken/1"):
    unit: str
    held: bool
    reason: str = ""

    def apply(self, state: State) -> State:
        if self.reason:
            state = released_corrections.before_standard(state, self)
        return super().apply(state)

    def tell(self, setup: Setup) -> str:
        unit = setup.units[self.unit]
        taker = setup.name(enemy(unit.side))
        what = f"{taker} captured" if self.held else f"{taker} no longer holds"
        return f"{what} {standard_of(setup, unit)}.{because(self.reason)}"


def standard_of(setup: Setup, unit: Unit) -> str:
    if "army_standard" in unit.tags:
        return f"{setup.name(unit.side)}'s army standard"
    return f"the standard of {setup.title(unit)}"


def has_standard(unit: Unit) -> bool:
    return unit.standard or "army_standard" in unit.tags


def may_carry(unit: Unit) -> bool:
    """A roster may have left a regiment's standard out."""
    return has_standard(unit) or unit.kind == "regiment"


@derived
def captured(state: State) -> dict[str, StandardTaken]:
    latest = {fact.unit: fact for fact in state.all(StandardTaken)}
    return {id: fact for id, fact in latest.items() if fact.held and id not in missing(state)}
