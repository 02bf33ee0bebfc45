"""The race: each side seals a speed, and the faster gets there first."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, Revealed, Secret
from scoring.engine.forces import SIDES, Side, larger
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Chip, Form, Panel, button
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.roll_offs import roll_off, roll_off_form
from scoring.mechanics.sealing import seal, sealed_values, sealing_panel, unsealed

SPEEDS = range(2, 12)
KEY = "speed"
_SEALED = "Speeds stay sealed until both are in."
_OPEN = "Each speed is shown as soon as it is named."


def losing_rolls(speed: int) -> int:
    """On how many of the 36 rolls a unit goes missing."""
    return sum(a + b <= speed for a, b in product(range(1, 7), repeat=2))


class Marched(Event, frozen=True, tag="march.compared/1"):
    red: int
    blue: int

    def speed(self, side: Side) -> int:
        return self.red if side == "red" else self.blue


class RaceWon(Event, frozen=True, tag="march.won/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} gets there first."


@cache
def _speed_pad(side: Side, sealed: tuple[str, ...]) -> Form:
    odds = {speed: losing_rolls(speed) for speed in SPEEDS}
    buttons = tuple(
        button(
            str(n),
            "march.seal",
            side=side,
            note=f"{lost}/36",
            meter=lost * 100 // 36,
            chosen=str(n) in sealed,
            speed=n,
        )
        for n, lost in odds.items()
    )
    return Form(f"speed-{side}", buttons, "Speed, and each unit's odds of going missing", (), "pad")


class March(Mechanic, frozen=True, tag="march"):
    title: ClassVar[str] = "March"

    sealed: Annotated[bool, setting("Speeds stay sealed until both are in", "house")] = True

    def objections(self, setup: Setup) -> Iterable[str]:
        for side in SIDES:
            if sum(unit.leads for unit in setup.force(side).units) != 1:
                yield f"{setup.name(side)} needs exactly one Leader on the field to lead the march."

    def steps(self) -> Iterable[Step]:
        yield Step("march", "March")

    def waiting(self, state: State) -> bool:
        return not state.last(RaceWon)

    def awaits(self, state: State) -> Iterable[Side]:
        return unsealed(state, KEY)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = "Each side names a speed from 2 to 11. The faster is first, and a die settles a tie."
        yield Brief("setup", self.title, rule)
        if self.sealed:
            yield Brief("setup", "Speeds", "They stay sealed until both are in.", house=True)

    def prompt(self, state: State) -> Iterable[Panel]:
        if marched := state.last(Marched):
            rule = f"Both march at {marched.red}, so a die settles who gets there first."
            yield Panel(
                "A dead heat",
                (rule,),
                (roll_off_form("march.tie", "Who won the roll?", state.setup),),
            )
            return
        yield sealing_panel(
            "How fast will you march?",
            ("Each side names a speed from 2 to 11. The faster arrives first, and loses more.",),
            unsealed(state, KEY),
            button("Reveal both speeds", "march.reveal", tone="main"),
            (_SEALED if self.sealed else _OPEN,),
            setup=state.setup,
        )

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step == "march" and (side, KEY) not in state.shown:
            title = "Change your march speed" if KEY in secrets else "Seal your march speed"
            rule = "A unit goes missing if its 2D6 is equal to your speed or below it."
            yield Panel(title, (rule,), (_speed_pad(side, sealed_values(secrets, KEY)),), side=side)

    def chips(self, state: State) -> Iterable[Chip]:
        if not state.turn and (marched := state.last(Marched)):
            yield Chip("Speeds", state.setup.both(marched.red, marched.blue))

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        if (marched := state.last(Marched)) and (race := state.last(RaceWon)):
            yield "March speed", str(marched.speed(side))
            yield "The race", "Arrived first" if race.side == side else "Arrived second"

    def report(self, state: State) -> Iterable[Panel]:
        if (marched := state.last(Marched)) and (race := state.last(RaceWon)):
            red, blue = state.setup.names.values()
            speeds = f"{red} marched at {marched.red} and {blue} at {marched.blue}."
            yield Panel("The march", (f"{speeds} {state.setup.name(race.side)} got there first.",))

    @command(Who.PRIVATE, ("march",))
    def seal(self, state: State, tap: Tap) -> Events:
        speed = str(tap.number("speed", "A march speed", SPEEDS[0], SPEEDS[-1]))
        secret = Secret("march speed", (speed,), speed)
        yield seal(state, tap.side(), KEY, secret)
        if not self.sealed:
            yield Revealed(tap.side(), KEY, secret)

    @command(Who.SCORER, ("march",))
    def reveal(self, state: State, tap: Tap) -> Events:
        if waiting := unsealed(state, KEY):
            refuse(f"{state.setup.name(waiting[0])} has not sealed a speed yet.")
        if state.last(Marched):
            refuse("The speeds are known. Settle the tie with a die.")
        yield from (Revealed(side, KEY, tap.vault[side, KEY]) for side in SIDES)
        red, blue = (int(tap.vault[side, KEY].values[0]) for side in SIDES)
        yield Marched(red, blue)
        if faster := larger(red, blue):
            yield RaceWon(faster)

    @command(Who.SCORER, ("march",))
    def tie(self, state: State, tap: Tap) -> Events:
        if not state.last(Marched):
            refuse("Reveal the speeds first.")
        yield (rolled := roll_off(state, tap, "race", "for the race"))
        yield RaceWon(rolled.winner)
