"""A flat number of points for each enemy taken out."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.forces import Side, enemy
from scoring.engine.mechanic import Mechanic
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.mechanics.casualties import Casualties, is_out


class Kills(Mechanic, frozen=True, tag="kills"):
    title: ClassVar[str] = "Points per casualty"

    points: Annotated[int, setting("VP for each enemy Out of Action", "book", 1, 100)] = 1

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("scoring", "Casualties", f"{self.points} VP for each enemy Out of Action.")

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for unit in state.setup.force(enemy(side)).units:
            if is_out(state, unit.id):
                yield line("Enemies taken out", unit.name, self.points)
