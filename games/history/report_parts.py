"""What a report is made of. It all comes from a watcher's view, so it holds no secret."""

from functools import cached_property
from math import ceil
from typing import NamedTuple

from games.history.charts import Chart, Series, chart
from scoring.engine import game as rules
from scoring.engine.forces import SIDES, Side
from scoring.engine.log_lines import lines_for
from scoring.engine.records import glory
from scoring.engine.view import LogLine, View, view
from scoring.paper import is_paper
from scoring.reports import opening, turn_by_turn

MOST_SAVED_STEPS = 300


class Report:
    """It is printed and passed around, so even the referee's has only what all may see."""

    def __init__(self, game: rules.Game, accounts: dict[str, str]) -> None:
        self.view = view(game, None, log=1)
        self.accounts = accounts  # The players' own, by side.
        state = game.state
        self.on_paper = is_paper(state)
        self.opening = opening.opening(state)
        self.turns = turn_by_turn.turns(state)
        self.glory: dict[Side, int] = {side: glory(state, side) for side in SIDES}
        self.confirmers = [state.setup.name(side) for side in self.view.confirmed_by]
        self.map_changes = any(turn.map != self.view.map for turn in self.turns if turn.map)

    @cached_property
    def chart(self) -> Chart | None:
        return score_chart(self.view)


class Step(NamedTuple):
    """The game as it stood after one entry, and the entries that its buttons lead to."""

    view: View
    earlier: int | None
    later: int | None


def score_chart(seen: View) -> Chart | None:
    state = seen.state
    if not (scores := turn_by_turn.scores(state)):
        return None
    columns = ["Start", *(f"Turn {turn}" for turn in range(1, len(scores) + 1))]
    if state.result:
        columns.append("Final")
        scores = [*scores, state.result.score]
    series = [
        Series(state.setup.force(side).player, look, (0, *(score[side].total for score in scores)))
        for look, side in enumerate(SIDES)
    ]
    return chart(columns, series)


def corrections(game: rules.Game) -> list[LogLine]:
    """The log's lines for the entries that were undone, or that gave a reason."""
    entries = [
        entry
        for entry in game.entries
        if entry.number in game.struck or getattr(entry.events[0], "reason", None)
    ]
    return lines_for(game, entries)


def landmarks(game: rules.Game) -> dict[str, int]:
    """The entries to jump to: the first, the one that last began each turn, and the last."""
    turns = [moment.state.turn for moment in game.moments]
    began = {now: n for n, now in enumerate(turns[1:], 2) if now > turns[n - 2]}
    middle = {f"Turn {turn}": n for turn, n in began.items()}
    return {"Start": 1, **middle, "End" if game.state.over else "Now": game.version}


def _step(game: rules.Game, number: int, earlier: int, later: int) -> Step:
    # The log is simply cut short, which shows the game as it was before any later undo.
    seen = view(rules.Game(game.entries[:number], game.moments[:number]), None, log=1)
    return Step(seen, earlier or None, later if later <= game.version else None)


def step_at(game: rules.Game, number: int) -> Step:
    number = min(max(number, 1), game.version)
    return _step(game, number, number - 1, number + 1)


def saved_steps(game: rules.Game) -> list[Step]:
    """Every entry or, of a very long log, an even spread with the landmarks."""
    spread = range(1, game.version + 1, ceil(game.version / MOST_SAVED_STEPS))
    stops = [0, *sorted({*spread, *landmarks(game).values()}), game.version + 1]
    return [_step(game, stops[n], stops[n - 1], stops[n + 1]) for n in range(1, len(stops) - 1)]
