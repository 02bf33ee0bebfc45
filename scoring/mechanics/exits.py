"""Points for each unit that leaves the table alive."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import Side, Unit
from scoring.engine.mechanic import Absence, Correction, Events, Mechanic, Report, Who, command
from scoring.engine.prompts import Form, button
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.doers import model_field
from scoring.mechanics.leaving import LeftTheTable, can_leave, departures, leave
from scoring.mechanics.roles import Roles, playing

_WHO = {"either": "Either side", "attacker": "The attacker", "defender": "The defender"}


class Exited(LeftTheTable, frozen=True, tag="unit.exited/1"):
    """A kind of its own, so that it is never taken for a departure that another rule judges."""

    def apply(self, state: State) -> State:
        return LeftTheTable(self.turn, self.unit, self.way).apply(super().apply(state))


class Exits(Mechanic, frozen=True, tag="exits"):
    title: ClassVar[str] = "Leaving the table alive"

    who: Annotated[
        Literal["either", "attacker", "defender"], setting("Who may leave", "book", choices=_WHO)
    ] = "either"
    way: Annotated[str, setting("The way out", "book")] = "by the far edge"
    points: Annotated[int, setting("VP for each that leaves", "book", 0, 100)] = 1

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,) if self.who == "either" else (Casualties, Roles)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if unit.side in playing(state, self.who) and can_leave(state, unit):
            go = button(f"Leaves {self.way}", "exits.go", note=f"+{self.points}", unit=unit.id)
            yield Form(f"unit-{unit.id}-exit", (go,), leads=True)

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return departures(state)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"{_WHO[self.who]} scores {self.points} VP for each unit that leaves {self.way}"
        yield Brief("scoring", "Leaving", f"{rule.strip()}. It is no casualty.")

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for fact in state.all(Exited):
            if (unit := state.setup.units[fact.unit]).side == side:
                yield line("Left the table", unit.name, fact.points)

    def corrections(self, state: State) -> Iterable[Correction]:
        fields = (model_field(state, "unit", "Who"),)
        yield Correction("Correct who left", "exits.go", (Exited,), fields, ("unit",), "once")

    def reported(self, event: Event) -> Report | None:
        return Report("exits.go", {"unit": event.unit}) if isinstance(event, Exited) else None

    @command(Who.SCORER, "battle")
    def go(self, state: State, tap: Tap) -> Events:
        unit = tap.unit()
        if unit.side not in playing(state, self.who):
            refuse(f"Only the {self.who}'s units may leave.", "unit")
        yield Exited(leave(state, unit).turn, unit.id, self.way, self.points)
