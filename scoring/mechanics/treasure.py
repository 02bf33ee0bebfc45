"""The treasure: who carries it, how it changes hands, and the doubling at the end."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.mechanic import Events, Mechanic, Who, command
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
from scoring.mechanics.casualties import (
    OUT,
    STANDING,
    Casualties,
    FateRecorded,
    fate,
    fate_name,
    require_arrived,
)
from scoring.mechanics.corrections import AS_RECORDED, correction, overruled, turn_field
from scoring.mechanics.march import March, RaceWon
from scoring.mechanics.stragglers import arrived, missing

GROUND = "ground"
_LOSES_IT = ("fleeing", *OUT)
_BURDEN = (
    "The bearer, and any unit he is with, cannot march or fly, and charges at normal move; he "
    "pursues and flees as usual. Magic cannot move or freeze him or the treasure, or put it "
    "beyond capture."
)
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
    amends: bool = False  # It takes the place of the latest move, whose cause was corrected.

    def apply(self, state: State) -> State:
        moves = [move for move in state.all(TreasureMoved) if move.turn]
        if self.amends:
            state = state.without(TreasureMoved, moves[-1:])
        elif self.reason and moves:
            # Of that turn's moves, only the last can be the mistake, and only if it named a bearer.
            latest = moves[-1]
            wrong = latest.bearer == self.bearer or bool(latest.bearer and latest.turn == self.turn)
            state = state.without(TreasureMoved, overruled(moves, self.turn + 1, latest_too=wrong))
        return super().apply(state)

    def tell(self, setup: Setup) -> str:
        if not self.bearer:
            return f"The treasure lies on the ground.{because(self.reason)}"
        return f"{setup.units[self.bearer].title} {_WAYS[self.how]}.{because(self.reason)}"


@derived
def bearer(state: State) -> Unit | None:
    """A later correction may have taken the last named bearer off the table."""
    moved = state.last(TreasureMoved)
    if not moved or not moved.bearer or moved.bearer in missing(state):
        return None
    rules = state.mechanic(Treasure)
    unable = OUT if rules and rules.fleeing_take else _LOSES_IT
    return None if fate(state, moved.bearer) in unable else state.setup.units[moved.bearer]


def _may_pick_up(state: State, unit: Unit) -> bool:
    return state.setup.scenario.system == "warband" or unit.kind in ("character", "regiment")


def _amended(state: State, fall: FateRecorded) -> Events:
    """The latest move follows a correction of the fall that caused it. Older moves stand."""
    moves = state.all(TreasureMoved)
    if len(moves) < 2:
        return
    held, lost = moves[-2:]
    if held.bearer != fall.unit or lost.how not in ("dropped", "seized"):
        return
    falls = (f for f in state.all(FateRecorded) if f.unit == fall.unit and f.fate in _LOSES_IT)
    if any(fact.turn == lost.turn for fact in falls):
        return
    if fall.fate in _LOSES_IT:
        yield TreasureMoved(max(fall.turn, held.turn), lost.bearer, lost.how, amends=True)
    else:
        yield TreasureMoved(lost.turn, fall.unit, "kept", amends=True)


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
        return [unit for side in sides for unit in arrived(state)[side] if self._able(state, unit)]

    def _taker(self, state: State, tap: Tap, field: str) -> Unit:
        unit = tap.unit(field, "Say where the treasure went.")
        require_arrived(state, unit, field)
        if not self._able(state, unit):
            now = fate_name(state, unit.id)
            refuse(f"{unit.title} cannot take the treasure ({now}). Choose another.", field)
        return unit

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if isinstance(event, RaceWon):
            leader = next(unit for unit in state.setup.force(event.side).units if unit.leads)
            return (TreasureMoved(0, leader.id, "found"),)
        if not isinstance(event, FateRecorded):
            return ()
        moved = state.last(TreasureMoved)
        if moved and moved.bearer == event.unit and event.fate in _LOSES_IT:
            return (self._lost(state, event, tap, max(event.turn, moved.turn)),)
        return _amended(state, event) if event.reason else ()

    def _lost(self, state: State, fall: FateRecorded, tap: Tap, turn: int) -> TreasureMoved:
        if fall.reason or tap.get("treasure") == GROUND:
            return TreasureMoved(turn, None, "dropped")
        taker = self._taker(state, tap, "treasure")
        if taker.side == state.setup.units[fall.unit].side:
            refuse("Only a winning enemy takes it at once. Otherwise it drops.", "treasure")
        return TreasureMoved(turn, taker.id, "seized")

    def unit_fields(self, state: State) -> Iterable[tuple[str, Field]]:
        if unit := bearer(state):
            seized = "In close combat: the nearest winning enemy takes it"
            options = (
                Option(GROUND, "Drops on the ground"),
                *(Option(u.id, u.name, seized) for u in self._takers(state, enemy(unit.side))),
            )
            yield unit.id, Field("treasure", "If the bearer falls, the treasure", "select", options)

    def extras(self, state: State) -> Iterable[Panel]:
        if bearer(state):
            return
        takers = [u for u in self._takers(state, *SIDES) if _may_pick_up(state, u)]
        who = Field("unit", "Who reached it?", "select", unit_options(takers))
        form = Form("take", (button("Pick it up", "treasure.take"),), "", (who,), "inline")
        army = state.setup.scenario.system == "army"
        first = "character or regiment" if army else "standing model"
        rule = f"The first {first} of either side to reach it takes it."
        fleeing = f"A fleeing unit {'can' if self.fleeing_take else 'cannot'} take it."
        forms, house = (form,) if takers else (), (fleeing,) if army else ()
        yield Panel("The treasure is on the ground", (rule,), forms, house=house)

    def _holders(self, state: State) -> list[Unit]:
        """Whoever could have it now. A bearer who is Down keeps it."""
        units = (unit for side in SIDES for unit in arrived(state)[side])
        return [u for u in units if self._able(state, u) or fate(state, u.id) == "down"]

    def corrections(self, state: State) -> Iterable[Form]:
        if state.turn:
            options = (Option(GROUND, "On the ground"), *unit_options(self._holders(state)))
            yield correction(
                "treasure.correct",
                "Correct who has the treasure",
                Field("unit", "It is really with", "select", options),
                turn_field(state, AS_RECORDED),
            )

    def chips(self, state: State) -> Iterable[Chip]:
        if unit := bearer(state):
            yield Chip("Treasure", unit.title, unit.side, _BURDEN)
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
            refuse(f"{holder.title} has the treasure, and it is never handed over.", "unit")
        if not _may_pick_up(state, unit):
            refuse("Only a character or a regiment can pick it up.", "unit")
        yield TreasureMoved(state.turn, unit.id, "picked_up")

    @command(Who.REFEREE, "battle")
    def correct(self, state: State, tap: Tap) -> Events:
        id = None
        if tap.get("unit") != GROUND:
            unit = tap.unit(missing="Say who has it.")
            require_arrived(state, unit)
            if unit not in self._holders(state):
                refuse(f"{unit.title} cannot have it ({fate_name(state, unit.id)}).", "unit")
            id = unit.id
        moved = state.last(TreasureMoved)
        turn = tap.past_turn(state, moved.turn if moved and moved.turn else state.turn)
        yield TreasureMoved(turn, id, "ruled", tap.reason())
