"""Units that leave the table alive. They have taken part, and are not casualties."""

from collections.abc import Iterable

from scoring.engine.events import InTurn
from scoring.engine.forces import Unit
from scoring.engine.mechanic import Absence
from scoring.engine.presence import absent, require_on_table
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import refuse
from scoring.mechanics.casualties import STANDING, fate, fate_name

HAS_LEFT = Absence("Left the table", "has left the table", takes_part=True)


class LeftTheTable(InTurn, frozen=True, tag="unit.left/1"):
    unit: str
    way: str = ""  # Such as "by the far edge".
    points: int = 0

    def tell(self, setup: Setup) -> str:
        return f"{setup.title(setup.units[self.unit])} left the table {self.way}".strip() + "."


@derived
def left(state: State) -> dict[str, LeftTheTable]:
    return {fact.unit: fact for fact in state.all(LeftTheTable)}


def departures(state: State) -> Iterable[tuple[str, Absence]]:
    """The `absences` of a mechanic that lets units leave."""
    return ((id, HAS_LEFT) for id in left(state))


def can_leave(state: State, unit: Unit) -> bool:
    return unit.id not in absent(state) and fate(state, unit.id) == STANDING


def leave(state: State, unit: Unit, way: str = "", points: int = 0) -> LeftTheTable:
    """Refuses a unit that is away already, or is Down, fleeing or fallen."""
    require_on_table(state, unit)
    if not can_leave(state, unit):
        now = fate_name(state, unit.id)
        refuse(f"{state.setup.title(unit)} cannot leave, since it is recorded as: {now}.", "unit")
    return LeftTheTable(state.turn_played, unit.id, way, points)
