"""Adding up a game's score from its mechanics' lines."""

from collections.abc import Iterable
from decimal import Decimal

from msgspec.structs import replace

from scoring.engine.events import Event
from scoring.engine.forces import Side
from scoring.engine.score import Score, ScoreLine, SideScore
from scoring.engine.state import Setup, State, derived
from scoring.engine.words import figure, sentence


class Adjusted(Event, frozen=True, tag="points.adjusted/1"):
    side: Side
    points: Decimal
    reason: str
    turn: int = 0  # When it was made. A ruling counts even if its turn is left unfinished.

    def tell(self, setup: Setup) -> str:
        verb = "gains" if self.points > 0 else "loses"
        points = figure(abs(self.points))
        return f"{setup.name(self.side)} {verb} {points} VP by ruling: {sentence(self.reason)}"


def _rulings(state: State) -> Iterable[Adjusted]:
    if state.as_of is None or state.as_of == state.turn:
        return state.all(Adjusted)
    return [ruling for ruling in state.all(Adjusted) if ruling.turn <= state.as_of]


def _sheet(state: State, side: Side) -> SideScore:
    mechanics = state.setup.scenario.mechanics
    lines = [item for mechanic in mechanics for item in mechanic.lines(state, side)]
    lines += [ScoreLine("Rulings", a.reason, a.points) for a in _rulings(state) if a.side == side]
    factor, name = next(filter(None, (m.factor(state, side) for m in mechanics)), (1, ""))
    total = sum((item.points for item in lines), Decimal()) * factor
    return SideScore(tuple(lines), total, factor, name)


@derived
def score(state: State) -> Score:
    """The stored result of a finished game, or else the public score if it ended now."""
    if state.result:
        return state.result.score
    return Score(_sheet(state, "red"), _sheet(state, "blue"))


def score_by_turn(state: State) -> list[Score]:
    """The public score after each turn so far, with corrections and without the final sums."""
    live = state.in_play("", state.turn)
    return [score(replace(live, as_of=turn)) for turn in range(1, state.turn + 1)]
