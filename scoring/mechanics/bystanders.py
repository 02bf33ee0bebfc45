"""Neutral models that wander the table, and are worth points to whoever kills them."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Correction, Events, Report, Who, command
from scoring.engine.prompts import Form, Option, Panel, button, dice_pad
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import NOBODY
from scoring.mechanics.doers import Credit, Crediting, can_act, doer, doer_field
from scoring.mechanics.monster import Monster

_MONSTER_MOVES = 5  # The least roll that may move the monster instead.


class BystanderKilled(InTurn, frozen=True, tag="bystander.killed/1"):
    name: str
    side: Side | None  # None if neither side did it.
    unit: str
    points: int

    def tell(self, setup: Setup) -> str:
        if not self.side:
            return f"A {self.name} died, by neither side's hand."
        killer = setup.title(setup.units[self.unit]) if self.unit else setup.name(self.side)
        return f"{killer} killed a {self.name}."


class NeutralsMoved(InTurn, frozen=True, tag="bystanders.moved/1"):
    dice: Dice
    who: str

    def tell(self, setup: Setup) -> str:
        return f"Move {self.who} ({self.dice})."


class Bystanders(Crediting, frozen=True, tag="bystanders"):
    title: ClassVar[str] = "Neutral bystanders"

    name: Annotated[str, setting("What one is called", "book")] = "Peasant"
    count: Annotated[int, setting("How many", "book", 1, 12)] = 6
    points: Annotated[int, setting("VP for killing one", "book", 0, 100)] = 2

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "The bystanders need a name."

    def _alive(self, state: State) -> int:
        return self.count - len(state.all(BystanderKilled))

    def _movement(self, monster: Monster) -> str:
        return (
            f"After each activation a D6 moves a {self.name} on 1–{_MONSTER_MOVES - 1}, "
            f"and the {monster.name} or a {self.name} on {_MONSTER_MOVES}–6."
        )

    def extras(self, state: State) -> Iterable[Panel]:
        if alive := self._alive(state):
            do, note = "bystanders.kill", f"+{self.points}"
            sides = (button(state.setup.name(s), do, tone=s, note=note, by=s) for s in SIDES)
            buttons = (*sides, button("Neither", do, tone="quiet", by=NOBODY))
            form = Form(
                "bystanders",
                buttons,
                "Killed by (or tap the killer's name)",
                layout="inline",
                status=" ",
            )
            yield Panel(f"{self.name}s: {alive} left", forms=(form,))
        if (monster := state.mechanic(Monster)) and state.step != END:
            pad = replace(dice_pad("neutrals", "bystanders.move", "Who moves", 1, 6), layout="fold")
            yield Panel("Who moves?", (self._movement(monster),), (pad,))

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if self._alive(state) and can_act(state, unit):
            kill = button(
                f"Kills a {self.name}", "bystanders.kill", note=f"+{self.points}", by=unit.id
            )
            yield Form(f"unit-{unit.id}-bystander", (kill,), leads=True)

    def markers(self, state: State) -> Iterable[Marker]:
        """They are all alike, so the highest numbers are the first to go."""
        for n in range(1, self.count + 1):
            dead = n > self._alive(state)
            yield replace(
                marker(f"{self.name} {n}", "pin"), spent=dead, status="Dead" if dead else ""
            )

    def briefing(self, state: State) -> Iterable[Brief]:
        if monster := state.mechanic(Monster):
            yield Brief("turn", "Neutral models", self._movement(monster))
        yield Brief(
            "scoring",
            f"{self.name}s",
            f"{self.points} VP for each of the {self.count} that you kill.",
        )

    def credited(self) -> Iterable[str]:
        return (f"{self.name} killed",)

    def credits(self, state: State) -> Iterable[Credit]:
        (what,) = self.credited()
        return (Credit(what, f.side, f.unit, f) for f in state.all(BystanderKilled) if f.side)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for fact in state.all(BystanderKilled):
            if fact.side == side:
                yield line(f"{fact.name}s", f"One killed in turn {fact.turn}", fact.points)

    def corrections(self, state: State) -> Iterable[Correction]:
        by = doer_field(state)
        yield Correction(
            f"Add a death that was missed, or take one back: {self.name}s",
            "bystanders.kill",
            (BystanderKilled,),
            (replace(by, options=(*by.options, Option(NOBODY, "Neither side"))),),
            about=("by",),
            happens="often",
        )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, BystanderKilled):
            return None
        return Report("bystanders.kill", {"by": event.unit or event.side or NOBODY})

    @command(Who.SCORER, "battle")
    def kill(self, state: State, tap: Tap) -> Events:
        if not self._alive(state):
            refuse(f"All {self.count} are dead already.", "by")
        if self._alive(state) < self._alive(tap.seen):
            refuse("Another device has just recorded a death. Tap again if this is one more.")
        if tap.get("by") == NOBODY:
            yield BystanderKilled(state.turn_played, self.name, None, "", 0)
        else:
            yield BystanderKilled(state.turn_played, self.name, *doer(state, tap), self.points)

    @command(Who.SCORER, "battle")
    def move(self, state: State, tap: Tap) -> Events:
        monster = state.mechanic(Monster) or refuse(
            "There is no monster, so nobody rolls for that."
        )
        dice, who = tap.dice(1, 6), f"a {self.name}"
        if dice.total >= _MONSTER_MOVES:
            who = f"the {monster.name} or {who}"
        yield NeutralsMoved(state.turn_played, dice, who)
