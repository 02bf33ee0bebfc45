"""How many turns the battle lasts: fixed, agreed at the table, or rolled."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.ending import BattleEnded, Resumed
from scoring.engine.events import Event, LengthSet
from scoring.engine.mechanic import Events, Mechanic, Step, Who, command
from scoring.engine.prompts import Field, Form, Option, Panel, button, dice_pad
from scoring.engine.settings import setting
from scoring.engine.state import END, Started, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted
from scoring.mechanics.corrections import correction

MOST_TURNS = 12


def _turns(tap: Tap) -> int:
    return tap.number("turns", "The number of turns", 1, MOST_TURNS)


class Length(Mechanic, frozen=True, tag="length"):
    title: ClassVar[str] = "Length"

    turns: Annotated[
        int, setting("Turns (0 to agree or roll at the table)", "text", 0, MOST_TURNS)
    ] = 0

    def steps(self) -> Iterable[Step]:
        return () if self.turns else (Step("length", "Length"),)

    def waiting(self, state: State) -> bool:
        return not state.length

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        return (LengthSet(self.turns),) if self.turns and isinstance(event, Started) else ()

    def prompt(self, state: State) -> Iterable[Panel]:
        agreed = tuple(button(str(n), "length.agree", turns=n) for n in range(1, MOST_TURNS + 1))
        forms = (
            dice_pad("length", "length.roll", "Roll for it", 1, 6),
            Form("agreed", agreed, "Or agree on a number of turns", layout="fold"),
        )
        rule = "On a D6, 1–2 is four turns, 3–4 is five and 5–6 is six."
        yield Panel("How long is the battle?", (rule,), forms)

    def corrections(self, state: State) -> Iterable[Form]:
        if state.length and not self.turns:
            options = (Option(str(n), counted(n, "turn")) for n in range(1, MOST_TURNS + 1))
            field = Field("turns", "The battle lasts", "select", tuple(options))
            yield correction("length.correct", "Change the number of turns", field)

    @command(Who.SCORER, ("length",))
    def roll(self, state: State, tap: Tap) -> Events:
        dice = tap.dice(1, 6)
        yield LengthSet(3 + (dice.total + 1) // 2, dice)

    @command(Who.SCORER, ("length",))
    def agree(self, state: State, tap: Tap) -> Events:
        yield LengthSet(_turns(tap))

    @command(Who.REFEREE, "unfinished")
    def correct(self, state: State, tap: Tap) -> Events:
        if self.turns or not state.length:
            refuse("There is no agreed or rolled length to change.")
        turns, called = _turns(tap), state.last(BattleEnded)
        if turns < (begun := (called or state).turn):
            refuse(f"Turn {begun} has begun. Stop early, or undo, to leave it out.", "turns")
        if turns > state.length and called and called.step == END:
            refuse(f"{called.tell(state.setup)} Let the totals decide first.", "turns")
        yield LengthSet(turns, reason=tap.reason())
        if turns > state.length and state.step == END and not called:
            steps = [step.key for step, _ in state.setup.scenario.steps.values() if step.each_turn]
            yield Resumed(steps[-1], state.turn)
