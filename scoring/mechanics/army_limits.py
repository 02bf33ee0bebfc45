"""Limits on an army's points and war machines. The referee is warned, and may allow a breach."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.forces import SIDES, System
from scoring.engine.mechanic import Mechanic
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.words import counted, figure


class ArmyLimits(Mechanic, frozen=True, tag="army_limits"):
    title: ClassVar[str] = "Limits on the armies"
    system: ClassVar[System] = "army"

    points: Annotated[int, setting("Most points in an army", "book", 1, 100_000)] = 2000
    machines: Annotated[int, setting("Most war machines for each regiment", "book", 0, 10)] = 1

    def _machine_rule(self) -> str:
        if not self.machines:
            return "No war machines are allowed."
        return f"At most {counted(self.machines, 'war machine')} for each regiment."

    def warnings(self, setup: Setup) -> Iterable[str]:
        for side in SIDES:
            name, force = setup.name(side), setup.force(side)
            # Every game already warns of an army that is over the agreed value.
            if force.cost > self.points and setup.limit != self.points:
                yield f"{name} is worth {figure(force.cost)}, over this scenario's {self.points}."
            kinds = [unit.kind for unit in force.units]
            machines, regiments = kinds.count("war_machine"), kinds.count("regiment")
            if machines > regiments * self.machines:
                has = f"{counted(machines, 'war machine')} and {counted(regiments, 'regiment')}"
                yield f"{name} has {has}. {self._machine_rule()}"

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("setup", "Armies", f"{self.points} points each. {self._machine_rule()}")
