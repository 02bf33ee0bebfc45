"""A battle turn by turn: the score, the map and what was done, with every correction in force."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from scoring.engine.battlefield import map_of
from scoring.engine.forces import Side, Unit
from scoring.engine.maps import Map
from scoring.engine.score import Score
from scoring.engine.state import State, derived
from scoring.engine.sums import score_by_turn
from scoring.mechanics.casualties import OUT, fallen, killers
from scoring.mechanics.deeds import done
from scoring.mechanics.treasure import TreasureMoved

_TOOK_OUT = {"army": "destroyed", "warband": "took out"}
_WAS_LOST = {"army": "was destroyed", "warband": "was taken out"}
scores = derived(score_by_turn)


class Happening(NamedTuple):
    side: Side | None  # Of whoever it is about.
    text: str


class Turn(NamedTuple):
    number: int
    score: Score  # Had the game ended there, and without what was sealed.
    map: Map | None
    happenings: tuple[Happening, ...]


def kills(state: State) -> list[tuple[Unit, Unit]]:
    """Each killer with their victim, where that was noted."""
    units = state.setup.units
    return [(units[killer], units[victim]) for victim, killer in killers(state).items()]


def _happenings(state: State) -> Iterator[tuple[int, Happening]]:
    setup, by = state.setup, killers(state)
    system = setup.scenario.system
    for fall in fallen(state).values():
        if fall.fate not in OUT:
            continue
        victim = setup.units[fall.unit]
        if fall.unit in by:
            verb = "routed" if fall.fate == "fled" else _TOOK_OUT[system]
            subject = setup.units[by[fall.unit]]
            text = f"{setup.title(subject)} {verb} {setup.title(victim)}."
        else:
            fate = "fled the table" if fall.fate == "fled" else _WAS_LOST[system]
            subject, text = victim, f"{setup.title(victim)} {fate}."
        yield fall.turn, Happening(subject.side, text)
    for move in state.all(TreasureMoved):
        if move.how != "kept":
            side = setup.units[move.bearer].side if move.bearer else None
            yield move.turn, Happening(side, replace(move, reason="").tell(setup))
    for deed in done(state).values():
        yield deed.turn, Happening(deed.side, replace(deed, reason="").tell(setup))


@derived
def turns(state: State) -> list[Turn]:
    happened = defaultdict(list)
    for number, happening in _happenings(state):
        happened[number].append(happening)
    live = state.in_play("", state.turn)
    return [
        Turn(number, score, map_of(replace(live, as_of=number)), tuple(happened[number]))
        for number, score in enumerate(scores(state), 1)
    ]
