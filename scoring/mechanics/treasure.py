"""The treasure: who carries it, how it changes hands, and the doubling at the end."""

from collections.abc import Iterable
from itertools import dropwhile, takewhile
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.ending import turn_reached
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    missing,
    on_table,
    require_on_table,
    taking_part,
)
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
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because
from scoring.mechanics import released_corrections
from scoring.mechanics.casualties import (
    OUT,
    STANDING,
    Casualties,
    FateRecorded,
    fate,
    fate_name,
)
from scoring.mechanics.march import March, RaceWon

GROUND = "ground"
_LOSES_IT = ("fleeing", *OUT)
_BURDEN = {
    "army": (
        "The bearer and his unit cannot march or fly, and charge at normal move; they pursue and "
        "flee as usual. Magic cannot move or freeze bearer or treasure, or put it beyond capture."
    ),
    "warband": "A bearer keeps it while Down, and loses it if taken Out of Action.",
}
_WAYS = {
    "found": "reached the treasure first",
    "seized": "seized the treasure in close combat",
    "picked_up": "picked the treasure up",
    "ruled": "has the treasure",
    "kept": "still has the treasure",
}


class TreasureMoved(InTurn, frozen=True, tag="treasure.moved/1"):
    bearer: str | None
    how: str
    reason: str = ""
    amends: bool = False  # Only in logs of release 1.0: it takes the place of the latest move.

    def apply(self, state: State) -> State:
        if self.amends or self.reason:
            state = released_corrections.before_treasure(state, self)
        return super().apply(state)

    def tell(self, setup: Setup) -> str:
        if not self.bearer:
            return f"The treasure lies on the ground.{because(self.reason)}"
        return f"{setup.title(setup.units[self.bearer])} {_WAYS[self.how]}.{because(self.reason)}"


class MovesStruck(Event, frozen=True, tag="treasure.moves_struck/1"):
    """Moves of an unfinished turn that late news has ruled out, should play go on."""

    moves: tuple[TreasureMoved, ...]

    def apply(self, state: State) -> State:
        kept = [move for move in state.ever(TreasureMoved) if move not in self.moves]
        return state.with_facts(TreasureMoved, kept)

    def tell(self, setup: Setup) -> str:
        return " ".join(f"No longer possible: {move.tell(setup)}" for move in self.moves)


def _ruled_out(state: State, late: Event) -> tuple[TreasureMoved, ...]:
    """The unfinished turn's moves that cannot follow a report made after an early stop."""
    if state.as_of is None:
        return ()
    later = [move for move in state.ever(TreasureMoved) if move.turn > state.as_of]
    if isinstance(late, TreasureMoved):
        # Only a pick-up can follow, and only if the treasure was left on the ground.
        return tuple(takewhile(lambda move: late.bearer or move.how != "picked_up", later))
    if isinstance(late, FateRecorded) and late.fate in OUT:
        return tuple(dropwhile(lambda move: move.bearer != late.unit, later))
    return ()


@derived
def bearer(state: State) -> Unit | None:
    """The last unit to get the treasure, unless a wipe-out or an old correction removed it."""
    moved = state.last(TreasureMoved)
    if not moved or not moved.bearer or moved.bearer in missing(state):
        return None
    rules = state.mechanic(Treasure)
    unable = OUT if rules and rules.fleeing_take else _LOSES_IT
    return None if fate(state, moved.bearer) in unable else state.setup.units[moved.bearer]


def _may_pick_up(state: State, unit: Unit) -> bool:
    return state.setup.scenario.system == "warband" or unit.kind in ("character", "regiment")


def _seizure_still_stands(state: State, fall: FateRecorded) -> bool:
    """Whether a seizure still stands, when a correction says that another unit had the treasure.

    Which of a side's units took it up can be misheard. That the enemy then won it is still true.
    """
    moved, holder = state.last(TreasureMoved), bearer(state)
    if not moved or moved.how == "found":
        return False
    return holder.side == state.setup.units[fall.unit].side if holder else moved.turn == fall.turn


def _journey(state: State) -> list[TreasureMoved]:
    return [move for move in state.all(TreasureMoved) if move.how != "kept"]


class Treasure(Mechanic, frozen=True, tag="treasure"):
    title: ClassVar[str] = "Treasure"

    multiplier: Annotated[int, setting("Its holder multiplies the total by", "text", 1, 10)] = 2
    fleeing_take: Annotated[
        bool, setting("Fleeing units can take the treasure", "house", system="army")
    ] = False

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def _able(self, state: State, unit: Unit) -> bool:
        now = fate(state, unit.id)
        return now == STANDING or (now == "fleeing" and self.fleeing_take)

    def _takers(self, state: State, *sides: Side) -> list[Unit]:
        return [unit for side in sides for unit in on_table(state)[side] if self._able(state, unit)]

    def _taker(self, state: State, tap: Tap, field: str) -> Unit:
        unit = tap.unit(field, "Say where the treasure went.")
        require_on_table(state, unit, field)
        if not self._able(state, unit):
            now = fate_name(state, unit.id)
            refuse(
                f"{state.setup.title(unit)} cannot take the treasure ({now}). Choose another.",
                field,
            )
        return unit

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if moves := _ruled_out(state, event):
            yield MovesStruck(moves)
        yield from self._moves(state, event, tap)

    def _moves(self, state: State, event: Event, tap: Tap) -> Events:
        if isinstance(event, RaceWon):
            leader = next(unit for unit in state.setup.force(event.side).units if unit.leads)
            return (TreasureMoved(0, leader.id, "found"),)
        if not isinstance(event, FateRecorded):
            return ()
        moved = state.last(TreasureMoved)
        if not moved or event.fate not in _LOSES_IT:
            return ()
        turn = max(event.turn, moved.turn)
        if moved.bearer == event.unit:
            taker = self._seizer(state, event, tap)
            return (TreasureMoved(turn, *((taker.id, "seized") if taker else (None, "dropped"))),)
        if (
            tap.retold
            and not tap.corrects
            and _seizure_still_stands(state, event)
            and (taker := self._seizer(state, event, tap))
        ):
            return (TreasureMoved(turn, taker.id, "seized"),)
        return ()

    def _seizer(self, state: State, fall: FateRecorded, tap: Tap) -> Unit | None:
        """The enemy who took the treasure as the unit fell, or None if it dropped."""
        answer, side = tap.get("treasure"), state.setup.units[fall.unit].side
        if answer == GROUND or (tap.retold and not answer):
            return None
        if tap.retold and not tap.corrects:
            # The fall stands even if its winner turns out not to have been there.
            return next((u for u in self._takers(state, enemy(side)) if u.id == answer), None)
        taker = self._taker(state, tap, "treasure")
        if taker.side == side:
            refuse("Only a winning enemy takes it at once. Otherwise it drops.", "treasure")
        return taker

    def unit_fields(self, state: State) -> Iterable[tuple[str, Field]]:
        if unit := bearer(state):
            takers = self._takers(state, enemy(unit.side))
            options = (
                Option(GROUND, "Drops on the ground"),
                *(Option(taker.id, f"Seized by {taker.name}") for taker in takers),
            )
            fight = "close combat" if state.setup.scenario.system == "army" else "melee"
            label = f"The treasure (in {fight}, the nearest winning enemy takes it)"
            yield unit.id, Field("treasure", label, "radio", options)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = (
            f"{_BURDEN[state.setup.scenario.system]} It is never handed over. Lost in a fight at "
            "close quarters, it goes to the enemy. Otherwise it drops, for either side to pick up."
        )
        yield Brief("turn", self.title, rule)
        rule = f"Whoever holds it at the end multiplies their whole total by {self.multiplier}."
        yield Brief("scoring", self.title, rule)

    def extras(self, state: State) -> Iterable[Panel]:
        if bearer(state):
            return
        takers = [u for u in self._takers(state, *SIDES) if _may_pick_up(state, u)]
        who = Field("unit", "Who reached it?", "select", unit_options(state.setup, takers))
        form = Form("take", (button("Pick it up", "treasure.take"),), "", (who,), "inline")
        army = state.setup.scenario.system == "army"
        first = "character or regiment" if army else "standing model"
        rule = f"The first {first} of either side to reach it takes it."
        fleeing = f"A fleeing unit {'can' if self.fleeing_take else 'cannot'} take it."
        forms, house = (form,) if takers else (), (fleeing,) if army else ()
        yield Panel("The treasure is on the ground", (rule,), forms, house=house)

    def corrections(self, state: State) -> Iterable[Correction]:
        units = unit_options(state.setup, (u for side in SIDES for u in taking_part(state)[side]))
        options = (Option(GROUND, "On the ground"), *units)
        holder = bearer(state)
        now = holder.id if holder else GROUND
        yield Correction(
            "Correct who has the treasure",
            "treasure.settle",
            (TreasureMoved,),
            (Field("treasure", "It really went to", "select", options, value=now),),
            usual_turn=max(turn_reached(state) - 1, 1),
            removable=False,
        )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, TreasureMoved) or not event.turn:
            return None
        answers = {"treasure": event.bearer or GROUND}
        if event.how == "picked_up":
            return Report("treasure.take", {**answers, "unit": answers["treasure"]})
        return Report("treasure.settle" if event.how == "ruled" else "", answers)

    def chips(self, state: State) -> Iterable[Chip]:
        if unit := bearer(state):
            yield Chip(
                "Treasure", state.setup.title(unit), unit.side, _BURDEN[state.setup.scenario.system]
            )
        elif state.turn or not state.mechanic(March):
            yield Chip("Treasure", "on the ground")

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return [(unit.id, "Treasure")] if (unit := bearer(state)) else []

    def factor(self, state: State, side: Side) -> tuple[int, str] | None:
        unit = bearer(state)
        return (self.multiplier, "the treasure") if unit and unit.side == side else None

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return {(move.bearer, "treasure") for move in _journey(state) if move.bearer}

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        unit = bearer(state)
        held = "On the ground" if not unit else "Held" if unit.side == side else "With the enemy"
        yield "The treasure at the end", held

    def report(self, state: State) -> Iterable[Panel]:
        items = tuple(
            Item(
                move.tell(state.setup),
                state.setup.units[move.bearer].side if move.bearer else None,
                f"Turn {move.turn}" if move.turn else "The march",
            )
            for move in _journey(state)
        )
        if items:
            yield Panel("The treasure's journey", figures=(Listing("", items),))

    @command(Who.SCORER, "battle")
    def take(self, state: State, tap: Tap) -> Events:
        unit = self._taker(state, tap, "unit")
        if holder := bearer(state):
            refuse(
                f"{state.setup.title(holder)} has the treasure, and it is never handed over.",
                "unit",
            )
        if not _may_pick_up(state, unit):
            refuse("Only a character or a regiment can pick it up.", "unit")
        yield TreasureMoved(state.turn_played, unit.id, "picked_up")

    @command(Who.CORRECTION, "battle")
    def settle(self, state: State, tap: Tap) -> Events:
        """Where the treasure really went: a pick-up if it can be one, or else a ruling."""
        holder, turn = bearer(state), state.turn_played
        if tap.get("treasure") == (holder.id if holder else GROUND):
            return
        if tap.get("treasure") == GROUND:
            yield TreasureMoved(turn, None, "ruled")
            return
        unit = tap.unit("treasure")
        require_on_table(state, unit, "treasure")
        able = self._able(state, unit)
        if not able and fate(state, unit.id) != "down":
            refuse(
                f"{state.setup.title(unit)} could not have it ({fate_name(state, unit.id)}).",
                "treasure",
            )
        ordinary = able and not holder and _may_pick_up(state, unit)
        yield TreasureMoved(turn, unit.id, "picked_up" if ordinary else "ruled")
