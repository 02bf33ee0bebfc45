"""The rows that sum a log up. All of them come from the public table, so none holds a secret."""

from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, NamedTuple

from games.log.rows import clear_records, copy_in, copy_rows
from games.models import Feat, Game, Seat
from scoring.engine import game as rules
from scoring.engine.forces import SIDES, Unit
from scoring.engine.state import State, derived
from scoring.engine.view import view
from scoring.paper import glory


class FeatRow(NamedTuple):
    """A Feat's columns. A game has one for each unit, and model instances are slow to make."""

    game_id: int
    unit_id: int
    lost: int = 0
    out: int = 0
    marked: int = 0
    asset: int = 0
    deed: int = 0
    treasure: int = 0


def store_feats(rows: Iterable[FeatRow]) -> None:
    copy_rows(Feat, FeatRow._fields, rows)


def moment(at: float) -> datetime:
    return datetime.fromtimestamp(at, UTC)


def summary(game: rules.Game) -> dict[str, Any]:
    """The summary columns of the game's row."""
    seen, state = view(game, None, log=1), game.state
    setup, result = state.setup, state.result
    glance: dict[str, Any] = {
        side: {"player": setup.force(side).player, "roster": setup.force(side).roster}
        for side in SIDES
    }
    if not state.over:
        glance |= {
            "where": seen.where,
            "turn": state.turn,
            "length": state.length,
            "awaited": list(seen.awaited),
            "chips": [[chip.label, chip.text, chip.side] for chip in seen.chips],
        }
    if seen.callers:
        glance["callers"] = list(seen.callers)
    names = (name for f in (setup.red, setup.blue) for name in (f.player, f.roster, f.faction))
    return {
        "scenario": setup.scenario.key,
        "scenario_title": setup.scenario.title,
        "red_player_id": setup.red.player_id,
        "blue_player_id": setup.blue.player_id,
        "status": Game.FINISHED if result else Game.ABANDONED if state.abandoned else Game.PLAYING,
        "version": game.version,
        "updated": moment(game.entries[-1].at),
        "red_vp": seen.score.red.total,
        "blue_vp": seen.score.blue.total,
        "winner": (result.winner or "draw") if result else "",
        "how": result.how if result else "",
        "glance": glance,
        "words": " ".join([setup.scenario.title, *names]).casefold(),
    }


def differences(row: Game, columns: dict[str, Any]) -> dict[str, Any]:
    """Those of the summary's columns that the row does not hold."""
    return {name: value for name, value in columns.items() if getattr(row, name) != value}


@derived
def _done(state: State) -> list[tuple[Unit, str]]:
    setup = state.setup
    return [
        (setup.units[id], feat) for m in setup.scenario.mechanics for id, feat in m.feats(state)
    ]


def seats(game_id: int, state: State) -> list[Seat]:
    rows, mechanics = [], state.setup.scenario.mechanics
    for side in SIDES:
        force = state.setup.force(side)
        assert force.player_id
        seat = Seat(
            game_id=game_id,
            side=side,
            player_id=force.player_id,
            roster_id=force.roster_id,
            faction=force.faction,
        )
        if state.result:
            seat.outcome = {side: "win", None: "draw"}.get(state.result.winner, "loss")
            seat.glory = glory(state, side)
            seat.findings = dict(pair for m in mechanics for pair in m.findings(state, side))
            vars(seat).update(Counter(feat for unit, feat in _done(state) if unit.side == side))
        rows.append(seat)
    return rows


def feats(game_id: int, state: State) -> list[FeatRow]:
    if not state.result:
        return []
    units = state.setup.units
    counts: dict[int, dict[str, int]] = {u.source: {} for u in units.values() if u.source}
    for unit, feat in _done(state):
        if unit.source:
            counts[unit.source][feat] = counts[unit.source].get(feat, 0) + 1
    return [FeatRow(game_id, source, **count) for source, count in counts.items()]


def rewrite_records(game_id: int, state: State) -> None:
    clear_records(game_id)
    copy_in(seats(game_id, state))
    store_feats(feats(game_id, state))
