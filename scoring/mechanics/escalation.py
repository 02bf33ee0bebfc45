"""A track that escalates: each explosion is likelier than the last to wake what ends the game."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice, roll
from scoring.engine.ending import BattleEnded, Resumed, call
from scoring.engine.events import Also, Event, InTurn
from scoring.engine.forces import SIDES, System, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import on_table
from scoring.engine.prompts import (
    ROLL_FOR_ME,
    Chip,
    Field,
    Form,
    Panel,
    button,
    dice_pad,
    unit_options,
)
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import ALL_LOST, Casualties, FateRecorded, fallen
from scoring.mechanics.doers import numbered

NEVER, ALWAYS = 0, 1
_TRACK = re.compile(r"[0-6]([ ,]+[0-6]){0,11}")


class Exploded(InTurn, frozen=True, tag="escalation.exploded/1"):
    pile: int
    name: str
    sleeper: str
    wakes: bool
    dice: Dice | None = None
    unrolled: bool = False  # A correction moved it along the track, to where it needs a roll.

    def tell(self, setup: Setup) -> str:
        if self.unrolled:
            return f"{self.name} exploded. Roll for the {self.sleeper}, and correct this entry."
        if not self.dice:
            return f"{self.name} exploded."
        stirred = "stirs" if self.wakes else "sleeps on"
        return f"{self.name} exploded, and the {self.sleeper} {stirred} ({self.dice})."


class GroundShook(InTurn, frozen=True, tag="escalation.shook/1"):
    """Each model that it puts Down follows as an act of its own."""

    dice: tuple[tuple[str, int], ...] = ()  # By unit id, where the app rolled them.

    def tell(self, setup: Setup) -> str:
        rolls = ", ".join(f"{setup.units[id].name} {face}" for id, face in self.dice)
        return f"The ground shook (the app's D6: {rolls})." if rolls else "The ground shook."


class Spawned(InTurn, frozen=True, tag="escalation.spawned/1"):
    pile: int
    what: str
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"{self.what} appear: {self.dice}."


def opened(state: State) -> list[Exploded]:
    """The explosions that were rolled for, and woke nothing. Each leaves a pit."""
    return [fact for fact in state.all(Exploded) if fact.dice and not fact.wakes]


def _standing(state: State) -> list[Unit]:
    return [
        unit for side in SIDES for unit in on_table(state)[side] if unit.id not in fallen(state)
    ]


def _shaking(state: State) -> bool:
    """Whether an explosion of this turn that needed no roll has yet to be felt."""
    turn = state.turn_played
    blasts = sum(
        f.turn == turn and not (f.dice or f.wakes or f.unrolled) for f in state.all(Exploded)
    )
    return blasts > sum(fact.turn == turn for fact in state.all(GroundShook))


def _unspawned(state: State) -> list[Exploded]:
    spawned = {fact.pile for fact in state.all(Spawned)}
    return [fact for fact in opened(state) if fact.pile not in spawned]


class Escalation(Mechanic, frozen=True, tag="escalation"):
    title: ClassVar[str] = "An escalating danger"
    system: ClassVar[System] = "warband"

    sleeper: Annotated[str, setting("What may wake, and draw the game", "book")] = "Beast"
    item: Annotated[str, setting("What explodes", "book")] = "Shell pile"
    track: Annotated[
        str, setting("The D6 that wakes it, for each explosion (0 never, 1 always)", "book")
    ] = "0, 4, 3, 1"
    tremor: Annotated[
        bool, setting("One that cannot wake it puts each standing model Down on a 6", "book")
    ] = True
    spawn: Annotated[str, setting("If it sleeps through a roll, D3 of these appear", "book")] = (
        "Hell Ticks"
    )

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.sleeper or not self.item:
            yield "What may wake, and what explodes, need names."
        if not _TRACK.fullmatch(self.track):
            yield "Give up to 12 rolls that wake it, each from 0 to 6, such as 0, 4, 3, 1."

    @property
    def _targets(self) -> list[int]:
        return [int(digit) for digit in re.findall(r"\d", self.track)]

    def _intact(self, state: State) -> list[int]:
        gone = {fact.pile for fact in state.all(Exploded)}
        return [n for n in range(1, len(self._targets) + 1) if n not in gone]

    def _next(self, state: State) -> int:
        return self._targets[len(state.all(Exploded))]

    def _effect(self, target: int) -> str:
        if target == NEVER:
            return "puts each standing model Down on a 6" if self.tremor else "does nothing more"
        return f"wakes the {self.sleeper}" + ("" if target == ALWAYS else f" on {target}+")

    def _explosion(self, state: State, pile: int) -> Form:
        key, name, do = f"pile-{pile}", f"{self.item} {pile}", "escalation.explode"
        if self._next(state) > ALWAYS:
            return replace(
                dice_pad(key, do, f"{name} explodes", 1, 6, pile=str(pile)), layout="fold"
            )
        return Form(key, (button("It explodes", do, pile=pile),), name, layout="fold")

    def extras(self, state: State) -> Iterable[Panel]:
        if state.last(BattleEnded):
            return
        if self.tremor and _shaking(state) and (standing := _standing(state)):
            sixes = Field("units", "Who rolled a 6?", "checks", unit_options(state.setup, standing))
            app = button("Roll for me", "escalation.shake", tone="quiet", roll=ROLL_FOR_ME)
            ticked = (button("Put them Down", "escalation.shake"),)
            forms = (
                Form("tremor", (app,)),
                Form("sixes", ticked, "Or say who fell", (sixes,), "fold"),
            )
            yield Panel("The ground shakes", ("Each standing model goes Down on a 6.",), forms)
        for fact in _unspawned(state) if self.spawn else ():
            pad = dice_pad(
                f"spawn-{fact.pile}", "escalation.rise", "How many", 1, 3, pile=str(fact.pile)
            )
            yield Panel(f"{self.spawn} at {fact.name}", forms=(pad,))
        if piles := self._intact(state):
            rule = f"The next explosion {self._effect(self._next(state))}."
            yield Panel(f"{self.item}s", (rule,), tuple(self._explosion(state, n) for n in piles))

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn and state.step != END and self._intact(state):
            count = len(state.all(Exploded)) + 1
            yield Chip(f"Explosion {count}", self._effect(self._next(state)))

    def markers(self, state: State) -> Iterable[Marker]:
        pits, intact = {fact.pile for fact in opened(state)}, self._intact(state)
        for n in range(1, len(self._targets) + 1):
            status = "" if n in intact else "Now a pit" if n in pits else "Exploded"
            pile = marker(f"{self.item} {n}", "pit" if n in pits else "mine")
            yield replace(pile, spent=n not in intact and n not in pits, status=status)

    def briefing(self, state: State) -> Iterable[Brief]:
        steps = (f"Explosion {n} {self._effect(t)}." for n, t in enumerate(self._targets, 1))
        appear = f", and D3 {self.spawn} appear" if self.spawn else ""
        rule = f"{' '.join(steps)} If it sleeps through a roll, that one becomes a pit{appear}."
        yield Brief("turn", f"{self.item}s", rule)
        rule = "If it wakes, every model on the table is Out of Action, and the game is drawn."
        yield Brief("ending", f"The {self.sleeper}", rule)

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if isinstance(event, Resumed) and any(fact.wakes for fact in state.all(Exploded)):
            refuse(f"The {self.sleeper} is awake. Undo or correct the explosion to play on.")
        return ()

    def corrections(self, state: State) -> Iterable[Correction]:
        which = numbered("pile", self.item, len(self._targets))
        fields = which, Field("roll", "D6", "number", low=1, high=6, blank="If one was needed")
        label = "Correct an explosion"
        yield Correction(label, "escalation.explode", (Exploded,), fields, ("pile",), "once")
        if state.all(Spawned):
            yield Correction(
                f"Correct a roll for {self.spawn}",
                "escalation.rise",
                (Spawned,),
                (which, Field("roll", "D3", "number", low=1, high=3)),
                about=("pile",),
                happens="once",
                removable=False,
                name="reroll",
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, Exploded | Spawned):
            return None
        do = "escalation.explode" if isinstance(event, Exploded) else "escalation.rise"
        rolled = str(event.dice.total) if event.dice else ""
        return Report(do, {"pile": str(event.pile), "roll": rolled}, event.dice)

    def undermined(self, event: Event, was: State, now: State) -> bool:
        return isinstance(event, GroundShook) and not _shaking(now)

    @command(Who.SCORER, "battle")
    def explode(self, state: State, tap: Tap) -> Events:
        pile = tap.number("pile", "A marker", 1, len(self._targets))
        name = f"{self.item} {pile}"
        if pile not in self._intact(state):
            refuse(f"{name} has exploded already.", "pile")
        if len(state.all(Exploded)) > len(tap.seen.all(Exploded)):
            refuse("Another device has just recorded an explosion. Tap again if this is one more.")
        target = self._next(state)
        if target > ALWAYS and tap.retold and not (tap.corrects or tap.rolled):
            yield Exploded(state.turn_played, pile, name, self.sleeper, wakes=False, unrolled=True)
            return
        dice = tap.dice(1, 6) if target > ALWAYS else None
        wakes = dice.total >= target if dice else target == ALWAYS
        yield Exploded(state.turn_played, pile, name, self.sleeper, wakes, dice)
        if wakes:
            words = "Every model on the table is Out of Action, and the game is drawn."
            yield call(state, ALL_LOST, None, words=f"The {self.sleeper} wakes. {words}")

    @command(Who.SCORER, "battle")
    def shake(self, state: State, tap: Tap) -> Events:
        if not (self.tremor and _shaking(state)):
            refuse("No explosion is waiting for that roll.")
        standing, dice = _standing(state), {}
        if tap.get("roll") == ROLL_FOR_ME:
            dice = {unit.id: roll(tap.random, 1, 6).total for unit in standing}
            down = [unit for unit in standing if dice[unit.id] == 6]
        else:
            down = tap.units("units", standing, "Tick only models that are standing.")
        yield GroundShook(state.turn_played, tuple(dice.items()))
        for unit in down:
            yield from (Also(), FateRecorded(state.turn_played, unit.id, "down"))

    @command(Who.SCORER, "battle")
    def rise(self, state: State, tap: Tap) -> Events:
        pile = tap.number("pile", "A marker", 1, len(self._targets))
        if not self.spawn or pile not in {fact.pile for fact in _unspawned(state)}:
            refuse(f"Nothing is waiting to appear at {self.item} {pile}.", "pile")
        yield Spawned(state.turn_played, pile, self.spawn, tap.dice(1, 3))
