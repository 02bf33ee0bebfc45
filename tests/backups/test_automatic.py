"""Backups that are taken unasked, and the thinning of old ones."""

import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from games.backups import automatic, folder, saving
from games.backups.errors import BackupError
from games.log import writing
from rosters.models import Player
from tests import tables
from tests.backups import clubs
from tests.factories import PlayerFactory


def occasions():
    automatic.CLERK.finish()
    return [copy.occasion for copy in folder.copies()]


def test_finishing_a_game_takes_one_and_other_taps_do_not(club, shelved):
    playing = club[1]
    writing.tap(playing.pk, "referee", "desk.note", {"text": ["Rain."]})
    assert occasions() == []
    row = tables.worked("T3", until=-1)
    assert occasions() == []
    do, values = tables.WORKED["T3"].taps[-1]
    writing.tap(row.pk, "referee", do, tables.as_form(tables.game_of(row).state.setup, values))
    assert occasions() == ["game"]
    assert clubs.content(folder.copies()[0].path.read_bytes()) == clubs.content(clubs.taken())


def test_a_game_that_is_stored_finished_takes_one(club, shelved):
    tables.worked("T3")
    assert occasions() == ["game"]


def test_games_that_finish_during_a_backup_do_not_wait_and_share_the_next(
    club, shelved, monkeypatch
):
    began, go_on = threading.Event(), threading.Event()

    def slowly(file, write=saving.write):
        began.set()
        assert go_on.wait(60)
        write(file)

    monkeypatch.setattr(saving, "write", slowly)
    automatic.after_game()
    assert began.wait(60)
    for _ in range(3):
        tables.worked("T3")
    go_on.set()
    assert occasions() == ["game", "game"]


def test_an_empty_club_is_not_backed_up(transactional_db, shelved):
    with automatic.while_serving():
        pass
    assert occasions() == []


def test_a_full_disk_stops_no_game_but_does_stop_a_migration_or_restore(
    club, shelved, referee, monkeypatch
):
    data = clubs.taken()
    monkeypatch.setattr(folder, "SPARE_BYTES", 2**62)
    assert tables.worked("T3").status == "finished"
    assert occasions() == []
    assert "The disk is too full" in referee.get("/backups/").text
    with pytest.raises(BackupError, match="too full"):
        automatic.before_migration()
    with pytest.raises(BackupError, match="must be saved first"):
        clubs.restore(data)
    assert Player.objects.count() == 4


def test_a_restore_saves_what_it_replaces(club, shelved):
    data = clubs.taken()
    PlayerFactory()
    before = clubs.everything()
    _, replaced = clubs.restore(data)
    assert occasions() == ["restore"]
    clubs.restore(replaced.read_bytes())
    assert clubs.everything() == before


def test_years_of_club_nights_thin_to_a_short_list():
    first = datetime(2027, 1, 5, 19, tzinfo=UTC)
    upgrade = folder.Copy(first - timedelta(minutes=1), folder.UPGRADE, Path(), 0)
    kept = {upgrade}
    for week in range(200):
        for game in range(8):
            made = first + timedelta(weeks=week, minutes=20 * game)
            kept.add(folder.Copy(made, folder.GAME, Path(), 0))
            kept = folder.worth_keeping(sorted(kept, reverse=True))
    ages = sorted((made - copy.made).days for copy in kept - {upgrade})
    assert upgrade in kept
    assert ages[:8] == [0] * 8
    assert set(range(0, 14 * 7, 7)) <= set(ages)
    assert 650 < ages[-1] < 740
    assert len(kept) < 50


def test_thinning_leaves_other_files_and_the_latest_alone(club, shelved):
    shelved.mkdir()
    own = shelved / "mine.tmbackup"
    ahead = [shelved / f"2999-01-01T1200{n:02}.000000Z-game.tmbackup" for n in range(12)]
    for path in (own, *ahead):
        path.touch()
    automatic.before_migration()
    assert own.exists()
    assert [path.exists() for path in ahead] == [False] * 2 + [True] * 10
    assert occasions()[-1] == "upgrade"
