"""How many turns the battle lasts: fixed, agreed at the table, or rolled."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, LengthSet
from scoring.engine.mechanic import (
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Field, Form, Option, Panel, button, dice_pad
from scoring.engine.settings import Setting, setting
from scoring.engine.state import Started, State
from scoring.engine.taps import Tap
from scoring.engine.words import counted

MOST_TURNS = 12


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

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = "Agree on it, or roll a D6: 1–2 is four turns, 3–4 five, and 5–6 six."
        if turns := state.length or self.turns:
            rule = f"{counted(turns, 'turn')}."
        yield Brief("ending", self.title, rule)

    def prompt(self, state: State) -> Iterable[Panel]:
        agreed = tuple(button(str(n), "length.agree", turns=n) for n in range(1, MOST_TURNS + 1))
        forms = (
            dice_pad("length", "length.roll", "Roll for it", 1, 6),
            Form("agreed", agreed, "Or agree on a number of turns", layout="fold"),
        )
        rule = "On a D6, 1–2 is four turns, 3–4 is five and 5–6 is six."
        yield Panel("How long is the battle?", (rule,), forms)

    def as_played(self, state: State, item: Setting) -> Setting | None:
        if item.key != "length.turns":
            return item
        return replace(item, value=str(state.length or "to be agreed or rolled"))

    def corrections(self, state: State) -> Iterable[Correction]:
        if state.length and not self.turns:
            options = (Option(str(n), counted(n, "turn")) for n in range(1, MOST_TURNS + 1))
            yield Correction(
                "Change the number of turns",
                "length.agree",
                (LengthSet,),
                (Field("turns", "The battle lasts", "select", tuple(options)),),
                happens="once",
                first_turn=0,
                removable=False,
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, LengthSet):
            return None
        do = "length.roll" if event.dice else "length.agree"
        return Report(do, {"turns": str(event.turns)}, event.dice)

    @command(Who.SCORER, ("length",))
    def roll(self, state: State, tap: Tap) -> Events:
        dice = tap.dice(1, 6)
        yield LengthSet(3 + (dice.total + 1) // 2, dice)

    @command(Who.SCORER, ("length",))
    def agree(self, state: State, tap: Tap) -> Events:
        yield LengthSet(tap.number("turns", "The number of turns", 1, MOST_TURNS))
