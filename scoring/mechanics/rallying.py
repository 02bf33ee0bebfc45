"""Asking, in each of its side's turns, whether a fleeing unit has rallied."""

from collections.abc import Iterable

from scoring.engine.events import InTurn
from scoring.engine.forces import Side, Unit
from scoring.engine.prompts import Form, Panel, button
from scoring.engine.state import Setup, State
from scoring.engine.units import unit_fields
from scoring.mechanics.casualties import FLEEING, fallen, fate_buttons


class StillFleeing(InTurn, frozen=True, tag="unit.still_fleeing/1"):
    unit: str

    def tell(self, setup: Setup) -> str:
        return f"{setup.title(setup.units[self.unit])}: still fleeing."


def to_rally(state: State, side: Side) -> list[Unit]:
    """The side's units that were fleeing before this step began, and have not been answered for."""
    answered = {fact.unit for fact in state.all(StillFleeing) if fact.turn == state.turn}
    earlier = {
        id
        for id, fall in fallen(state).items()
        if fall.fate == FLEEING and (fall.turn, fall.step) != (state.turn, state.step)
    }
    return [unit for unit in state.setup.force(side).units if unit.id in earlier - answered]


def _question(state: State, unit: Unit) -> Form:
    still = button("Still fleeing", "turns.still_fleeing", unit=unit.id)
    rallied, *_, fled = fate_buttons(state, unit)
    # Where fleeing units can carry the treasure, leaving the table with it needs the unit's card.
    buttons = (rallied, still) if unit.id in unit_fields(state) else (rallied, still, fled)
    return Form(f"rally-{unit.id}", buttons, unit.name, layout="inline")


def rally_panels(state: State, side: Side) -> Iterable[Panel]:
    if forms := tuple(_question(state, unit) for unit in to_rally(state, side)):
        yield Panel(f"Have {state.setup.name(side)}'s troops rallied?", forms=forms, side=side)
