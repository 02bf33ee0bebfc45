"""What clubs have stored must keep its meaning: events, settings, and how old corrections replay.

The files that these tests read may be added to. Nothing in them may be changed or removed.
"""

import json
from hashlib import sha256
from pathlib import Path

import msgspec
import pytest

from scoring import codec
from scoring.engine.game import Entry, replay
from scoring.engine.settings import settings_of
from scoring.mechanics import CATALOGUE

SAVED = Path(__file__).with_name("saved")
PROMISED = json.loads((SAVED / "permanent.json").read_text(encoding="utf-8"))
ADD_IT = "Add what is new to tests/scoring/saved/permanent.json. From then on it is permanent."


def digest(state):
    facts = sorted(codec.encode(state.ever(kind)) for kind in state.facts if state.ever(kind))
    return sha256(repr((facts, state.step, state.turn, state.as_of)).encode()).hexdigest()[:8]


def replayed(rows):
    return replay(
        Entry(number, row["by"], codec.decode_events(json.dumps(row["events"])))
        for number, row in enumerate(rows, 1)
    )


def stored_fields(kind):
    """Each field in order, with its default as it is stored, or "required"."""
    return [
        [field.name, "required" if field.required else msgspec.json.encode(field.default).decode()]
        for field in msgspec.structs.fields(kind)
    ]


def stored_settings():
    return {
        f"{mechanic.__struct_config__.tag}.{one.name}": {
            "kind": one.kind,
            "low": one.low or 0,
            "high": one.high or 0,
            "choices": list(one.choices),
        }
        for mechanic in CATALOGUE
        for one in settings_of(mechanic)
    }


@pytest.mark.parametrize("path", sorted(SAVED.glob("corrected-*.jsonl")), ids=lambda p: p.stem)
def test_a_corrected_game_replays_to_the_same_facts_after_every_entry(path):
    """Each entry is saved with the digest that the release which wrote it gave."""
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert [digest(moment.state) for moment in replayed(rows).moments] == [r["state"] for r in rows]


def test_an_event_keeps_its_fields_and_a_new_field_has_a_default():
    assert codec.EVENT_TYPES.keys() == PROMISED["events"].keys(), ADD_IT
    for tag, promised in PROMISED["events"].items():
        fields = stored_fields(codec.EVENT_TYPES[tag])
        assert fields[: len(promised)] == promised, tag
        assert "required" not in [default for _, default in fields[len(promised) :]], tag


def test_a_setting_keeps_its_name_and_accepts_all_that_it_ever_did():
    settings = stored_settings()
    assert settings.keys() == PROMISED["settings"].keys(), ADD_IT
    for key, promised in PROMISED["settings"].items():
        now = settings[key]
        assert now["kind"] == promised["kind"], key
        assert now["low"] <= promised["low"] <= promised["high"] <= now["high"], key
        assert set(now["choices"]) >= set(promised["choices"]), key
