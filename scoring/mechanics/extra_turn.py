"""One more turn after the last, on a good enough roll."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn, LengthSet
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Step, Who, command
from scoring.engine.prompts import Field, Form, Option, Panel, button, dice_pad
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse

KEY, NO_TIME = "extra_turn", "none"


class ExtraTurnRolled(InTurn, frozen=True, tag="extra_turn.rolled/1"):
    dice: Dice | None  # None if the players had no time for it.
    goes_on: bool

    def apply(self, state: State) -> State:
        state = super().apply(state)
        return LengthSet(self.turn + 1).apply(state) if self.goes_on else state

    def tell(self, setup: Setup) -> str:
        why = self.dice or "no time for it"
        return f"There is {'a' if self.goes_on else 'no'} turn {self.turn + 1} ({why})."


class ExtraTurn(Mechanic, frozen=True, tag=KEY):
    title: ClassVar[str] = "A rolled extra turn"

    target: Annotated[int, setting("It is played on a D6 of at least", "book", 2, 6)] = 3

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if list(scenario.steps)[-1] != KEY:
            yield "The roll for an extra turn must come after every other step of a turn."

    def steps(self) -> Iterable[Step]:
        yield Step(KEY, "Another turn?", each_turn=True, between_turns=True)

    def may_add_a_turn(self, state: State) -> bool:
        return not state.ever(ExtraTurnRolled)

    def waiting(self, state: State) -> bool:
        return state.turn == state.length and self.may_add_a_turn(state)

    def prompt(self, state: State) -> Iterable[Panel]:
        rule = f"On {self.target} or more it is played, and is the last."
        pad = dice_pad(KEY, "extra_turn.roll", "Roll for it", 1, 6)
        skip = Form(
            "no-time", (button("No time for it", "extra_turn.roll", tone="quiet", roll=NO_TIME),)
        )
        yield Panel(f"Is there a turn {state.turn + 1}?", (rule,), (pad, skip))

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"Then roll a D6. On {self.target} or more, play one more turn."
        yield Brief("ending", "Extra turn", rule)

    def corrections(self, state: State) -> Iterable[Correction]:
        if rolled := state.newest(ExtraTurnRolled):
            faces = (Option(str(n), str(n)) for n in range(1, 7))
            yield Correction(
                "Correct the roll for an extra turn",
                "extra_turn.roll",
                (ExtraTurnRolled,),
                (Field("roll", "D6", "select", (*faces, Option(NO_TIME, "No time for it"))),),
                happens="once",
                first_turn=rolled.turn,
                removable=False,
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, ExtraTurnRolled):
            return None
        rolled = str(event.dice.total) if event.dice else NO_TIME
        return Report("extra_turn.roll", {"roll": rolled}, event.dice)

    @command(Who.SCORER, (KEY,))
    def roll(self, state: State, tap: Tap) -> Events:
        if not self.waiting(state):
            refuse("That roll is made once, after the last turn.", "turn")
        if tap.get("roll") == NO_TIME:
            yield ExtraTurnRolled(state.turn, None, goes_on=False)
            return
        dice = tap.dice(1, 6)
        yield ExtraTurnRolled(state.turn, dice, dice.total >= self.target)
