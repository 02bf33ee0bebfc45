"""Who takes part in the battle, and who is on the table now.

Any mechanic can keep a unit away, through its `absences`. The others ask here, and need not know
which mechanic it was. Casualties are another matter: a unit that has fallen is still counted here.
"""

from scoring.engine.forces import SIDES, Side, Unit
from scoring.engine.mechanic import Absence
from scoring.engine.state import State, derived
from scoring.engine.taps import refuse


@derived
def absent(state: State) -> dict[str, Absence]:
    """Why each unit that is not on the table is away, by its id."""
    return dict(pair for m in state.setup.scenario.mechanics for pair in m.absences(state))


@derived
def missing(state: State) -> frozenset[str]:
    """The ids of the units that take no part at all."""
    return frozenset(id for id, absence in absent(state).items() if not absence.takes_part)


@derived
def taking_part(state: State) -> dict[Side, list[Unit]]:
    """Each side's units in this battle, with those yet to come on and those who have left."""
    lost = missing(state)
    return {side: [u for u in state.setup.force(side).units if u.id not in lost] for side in SIDES}


@derived
def on_table(state: State) -> dict[Side, list[Unit]]:
    away = absent(state)
    return {side: [u for u in state.setup.force(side).units if u.id not in away] for side in SIDES}


def require_on_table(state: State, unit: Unit, field: str = "unit") -> None:
    if absence := absent(state).get(unit.id):
        refuse(f"{state.setup.title(unit)} {absence.why}.", field)


def require_taking_part(state: State, unit: Unit, field: str = "unit") -> None:
    if unit.id in missing(state):
        require_on_table(state, unit, field)
