"""Backups that past releases wrote. They are never regenerated: if one fails, mend the code."""

import csv
import io
import re
from pathlib import Path

import pytest

from games.backups import files, manifest
from games.history.exports import write_results
from games.house.values import house_scenario
from games.log.verify import verify
from games.models import Game, HouseScenario
from rosters.models import Player
from scoring.codec import EVENT_TYPES
from tests import tables
from tests.backups import clubs

FIXTURES = sorted((Path(__file__).parents[1] / "fixtures").glob(f"*{manifest.SUFFIX}"))


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def restored(request, transactional_db):
    files.restore(request.param)
    return request.param


def test_an_old_backup_gives_its_results(restored):
    write_results(out := io.StringIO())
    found = csv.DictReader(out.getvalue().splitlines())
    with restored.with_suffix(".csv").open(encoding="utf-8", newline="") as file:
        expected = list(csv.DictReader(file))
    assert [{name: row[name] for name in expected[0]} for row in found] == expected
    assert verify() == (len(clubs.rows(restored.read_bytes(), "games")), [])


def test_an_old_backup_loses_nothing(restored):
    old, new = restored.read_bytes(), clubs.taken()
    before, after = clubs.content(old), clubs.content(new)
    for was, now in zip(before["entries"], after["entries"], strict=True):
        # A migration may add an event to an entry. The stored ones stay, byte for byte.
        assert now.pop("events").startswith(was.pop("events").removesuffix("]"))
        assert now == was
    for name in clubs.manifest(old)["tables"].keys() - {"entries", "games", "seats"}:
        for was, now in zip(before[name], after[name], strict=True):
            kept = was.keys() & now.keys()
            assert {c: now[c] for c in kept} == {c: was[c] for c in kept}, name
    assert not any(house_scenario(row).problems() for row in HouseScenario.objects.all())


def test_an_old_backups_games_open_with_their_secrets_sealed(restored, referee):
    for row in Game.objects.all():
        page = "report/" if row.status == Game.FINISHED else ""
        assert referee.get(f"/games/{row.pk}/{page}", follow=True).status_code == 200
        if row.status == Game.PLAYING:
            game = tables.game_of(row)
            assert game.secrets_of("red")
            assert not game.state.shown


def test_every_event_type_is_in_some_fixture():
    stored = {
        tag
        for path in FIXTURES
        for entry in clubs.rows(path.read_bytes(), "entries")
        # A correction holds events of its own.
        for tag in re.findall(r'"type":"([\w.]+/\d+)"', entry["events"])
    }
    assert not stored - EVENT_TYPES.keys(), "Clubs have stored these, so they can never be removed."
    assert not EVENT_TYPES.keys() - stored, (
        "Leave the present fixtures as they are, and add a further one that uses these event "
        "types: see docs/developer/data-formats.md."
    )


def test_an_old_backup_is_repaired_as_an_old_database_is(transactional_db):
    """Release 1.0 let two players have one name."""
    data = (FIXTURES[0].parent / "club-1.0.tmbackup").read_bytes()
    clubs.restore(clubs.edited(data, "players", lambda row: row | {"name": "Ann"}))
    names = list(Player.objects.values_list("name", flat=True))
    assert len(set(names)) == len(clubs.rows(data, "players")) > 1
