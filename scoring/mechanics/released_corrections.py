"""PERMANENT: how a correction that release 1.0 stored is replayed. Never change what this does.

That release stored a correction as an ordinary fact with a `reason`, and worked out on replay
which older facts gave way to it. Clubs hold such logs. Nothing writes these facts any more: see
`scoring.engine.story` for what does the job now. This module asks no present rule, so that a change
to one cannot change an old game.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeVar

from scoring.engine.ending import BattleEnded
from scoring.engine.events import InTurn
from scoring.engine.state import State
from scoring.mechanics.stragglers import Straggled

if TYPE_CHECKING:
    from scoring.mechanics.casualties import FateRecorded
    from scoring.mechanics.standards import StandardTaken
    from scoring.mechanics.treasure import TreasureMoved

Fact = TypeVar("Fact", bound=InTurn)
_OUT = ("out", "fled")


def _overruled(facts: Sequence[Fact], turn: int, *, latest_too: bool) -> list[Fact]:
    """Such a correction said how things stood from a turn on, so all that came later gave way."""
    wrong = [fact for fact in facts if fact.turn >= turn]
    if latest_too and not wrong:
        return list(facts[-1:])
    return wrong


def _straggled(state: State, unit: str) -> bool:
    rolls = [fact for fact in state.all(Straggled) if unit in fact.units]
    return bool(rolls) and not rolls[-1].arrived


def before_fate(state: State, new: FateRecorded) -> State:
    facts = [fact for fact in state.all(type(new)) if fact.unit == new.unit]
    fate, called = facts[-1].fate if facts else "standing", state.last(BattleEnded)
    side = state.setup.units[new.unit].side
    if called and (called.how, called.loser) == ("wiped_out", side) and fate not in _OUT:
        fate = "out"
    fallen = fate != "standing" and not _straggled(state, new.unit)
    # Nobody falls the same way twice running, or comes back from being out.
    mistaken = fallen and fate in (new.fate, *_OUT)
    return state.without(type(new), _overruled(facts, new.turn, latest_too=mistaken))


def before_standard(state: State, new: StandardTaken) -> State:
    facts = [fact for fact in state.all(type(new)) if fact.unit == new.unit]
    held = bool(facts) and facts[-1].held and not _straggled(state, new.unit)
    return state.without(type(new), _overruled(facts, new.turn, latest_too=new.held and held))


def before_treasure(state: State, new: TreasureMoved) -> State:
    moves = [move for move in state.all(type(new)) if move.turn]
    if new.amends or not moves:
        return state.without(type(new), moves[-1:])
    # Of that turn's moves, only the last can be the mistake, and only if it named a bearer.
    latest = moves[-1]
    wrong = latest.bearer == new.bearer or bool(latest.bearer and latest.turn == new.turn)
    return state.without(type(new), _overruled(moves, new.turn + 1, latest_too=wrong))
