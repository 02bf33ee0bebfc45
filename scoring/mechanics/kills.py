"""Points for each enemy taken out: a flat number, or according to what it cost."""

from collections.abc import Iterable
from math import ceil
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.forces import Side, Unit, enemy
from scoring.engine.mechanic import Mechanic
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.words import figure
from scoring.mechanics.casualties import Casualties, is_out


class Kills(Mechanic, frozen=True, tag="kills"):
    title: ClassVar[str] = "Points per casualty"

    points: Annotated[int, setting("VP for each enemy Out of Action", "book", 1, 100)] = 1
    per_cost: Annotated[
        int, setting("…or 1 VP for each so much of its cost (0 for the flat VP)", "book", 0, 1000)
    ] = 0
    per_glory: Annotated[
        int,
        setting("…plus 1 for each so much of its Glory cost", "book", 0, 100, system="warband"),
    ] = 0

    def uses(self, name: str) -> bool:
        return (name == "points") != bool(self.per_cost)

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"{self.points} VP for each enemy Out of Action."
        if self.per_cost:
            glory = f", plus its Glory cost ÷ {self.per_glory}, each" if self.per_glory else ","
            rule = (
                "Each enemy Out of Action, kit included, scores "
                f"its cost ÷ {self.per_cost}{glory} rounded up."
            )
        yield Brief("scoring", "Casualties", rule)

    def _line(self, unit: Unit) -> tuple[str, int]:
        if not self.per_cost:
            return unit.name, self.points
        label, points = f"{unit.name}, cost {figure(unit.cost)}", ceil(unit.cost / self.per_cost)
        if self.per_glory and unit.glory:
            return f"{label} and {unit.glory} Glory", points + ceil(unit.glory / self.per_glory)
        return label, points

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for unit in state.setup.force(enemy(side)).units:
            if is_out(state, unit.id):
                yield line("Enemies taken out", *self._line(unit))
