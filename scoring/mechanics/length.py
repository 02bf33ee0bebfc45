"""How many turns the battle lasts: fixed, agreed at the table, or rolled."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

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
# For each chart, the turns that a roll of 1 to 6 gives, and the same in words.
_CHARTS = {
    "usual": ((4, 4, 5, 5, 6, 6), "1–2 is four turns, 3–4 is five and 5–6 is six"),
    "long": ((5, 5, 5, 6, 6, 6), "1–3 is five turns and 4–6 is six"),
}
_CHOICES = {chart: words for chart, (_, words) in _CHARTS.items()}


class Length(Mechanic, frozen=True, tag="length"):
    title: ClassVar[str] = "Length"

    turns: Annotated[
        int, setting("Turns (0 to agree or roll at the table)", "text", 0, MOST_TURNS)
    ] = 0
    chart: Annotated[
        Literal["usual", "long"], setting("On the D6 for its length", "text", choices=_CHOICES)
    ] = "usual"
    borrowed: Annotated[
        bool, setting("Label that roll as a house value, where the book gives none", "book")
    ] = False

    def uses(self, name: str) -> bool:
        return name == "turns" or not self.turns

    def steps(self) -> Iterable[Step]:
        return () if self.turns else (Step("length", "Length"),)

    def waiting(self, state: State) -> bool:
        return not state.length

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        return (LengthSet(self.turns),) if self.turns and isinstance(event, Started) else ()

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"Agree on it, or roll a D6: {_CHOICES[self.chart]}."
        if turns := state.length or self.turns:
            rule = f"{counted(turns, 'turn')}."
        yield Brief("ending", self.title, rule, house=self.borrowed and not turns)

    def prompt(self, state: State) -> Iterable[Panel]:
        agreed = tuple(button(str(n), "length.agree", turns=n) for n in range(1, MOST_TURNS + 1))
        forms = (
            dice_pad("length", "length.roll", "Roll for it", 1, 6),
            Form("agreed", agreed, "Or agree on a number of turns", layout="fold"),
        )
        title, rules = "How long is the battle?", (f"On a D6, {_CHOICES[self.chart]}.",)
        yield (
            Panel(title, forms=forms, house=rules) if self.borrowed else Panel(title, rules, forms)
        )

    def as_played(self, state: State, item: Setting) -> Setting | None:
        if item.key == "length.borrowed" or (item.key == "length.chart" and state.length):
            return None
        if item.key == "length.chart" and self.borrowed:
            return replace(item, standing="house")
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
        turns, _ = _CHARTS[self.chart]
        yield LengthSet(turns[dice.total - 1], dice)

    @command(Who.SCORER, ("length",))
    def agree(self, state: State, tap: Tap) -> Events:
        yield LengthSet(tap.number("turns", "The number of turns", 1, MOST_TURNS))
