"""One stored log for each way that a game can end. They are never written again.

A change that breaks one of them would break a club's old games too.
"""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from scoring import codec
from scoring.engine.events import Struck
from scoring.engine.game import Entry, UnsoundLog, replay
from scoring.engine.view import view
from scoring.mechanics import Victory

SAVED = Path(__file__).with_name("saved")
ENDINGS = {
    "on-points": ("7–12", "blue", "points"),
    "drawn": ("24–24", None, "points"),
    "conceded": ("14–4", "blue", "conceded"),
    "conceded-before-the-battle": ("0–0", "red", "conceded"),
    "fled-by-choice": ("13–15", "red", "fled"),
    "fled-when-shaken": ("5–3", "blue", "fled"),
    "wiped-out": ("1–0", "blue", "wiped_out"),
    "stopped-early": ("6–0", "red", "stopped"),
    "reopened": ("24–26", "blue", "points"),
}


def entries(name):
    lines = (SAVED / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
    return [
        Entry(number, row["by"], codec.decode_events(json.dumps(row["events"])))
        for number, row in enumerate(map(json.loads, lines), 1)
    ]


@pytest.mark.parametrize("name", ENDINGS)
def test_a_saved_game_keeps_its_result_and_can_be_read(name):
    game = replay(entries(name))
    result = game.state.result
    assert (str(result.score), result.winner, result.how) == ENDINGS[name]
    assert all(line.text for line in view(game, None).log)


def test_an_abandoned_game_has_no_result():
    state = replay(entries("abandoned")).state
    assert (state.over, state.result) == (True, None)


def test_a_later_change_to_the_rules_leaves_a_result_alone(monkeypatch):
    monkeypatch.setattr(Victory, "lines", lambda *_: ())
    assert str(view(replay(entries("on-points")), None).score) == "7–12"


def test_a_log_with_an_entry_missing_or_a_wrong_undo_is_unsound():
    log = entries("drawn")
    for damaged in (log[1:], log[:5] + log[6:], [*log[:9], replace(log[9], events=(Struck(2),))]):
        with pytest.raises(UnsoundLog):
            replay(damaged)
