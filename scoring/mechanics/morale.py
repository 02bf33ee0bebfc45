"""Morale: a warband that has lost half its models checks at the end of each turn."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.ending import BattleEnded, call
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System
from scoring.engine.mechanic import (
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.presence import (
    on_table,
    taking_part,
)
from scoring.engine.prompts import (
    Button,
    Chip,
    Field,
    Form,
    Option,
    Panel,
    button,
    dice_pad,
    side_options,
)
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because, counted
from scoring.mechanics.casualties import Casualties, fallen, losses
from scoring.mechanics.turns import Turns

_OUTCOMES = {
    "passed": "passed the Morale check",
    "recovered": "passed the Morale check, and is no longer Shaken",
    "shaken": "failed the Morale check, and is Shaken",
    "broken": "failed the Morale check while Shaken",
}


class MoraleChecked(InTurn, frozen=True, tag="morale.checked/1"):
    side: Side
    outcome: str
    dice: Dice | None = None
    reason: str = ""

    def tell(self, setup: Setup) -> str:
        dice = f" ({self.dice})" if self.dice else ""
        return f"{setup.name(self.side)} {_OUTCOMES[self.outcome]}{dice}.{because(self.reason)}"


def _latest(state: State, side: Side) -> MoraleChecked | None:
    return next((f for f in reversed(state.all(MoraleChecked)) if f.side == side), None)


def _shaken(state: State, side: Side) -> bool:
    check = _latest(state, side)
    return check is not None and check.outcome in ("shaken", "broken")


def _turn(state: State) -> int:
    """The turn whose end a check made now belongs to: the last one, until play begins again."""
    return state.turn - 1 if state.before_play else state.turn


def _checked(state: State, side: Side) -> bool:
    check = _latest(state, side)
    return check is not None and check.turn == _turn(state)


def _can_check(state: State) -> bool:
    return state.step != END and _turn(state) > 0


def _losses_to_spare(state: State, side: Side) -> int:
    """How many more make half the force, rounded up."""
    return (len(taking_part(state)[side]) + 1) // 2 - losses(state, side)


def _due(state: State, side: Side) -> bool:
    half = _losses_to_spare(state, side) <= 0
    return (half or _shaken(state, side)) and not _checked(state, side)


def _may_flee(state: State, side: Side) -> bool:
    return _can_check(state) and _checked(state, side) and _shaken(state, side)


def _flee(state: State, side: Side) -> Button:
    return button(f"{state.setup.name(side)} flees", "morale.flee", side=side, tone=side)


def _flight(state: State, side: Side) -> BattleEnded:
    """It belongs to the check's turn, which then scores no Objectives."""
    return call(state, "fled", side, belated=state.before_play)


def _led(state: State, side: Side) -> bool:
    return any(unit.leads and unit.id not in fallen(state) for unit in on_table(state)[side])


def _pad(state: State, side: Side, do: str) -> Form:
    label = f"{state.setup.name(side)}'s roll"
    if _led(state, side):
        label += ", the best two of three"
    return dice_pad(f"morale-{side}", do, label, 2, 6, side)


class Morale(Mechanic, frozen=True, tag="morale"):
    title: ClassVar[str] = "Morale"
    system: ClassVar[System] = "warband"

    target: Annotated[int, setting("A check passes on at least", "book", 2, 12)] = 7

    def needs(self) -> Iterable[type[Mechanic]]:
        return Casualties, Turns

    def problems(self, scenario: Scenario) -> Iterable[str]:
        casualties = scenario.mechanic(Casualties)
        if casualties and not (casualties.sudden_death and casualties.flight):
            yield "Morale needs a side that flees to lose at once. Switch that on under Casualties."

    def steps(self) -> Iterable[Step]:
        yield Step("morale", "Morale", each_turn=True, returns=True)

    def waiting(self, state: State) -> bool:
        return any(_due(state, side) for side in SIDES)

    def awaits(self, state: State) -> Iterable[Side]:
        return [side for side in SIDES if _due(state, side)]

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = (
            "With half a force Down or Out of Action, check at the turn's end: "
            f"{self.target} or more on 2D6, with an extra die while the Leader stands. "
            "A failure is Shaken, or flees. A Shaken side that fails flees."
        )
        yield Brief("turn", self.title, rule)

    def prompt(self, state: State) -> Iterable[Panel]:
        for side in self.awaits(state):
            if _shaken(state, side):
                why, failure = "The warband is Shaken", "it flees"
            else:
                why = f"{losses(state, side)} of {len(taking_part(state)[side])} are Down or Out"
                failure = "it is Shaken, or may flee"
            rule = f"{why}. It passes on {self.target} or more; on a failure {failure}."
            yield Panel(
                f"{state.setup.name(side)} checks Morale",
                (rule,),
                (_pad(state, side, "morale.check"),),
                side=side,
            )

    def extras(self, state: State) -> Iterable[Panel]:
        """Players who track only their Elites must be able to record a check unprompted."""
        if not _can_check(state):
            return
        forms = []
        for side in SIDES:
            if _may_flee(state, side):
                form = Form(
                    f"flee-{side}",
                    (_flee(state, side),),
                    "The warband may flee instead",
                    layout="inline",
                )
                yield Panel(f"{state.setup.name(side)} is Shaken", (), (form,), side=side)
            elif not _checked(state, side) and (state.step != "morale" or not _due(state, side)):
                pad = _pad(state, side, "morale.record")
                forms.append(replace(pad, label=f"Record a check: {pad.label}", layout="fold"))
        if forms:
            due = [] if state.step == "morale" else self.awaits(state)
            rules = tuple(
                f"{state.setup.name(side)} has a check to make at the turn's end." for side in due
            )
            yield Panel("Morale", rules, tuple(forms))

    def endings(self, state: State) -> Iterable[Button]:
        return [_flee(state, side) for side in SIDES if _may_flee(state, side)]

    def force_notes(self, state: State, side: Side) -> Iterable[str]:
        if not state.turn or state.step == END or state.over:
            return
        if _shaken(state, side):
            yield "Shaken: must check Morale again"
        elif (more := _losses_to_spare(state, side)) > 0:
            yield f"Morale check after {counted(more, 'more loss', 'more losses')}"
        else:
            yield "Half lost: checks Morale each turn"

    def chips(self, state: State) -> Iterable[Chip]:
        shaken = [side for side in SIDES if _shaken(state, side) and state.step != END]
        return [Chip("Shaken", state.setup.name(side), side) for side in shaken]

    def corrections(self, state: State) -> Iterable[Correction]:
        options = (
            Option("passed", "Passed"),
            Option("failed", "Failed"),
        )
        fields = (
            Field("side", "Side", "radio", side_options(state.setup)),
            Field("outcome", "It really", "radio", options),
        )
        label = "Correct a Morale check"
        yield Correction(label, "morale.record", (MoraleChecked,), fields, about=("side",))

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, MoraleChecked):
            return None
        outcome = "failed" if event.outcome in ("shaken", "broken") else "passed"
        return Report("morale.record", {"side": event.side, "outcome": outcome}, event.dice)

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """A check goes if it is no longer due, and a flight if its check was not failed."""
        if isinstance(event, MoraleChecked):
            return _due(was, event.side) and not _due(now, event.side)
        if isinstance(event, BattleEnded) and event.how == "fled" and event.loser:
            return _may_flee(was, event.loser) and not _may_flee(now, event.loser)
        return False

    @command(Who.OWNER, ("morale",))
    def check(self, state: State, tap: Tap) -> Events:
        if not _due(state, tap.side()):
            refuse(f"{state.setup.name(tap.side())} has no Morale check to make.")
        return self.record(state, tap)

    @command(Who.SCORER, "battle")
    def record(self, state: State, tap: Tap) -> Events:
        side = tap.side()
        if not _can_check(state) or _checked(state, side):
            refuse(f"{state.setup.name(side)} has no Morale check left to make in this turn.")
        dice, turn = None, _turn(state)
        if tap.retold and not tap.rolled:
            passed = tap.get("outcome") == "passed"
        else:
            dice = tap.dice(2, 6, extra=1 if _led(state, side) else 0)
            passed = dice.total >= self.target
        if not _shaken(state, side):
            yield MoraleChecked(turn, side, "passed" if passed else "shaken", dice)
        elif passed:
            yield MoraleChecked(turn, side, "recovered", dice)
        else:
            yield MoraleChecked(turn, side, "broken", dice)
            yield _flight(state, side)

    @command(Who.SCORER, "battle")
    def flee(self, state: State, tap: Tap) -> Events:
        if not _may_flee(state, tap.side()):
            refuse(f"{state.setup.name(tap.side())} has not just failed a Morale check.")
        yield _flight(state, tap.side())
