"""Reserves: a few models start, and a D3 more come on for each side every turn."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.presence import (
    taking_part,
)
from scoring.engine.prompts import Chip, Panel, dice_pad
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap
from scoring.engine.words import counted
from scoring.mechanics.roles import Roles, playing


class VanguardRolled(Event, frozen=True, tag="waves.vanguard/1"):
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"The attacker starts with {counted(self.dice.total, 'more model')} ({self.dice})."


class WaveRolled(InTurn, frozen=True, tag="waves.rolled/1"):
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"Each side brings on up to {counted(self.dice.total, 'reserve')} ({self.dice})."


def fielded(state: State, side: Side) -> int:
    """How many of a side's models have come on so far."""
    whole, waves = len(taking_part(state)[side]), state.mechanic(Waves)
    if not waves:
        return whole
    vanguard = state.last(VanguardRolled) if side in playing(state, "attacker") else None
    start = waves.start + (vanguard.dice.total if vanguard else 0)
    return min(whole, start + sum(fact.dice.total for fact in state.all(WaveRolled)))


class Waves(Mechanic, frozen=True, tag="waves"):
    title: ClassVar[str] = "Waves of reserves"
    system: ClassVar[System] = "warband"

    start: Annotated[int, setting("Models that start, for each side", "book", 1, 50)] = 6
    vanguard: Annotated[bool, setting("The attacker starts with D3 more", "book")] = False

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Roles,) if self.vanguard else ()

    def steps(self) -> Iterable[Step]:
        if self.vanguard:
            yield Step("vanguard", "Vanguard")
        yield Step("wave", "Reserves", each_turn=True)

    def waiting(self, state: State) -> bool:
        if state.step == "vanguard":
            return not state.last(VanguardRolled)
        return not any(fact.turn == state.turn for fact in state.all(WaveRolled))

    def briefing(self, state: State) -> Iterable[Brief]:
        more = ", and the attacker with D3 more" if self.vanguard else ""
        yield Brief("setup", "Reserves", f"Each side starts with {self.start} models{more}.")
        yield Brief("turn", "Waves", "Roll one D3. Both sides bring on that many reserves.")

    def prompt(self, state: State) -> Iterable[Panel]:
        if state.step == "vanguard":
            rule = f"{self.start} defenders start, and {self.start} + D3 attackers."
            pad = dice_pad("vanguard", "waves.lead", "Extra attackers", 1, 3)
            yield Panel("Who starts on the field?", (rule,), (pad,))
        else:
            rules = (
                "The roll-off's winner rolls one D3, and both sides bring on that many reserves.",
                "A wipe-out is judged only after they arrive.",
            )
            yield Panel("Reserves", rules, (dice_pad("wave", "waves.roll", "This wave", 1, 3),))

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn and state.step != END:
            left = (
                f"{state.setup.name(s)} {len(taking_part(state)[s]) - fielded(state, s)}"
                for s in SIDES
            )
            yield Chip("In reserve", ", ".join(left))

    @command(Who.SCORER, ("vanguard",))
    def lead(self, state: State, tap: Tap) -> Events:
        yield VanguardRolled(tap.dice(1, 3))

    @command(Who.SCORER, ("wave",))
    def roll(self, state: State, tap: Tap) -> Events:
        yield WaveRolled(state.turn, tap.dice(1, 3))
