"""The rows that sum a log up. All of them come from the public table, so none holds a secret."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Any

from games.log.sql import copy_in
from games.models import Appearance, Game, Seat
from rosters.folding import fold
from scoring.engine import game as rules
from scoring.engine.forces import SIDES, Side
from scoring.engine.records import glory, record_of
from scoring.engine.state import State
from scoring.engine.view import view
from scoring.reports.turn_by_turn import kills
from scoring.rounds.scales import scale_of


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
        "system": setup.scenario.system,
        "scale": scale_of(setup.scenario),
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
        "words": fold(" ".join([setup.scenario.title, *names])),
    }


def differences(row: Game, columns: dict[str, Any]) -> dict[str, Any]:
    """Those of the summary's columns that the row does not hold."""
    return {name: value for name, value in columns.items() if getattr(row, name) != value}


def _outcome(state: State, side: Side) -> str:
    if not state.result:
        return ""
    return {side: "win", None: "draw"}.get(state.result.winner, "loss")


def seats(game_id: int, state: State) -> list[Seat]:
    rows = []
    for side in SIDES:
        force, record = state.setup.force(side), record_of(state, side)
        assert force.player_id
        rows.append(
            Seat(
                game_id=game_id,
                side=side,
                player_id=force.player_id,
                roster_id=force.roster_id,
                faction=force.faction,
                outcome=_outcome(state, side),
                glory=glory(state, side),
                findings=dict(record.findings),
                feats=dict(Counter(kind for _, kind in record.feats)),
            )
        )
    return rows


def appearances(game_id: int, state: State) -> list[Appearance]:
    """One for each line of the two rosters. The models of a stack share their line's."""
    rows = []
    victims: dict[int | None, Counter[str]] = defaultdict(Counter)
    killers: dict[int | None, Counter[str]] = defaultdict(Counter)
    for killer, victim in kills(state):
        if killer.source and victim.source:
            victims[killer.source][str(victim.source)] += 1
            killers[victim.source][str(killer.source)] += 1
    for side in SIDES if state.result else ():
        units, outcome = state.setup.force(side).units, _outcome(state, side)
        feats: dict[int | None, Counter[str]] = {unit.source: Counter() for unit in units}
        for id, kind in record_of(state, side).feats:
            feats[state.setup.units[id].source][kind] += 1
        rows += [
            Appearance(
                game_id=game_id,
                unit_id=source,
                outcome=outcome,
                feats=dict(feats[source]),
                victims=dict(victims[source]),
                killers=dict(killers[source]),
            )
            for source in filter(None, feats)
        ]
    return rows


def rewrite_records(game_id: int, state: State) -> None:
    Seat.objects.filter(game_id=game_id).delete()
    Appearance.objects.filter(game_id=game_id).delete()
    copy_in(seats(game_id, state))
    copy_in(appearances(game_id, state))
