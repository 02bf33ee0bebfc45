"""Reserves: a few models start, and a D3 more come on for each side every turn."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System, Unit
from scoring.engine.mechanic import (
    Absence,
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.presence import (
    taking_part,
)
from scoring.engine.prompts import Button, Chip, Field, Form, Panel, button, dice_pad, unit_options
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted
from scoring.mechanics.casualties import FateRecorded
from scoring.mechanics.deeds_done import done
from scoring.mechanics.doers import Crediting, model_field
from scoring.mechanics.leaving import left
from scoring.mechanics.reserves import IN_RESERVE, CameOn, HeldBack, held_back, in_reserve
from scoring.mechanics.roles import Roles, playing


class VanguardRolled(Event, frozen=True, tag="waves.vanguard/1"):
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"The attacker starts with {counted(self.dice.total, 'more model')} ({self.dice})."


class WaveRolled(InTurn, frozen=True, tag="waves.rolled/1"):
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"Each side brings on up to {counted(self.dice.total, 'reserve')} ({self.dice})."


def _allowed(state: State, side: Side) -> int:
    """The most of a side's models that can have come on so far."""
    whole, waves = len(taking_part(state)[side]), state.mechanic(Waves)
    if not waves:
        return whole
    vanguard = state.last(VanguardRolled) if side in playing(state, "attacker") else None
    start = waves.start + (vanguard.dice.total if vanguard else 0)
    return min(whole, start + sum(fact.dice.total for fact in state.all(WaveRolled)))


def fielded(state: State, side: Side) -> int:
    """How many of a side's models have come on. It is the most allowed, unless they were noted."""
    if held_back(state, side):
        return sum(unit.id not in in_reserve(state) for unit in taking_part(state)[side])
    return _allowed(state, side)


@derived
def _fought(state: State) -> set[str]:
    """The ids of the models that are known to have been on the table."""
    crediting = (m for m in state.setup.scenario.mechanics if isinstance(m, Crediting))
    return {
        *left(state),
        *(id for fall in state.all(FateRecorded) for id in (fall.unit, fall.by)),
        *(deed.unit for deed in done(state).values() if deed.unit),
        *(credit.unit for mechanic in crediting for credit in mechanic.credits(state)),
    }


def _noting(state: State, side: Side) -> Form:
    units, allowed = taking_part(state)[side], _allowed(state, side)
    if held_back(state, side):
        on = [unit.id for unit in units if unit.id not in in_reserve(state)]
    else:
        on = [unit.id for unit in units if unit.id in _fought(state)]
    options = unit_options(state.setup, units)
    field = Field("units", f"Tick up to {allowed}", "checks", options, 0, allowed, ticked=tuple(on))
    label = f"Note which of {state.setup.name(side)}'s models have come on"
    return Form(f"on-{side}", (button("Save", "waves.note", side=side),), label, (field,), "fold")


def _may_come_on(state: State, unit: Unit) -> bool:
    return unit.id in in_reserve(state) and fielded(state, unit.side) < _allowed(state, unit.side)


class Waves(Mechanic, frozen=True, tag="waves"):
    title: ClassVar[str] = "Waves of reserves"
    system: ClassVar[System] = "warband"

    start: Annotated[int, setting("Models that start, for each side", "book", 1, 50)] = 6
    vanguard: Annotated[bool, setting("The attacker starts with D3 more", "book")] = False
    waits: Annotated[bool, setting("A reported wipe-out waits for the reserves", "book")] = False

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
        short = any(fielded(state, side) < len(taking_part(state)[side]) for side in SIDES)
        if short and state.turn and state.step != END:
            behind = (
                f"{state.setup.name(s)} {len(taking_part(state)[s]) - fielded(state, s)}"
                for s in SIDES
            )
            yield Chip("In reserve", ", ".join(behind))

    def extras(self, state: State) -> Iterable[Panel]:
        short = (s for s in SIDES if fielded(state, s) < len(taking_part(state)[s]))
        if forms := tuple(_noting(state, side) for side in short):
            rule = (
                "Optional, but for a wipe-out in the last turn. A model that never came on gains "
                "no experience."
            )
            yield Panel("Reserves", (rule,), forms)

    def unit_buttons(self, state: State, unit: Unit) -> Iterable[Button]:
        if _may_come_on(state, unit):
            yield button("Comes on", "waves.bring", unit=unit.id)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if buttons := tuple(self.unit_buttons(state, unit)):
            yield Form(f"unit-{unit.id}-reserve", buttons)

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return ((id, IN_RESERVE) for id in in_reserve(state))

    def spares(self, state: State, side: Side) -> str:
        noted = held_back(state, side)
        if not (self.waits or noted) or fielded(state, side) == len(taking_part(state)[side]):
            return ""
        name = state.setup.name(side)
        if state.step != END and (
            state.before_play or state.turn < state.length or state.may_go_on
        ):
            return f"{name} has reserves to come, and a wipe-out is judged after they arrive."
        return "" if noted else f"First note which of {name}'s models came on, under Reserves."

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "absent") for id in in_reserve(state))

    def corrections(self, state: State) -> Iterable[Correction]:
        yield Correction(
            "Correct a roll for reserves",
            "waves.roll",
            (WaveRolled,),
            (Field("roll", "D3", "number", low=1, high=3),),
            removable=False,
            name="reroll",
        )
        if state.all(HeldBack):
            fields = (model_field(state, "unit", "Who"),)
            yield Correction(
                "Correct who came on", "waves.bring", (CameOn,), fields, ("unit",), "once"
            )

    def reported(self, event: Event) -> Report | None:
        match event:
            case WaveRolled(dice=dice):
                return Report("waves.roll", {"roll": str(dice.total)}, dice)
            case HeldBack(side=side, units=units):
                return Report("waves.note", {"side": side, "held": " ".join(units)})
            case CameOn(units=(unit,)):
                return Report("waves.bring", {"unit": unit})
        return None

    @command(Who.SCORER, "battle")
    def note(self, state: State, tap: Tap) -> Events:
        side, setup = tap.side(), state.setup
        units, allowed = taking_part(state)[side], _allowed(state, side)
        if tap.retold:
            on = [unit for unit in units if unit.id not in tap.ticked("held")]
        else:
            on = tap.units("units", units, f"Tick only {setup.name(side)}'s models.")
        if not 0 < len(on) <= allowed:
            refuse(f"Tick those that have come on: from 1 to {allowed} so far.", "units")
        if in_reserve(state) != in_reserve(tap.seen):
            refuse("Another device has just changed the reserves. Look, and save again.")
        held = [unit for unit in units if unit not in on]
        if fought := next((unit for unit in held if unit.id in _fought(state)), None):
            refuse(f"{setup.title(fought)} has been in the fight, so tick it too.", "units")
        yield HeldBack(side, tuple(unit.id for unit in held))

    @command(Who.SCORER, "battle")
    def bring(self, state: State, tap: Tap) -> Events:
        unit = tap.unit()
        if unit.id not in in_reserve(state):
            refuse(f"{state.setup.title(unit)} is not in reserve.", "unit")
        if not _may_come_on(state, unit):
            allowed = counted(_allowed(state, unit.side), "model")
            refuse(f"Only {allowed} may have come on so far. Wait for the next wave.", "unit")
        yield CameOn(state.turn_played, unit.side, (unit.id,))

    @command(Who.SCORER, ("vanguard",))
    def lead(self, state: State, tap: Tap) -> Events:
        yield VanguardRolled(tap.dice(1, 3))

    @command(Who.SCORER, ("wave",))
    def roll(self, state: State, tap: Tap) -> Events:
        if not self.waiting(state):
            refuse(f"Turn {state.turn}'s reserves have been rolled for.", "turn")
        yield WaveRolled(state.turn, tap.dice(1, 3))
