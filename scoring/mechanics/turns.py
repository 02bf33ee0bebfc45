"""The play in each turn, and whose go it is."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, enemy, larger
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Chip, Form, Panel, button
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import Casualties, losses
from scoring.mechanics.deployment import Deployment, FirstTurnTaken
from scoring.mechanics.leaving import left
from scoring.mechanics.length import Length
from scoring.mechanics.rallying import StillFleeing, rally_panels, to_rally
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner
from scoring.mechanics.waves import fielded

PLAY, REPLY = "play", "reply"


class Played(InTurn, frozen=True, tag="turn.played/1"):
    step: str
    side: Side | None = None

    def tell(self, setup: Setup) -> str:
        if self.side:
            return f"{setup.name(self.side)} ended turn {self.turn}."
        return f"Play ended in turn {self.turn}."


def _standing(state: State) -> list[int]:
    """Initiative is judged by who stood as the turn began."""
    then = replace(state, as_of=state.turn - 1)
    gone = [state.setup.units[id].side for id in left(then)]
    return [fielded(state, side) - losses(then, side) - gone.count(side) for side in SIDES]


def _topic(state: State) -> str:
    return f"initiative-{state.turn}"


@derived
def _initiative(state: State) -> Chip:
    counts = _standing(state)
    if more := larger(*counts):
        side, why = enemy(more), f"{min(counts)} standing to {max(counts)}"
    elif winner := roll_off_winner(state, _topic(state)):
        side, why = winner, "won the roll-off"
    else:
        return Chip("Initiative", f"roll off ({counts[0]} standing each)")
    return Chip("Initiative", f"{state.setup.name(side)} ({why})", side)


class Turns(Mechanic, frozen=True, tag="turns"):
    title: ClassVar[str] = "Turns"

    alternate: Annotated[bool, setting("Each side takes a whole turn of its own", "text")] = False
    initiative: Annotated[
        bool, setting("The side with fewer standing models has Initiative", "book")
    ] = False

    def needs(self) -> Iterable[type[Mechanic]]:
        yield Length
        if self.alternate:
            yield Deployment
        if self.initiative:
            yield Casualties

    def steps(self) -> Iterable[Step]:
        yield Step(PLAY, "Play", each_turn=True, is_play=True)
        if self.alternate:
            yield Step(REPLY, "Play", each_turn=True, is_play=True)

    def _mover(self, state: State) -> Side | None:
        first = state.last(FirstTurnTaken)
        if self.alternate and first and state.step in (PLAY, REPLY):
            return first.side if state.step == PLAY else enemy(first.side)
        return None

    def waiting(self, state: State) -> bool:
        played = state.last(Played)
        return not played or (played.turn, played.step) != (state.turn, state.step)

    def awaits(self, state: State) -> Iterable[Side]:
        return (side,) if (side := self._mover(state)) else ()

    def briefing(self, state: State) -> Iterable[Brief]:
        if self.alternate:
            yield Brief("turn", self.title, "Each side takes a whole turn of its own.")
        if self.initiative:
            rule = "The side with fewer standing models has it. A tie is rolled off."
            yield Brief("turn", "Initiative", rule)

    def prompt(self, state: State) -> Iterable[Panel]:
        side = self._mover(state)
        title = f"{state.setup.name(side)}'s turn {state.turn}" if side else f"Turn {state.turn}"
        end = button(
            f"End {state.setup.name(side)}'s turn" if side else "End play", "turns.end", tone="main"
        )
        rule = "Record casualties beside each unit, or tap its name to say who did it."
        last = " This is the last turn." if state.turn == state.length else ""
        if last and state.may_go_on:
            last = " After it, a die decides whether there is one more turn."
        yield Panel(title, (rule + last,), (Form("end-turn", (end,)),), side=side)

    def extras(self, state: State) -> Iterable[Panel]:
        """Questions that nobody has to answer, so that they never hold the turn up."""
        if self.initiative and state.step == PLAY and not _initiative(state).side:
            form = roll_off_form("turns.roll_off", "", state.setup)
            yield Panel("Initiative is tied: who won the roll-off?", forms=(form,))
        if state.step in (PLAY, REPLY):
            for side in self.awaits(state) or SIDES:
                yield from rally_panels(state, side)

    def reported(self, event: Event) -> Report | None:
        if isinstance(event, StillFleeing):
            return Report("turns.still_fleeing", {"unit": event.unit})
        return None

    def chips(self, state: State) -> Iterable[Chip]:
        if state.over:
            return
        if side := self._mover(state):
            yield Chip("To play", state.setup.name(side), side)
        if self.initiative and state.turn and state.step != END:
            yield _initiative(state)

    @command(Who.SCORER, (PLAY, REPLY))
    def end(self, state: State, tap: Tap) -> Events:
        yield Played(state.turn, state.step, self._mover(state))

    @command(Who.SCORER, (PLAY,))
    def roll_off(self, state: State, tap: Tap) -> Events:
        if not self.initiative or larger(*_standing(state)):
            refuse("Initiative is not tied in this turn.")
        yield roll_off(state, tap, _topic(state), f"for Initiative in turn {state.turn}")

    @command(Who.SCORER, "battle")
    def still_fleeing(self, state: State, tap: Tap) -> Events:
        unit = tap.unit()
        if unit not in to_rally(state, unit.side):
            refuse(f"{state.setup.title(unit)} is not waiting to rally.")
        yield StillFleeing(state.turn, unit.id)
