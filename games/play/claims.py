"""The outside of a phone's fold for private claims. The opponent can see it, so it is public."""

from typing import NamedTuple

from scoring.engine.forces import Side, enemy
from scoring.engine.mechanic import Who, commands_of
from scoring.engine.state import END, State
from scoring.mechanics.casualties import fallen, is_out


class Cover(NamedTuple):
    falls: int  # How many enemy Elites are out. Each new one shuts the fold.
    nudge: bool


def open_to_claims(state: State) -> bool:
    """Whether a battle is on in which claims are made in private."""
    commands = (c for m in state.setup.scenario.mechanics for c in commands_of(type(m)).values())
    claims = (c for c in commands if c.who is Who.PRIVATE and not isinstance(c.when, tuple))
    return bool(state.turn) and not state.over and any(claims)


def cover(state: State, side: Side) -> Cover:
    foes = state.setup.force(enemy(side)).units
    turns = [fallen(state)[unit.id].turn for unit in foes if unit.elite and is_out(state, unit.id)]
    # A fall may be the last thing in its turn, and the final sums are the last chance to claim.
    return Cover(len(turns), any(turn >= state.turn - 1 or state.step == END for turn in turns))
