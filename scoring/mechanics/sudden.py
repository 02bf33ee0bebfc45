"""An instant win or draw, which the players report when it happens."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded, call
from scoring.engine.forces import enemy
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.prompts import Button, button
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.taps import Tap
from scoring.engine.words import sentence
from scoring.mechanics.roles import Roles, playing

_OUTCOMES = {
    "draw": "The game is drawn",
    "either": "The side that did it wins",
    "attacker": "The attacker wins",
    "defender": "The defender wins",
}


class SuddenEnd(Mechanic, frozen=True, tag="sudden"):
    title: ClassVar[str] = "An instant win or draw"

    cause: Annotated[str, setting("What ends the game at once", "book")] = "The bridge falls"
    outcome: Annotated[
        Literal["draw", "either", "attacker", "defender"],
        setting("Then, whatever the totals", "book", choices=_OUTCOMES),
    ] = "draw"

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Roles,) if self.outcome in ("attacker", "defender") else ()

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.cause:
            yield "Say what ends the game at once."

    def endings(self, state: State) -> Iterable[Button]:
        if not state.turn or state.last(BattleEnded):
            return
        if self.outcome == "draw":
            yield button(self.cause, "sudden.end", note="a draw")
            return
        for side in playing(state, self.outcome):
            label = f"{self.cause}: {state.setup.name(side)} wins"
            yield button(label, "sudden.end", tone=side, winner=side)

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief(
            "ending", self.cause, f"{_OUTCOMES[self.outcome]} at once, whatever the totals."
        )

    @command(Who.SCORER, "battle")
    def end(self, state: State, tap: Tap) -> Events:
        cause = sentence(self.cause)
        if self.outcome == "draw":
            yield call(state, "sudden", None, words=f"{cause} The game is drawn.")
            return
        winner = tap.choice("winner", playing(state, self.outcome), f"{_OUTCOMES[self.outcome]}.")
        loser = enemy(winner)
        yield call(state, "sudden", loser, words=f"{cause} {state.setup.name(loser)} is beaten.")
