"""When to remind a player of private claims. The opponent can see the reminder, so it is public."""

from typing import NamedTuple

from scoring.engine.forces import Side
from scoring.engine.mechanic import Who, commands_of
from scoring.engine.state import END, State


class Cover(NamedTuple):
    falls: int  # How many things have happened that could earn a claim.
    nudge: bool  # Whether one of them is recent.


def open_to_claims(state: State) -> bool:
    """Whether a battle is on in which claims are made in private."""
    commands = (c for m in state.setup.scenario.mechanics for c in commands_of(type(m)).values())
    claims = (c for c in commands if c.who is Who.PRIVATE and not isinstance(c.when, tuple))
    return bool(state.turn) and not state.over and any(claims)


def cover(state: State, side: Side) -> Cover:
    turns = [turn for m in state.setup.scenario.mechanics for turn in m.occasions(state, side)]
    # A fall may be the last thing in its turn, and the final sums are the last chance to claim.
    return Cover(len(turns), any(turn >= state.turn - 1 or state.step == END for turn in turns))
