"""The attacker wins at once by taking enough regiments off the far edge of the table."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded, Resumed
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System, Unit, enemy
from scoring.engine.maps import Area, Map
from scoring.engine.mechanic import (
    Absence,
    Correction,
    Events,
    Mechanic,
    Report,
    Verdict,
    Who,
    command,
)
from scoring.engine.presence import taking_part
from scoring.engine.prompts import (
    Chip,
    Field,
    Form,
    Item,
    Listing,
    Option,
    Panel,
    button,
    unit_options,
)
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted
from scoring.mechanics.army_zones import first_zone
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.deployment import Deployment
from scoring.mechanics.leaving import can_leave, departures, leave
from scoring.mechanics.roles import Roles, playing

BROKEN = "broken_through"  # How the battle ended.
_DRAWN = 3  # How far into the table the map shades the far edge.


class ReachedTheFarEdge(InTurn, frozen=True, tag="breakthrough.reached/1"):
    """A `LeftTheTable` follows it, and tells the log."""

    unit: str
    counts: bool


def _through(state: State) -> list[ReachedTheFarEdge]:
    """The units that have left and count, in the order in which they left."""
    return [f for f in {f.unit: f for f in state.all(ReachedTheFarEdge)}.values() if f.counts]


def _breaker(state: State) -> Side:
    (side,) = playing(state, "attacker")
    return side


class Breakthrough(Mechanic, frozen=True, tag="breakthrough"):
    title: ClassVar[str] = "Breaking through"
    system: ClassVar[System] = "army"

    units: Annotated[int, setting("Units that must leave by the far edge", "book", 1, 20)] = 3
    models: Annotated[int, setting("Least models in a unit that counts", "book", 1, 50)] = 5
    blocker_wins: Annotated[
        bool, setting("If too few break through, the blocker wins whatever the totals", "house")
    ] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return Roles, Casualties

    def _could_count(self, unit: Unit) -> bool:
        """A regiment of one is a regiment whose roster gave no number of models."""
        if unit.kind == "regiment" and unit.size == 1:
            return True
        return unit.size >= self.models

    def _goal(self) -> str:
        return f"{counted(self.units, 'unit')} of {self.models} or more models"

    def warnings(self, setup: Setup) -> Iterable[str]:
        for side in SIDES:
            if sum(map(self._could_count, setup.force(side).units)) < self.units:
                yield f"{setup.name(side)} does not have {self._goal()}, so cannot break through."

    def _otherwise(self) -> str:
        if self.blocker_wins:
            return "If too few break through, the blocker wins, whatever the totals."
        return "If too few break through, the higher total wins, and equal totals draw."

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"The attacker wins by taking {self._goal()} off the far edge. Flyers do not count."
        yield Brief("ending", "At once", rule)
        yield Brief("ending", "Result", self._otherwise(), house=True)

    def ground(self, state: State) -> Map | None:
        if not (table := state.mechanic(Deployment)):
            return None
        end = -1 if enemy(first_zone(state)) in playing(state, "attacker") else 1
        edge = Area(end * (table.depth - _DRAWN) / 2, 0, _DRAWN, table.width, "The far edge")
        return Map(0, 0, (edge,))

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return departures(state)

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return ((fact.unit, "Counts") for fact in _through(state))

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn:
            rule = "Tap a unit's name when it leaves by the far edge."
            count = f"{len(_through(state))} of {self.units}"
            yield Chip("Broken through", count, _breaker(state), "" if state.step == END else rule)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if unit.side != _breaker(state) or not can_leave(state, unit):
            return
        do, small = "breakthrough.leave", f"under {self.models} models, or flies"
        buttons = [button("Left, but does not count", do, note=small, unit=unit.id, counts="no")]
        if self._could_count(unit):
            note = f"{self.models} or more models"
            buttons.insert(0, button("Broke through", do, note=note, unit=unit.id, counts="yes"))
        yield Form(f"unit-{unit.id}-far-edge", tuple(buttons), "Off the far edge")

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if isinstance(event, Resumed) and (ending := self._ending(state)):
            if ending == tap.seen.last(BattleEnded):
                refuse(f"{ending.words} Correct one, or undo, to play on.")
            return (ending,)
        return ()

    def _ending(self, state: State) -> BattleEnded | None:
        called = state.last(BattleEnded)
        if len(_through(state)) < self.units or (called and called.decisive):
            return None
        # It overrules an early stop, and keeps that stop's note of where play stood.
        side, stood = _breaker(state), called or state
        name = state.setup.name
        words = f"{name(enemy(side))} let {self.units} of {name(side)}'s units break through."
        return BattleEnded(BROKEN, enemy(side), stood.step, stood.turn, words=words)

    def closing(self, state: State) -> Iterable[Panel]:
        called = state.last(BattleEnded)
        if not (called and called.decisive):
            yield Panel(self.title, (self._tally(state),), house=(self._otherwise(),))
        elif called.how == BROKEN:
            side = _breaker(state)
            rule = f"{self._tally(state)} That wins the game, whatever the totals."
            yield Panel(f"{state.setup.name(side)} has broken through", (rule,), side=side)

    def _tally(self, state: State) -> str:
        name = state.setup.name(_breaker(state))
        return f"{name} took {len(_through(state))} of {counted(self.units, 'unit')} through."

    def verdict(self, state: State) -> Verdict | None:
        if not self.blocker_wins:
            return None
        blocker = enemy(_breaker(state))
        words = f"{self._tally(state)} {state.setup.name(blocker)} wins, whatever the totals."
        return Verdict(blocker, "blocked", words)

    def report(self, state: State) -> Iterable[Panel]:
        if state.turn:
            units = state.setup.units
            items = tuple(Item(units[f.unit].name, note=f"turn {f.turn}") for f in _through(state))
            figures = (Listing("Broke through", items),) if items else ()
            yield Panel(self.title, (self._tally(state),), figures=figures)

    def corrections(self, state: State) -> Iterable[Correction]:
        for side in playing(state, "attacker"):
            options = Option("yes", "Yes"), Option("no", "No: too few models, or a flyer")
            fields = (
                Field("unit", "Who", "select", unit_options(state.setup, taking_part(state)[side])),
                Field("counts", "Does it count?", "radio", options),
            )
            yield Correction(
                "Correct who left by the far edge",
                "breakthrough.leave",
                (ReachedTheFarEdge,),
                fields,
                about=("unit",),
                happens="once",
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, ReachedTheFarEdge):
            return None
        answers = {"unit": event.unit, "counts": "yes" if event.counts else "no"}
        return Report("breakthrough.leave", answers)

    @command(Who.SCORER, "battle")
    def leave(self, state: State, tap: Tap) -> Events:
        unit, breaker = tap.unit(), _breaker(state)
        if unit.side != breaker:
            refuse(f"Only {state.setup.name(breaker)}'s units break through.", "unit")
        counts = tap.choice("counts", ("yes", "no"), "Say whether it counts.") == "yes"
        if counts and not self._could_count(unit):
            has = f"{state.setup.title(unit)} has {counted(unit.size, 'model')}"
            refuse(f"{has}, and needs {self.models} to count.", "counts")
        way = f"by the far edge, {'and counts' if counts else 'but does not count'}"
        left = leave(state, unit, way)
        yield (reached := ReachedTheFarEdge(left.turn, unit.id, counts))
        yield left
        if ending := self._ending(reached.apply(state)):
            yield ending
