"""Backups that are taken unasked."""

import pytest

from games.backups import automatic, folder
from games.backups.errors import BackupError
from games.backups.folder import Occasion
from games.log import writing
from rosters.models import Unit
from tests import tables
from tests.backups import clubs
from tests.factories import PlayerFactory


def occasions():
    return [copy.occasion for copy in reversed(folder.copies())]


def newest():
    return clubs.content(folder.copies()[0].path.read_bytes())


@pytest.fixture
def schedule(club, backups_folder, monkeypatch):
    """One that has taken its start-up backup, and runs only when a test asks."""
    monkeypatch.setattr(automatic, "SCHEDULE", automatic.Schedule())
    automatic.SCHEDULE.back_up(Occasion.START)
    return automatic.SCHEDULE


def test_a_finished_game_is_backed_up_at_once_and_other_taps_wait(schedule):
    row = tables.worked("T3", until=-1)
    schedule.back_up_if_due()
    assert occasions() == ["start"]
    do, values = tables.WORKED["T3"].taps[-1]
    writing.tap(row.pk, "referee", do, tables.as_form(tables.game_of(row).state.setup, values))
    schedule.back_up_if_due()
    schedule.back_up_if_due()
    assert occasions() == ["start", "game"]
    assert newest() == clubs.everything()


def test_any_change_is_backed_up_within_minutes_and_no_change_is_not(club, schedule, monkeypatch):
    monkeypatch.setattr(automatic, "ROUTINE_SECONDS", 0)
    schedule.back_up_if_due()
    assert occasions() == ["start"]
    Unit.objects.update(cost=1)
    schedule.back_up_if_due()
    writing.tap(club[1].pk, "referee", "desk.note", {"text": ["Rain."]})
    schedule.back_up_if_due()
    schedule.back_up_if_due()
    assert occasions() == ["start", "routine", "routine"]
    assert newest() == clubs.everything()


def test_a_backup_that_was_deleted_is_taken_again(schedule):
    folder.copies()[0].path.unlink()
    schedule.back_up(Occasion.ROUTINE)
    assert occasions() == ["routine"]


def test_a_clean_stop_backs_up_what_has_changed(schedule):
    with automatic.while_serving():
        PlayerFactory()
    assert len(folder.copies()) == 2
    assert newest() == clubs.everything()


def test_an_empty_club_is_not_backed_up(transactional_db, backups_folder):
    with automatic.while_serving():
        pass
    assert occasions() == []


def test_a_full_disk_stops_no_game_but_does_stop_a_migration_or_restore(
    schedule, referee, monkeypatch
):
    data = clubs.taken()
    monkeypatch.setattr(folder, "SPARE_BYTES", 2**62)
    assert tables.worked("T3").status == "finished"
    before = clubs.everything()
    schedule.back_up_if_due()
    assert occasions() == ["start"]
    assert "The disk is too full" in referee.get("/backups/").text
    with pytest.raises(BackupError, match="too full"):
        automatic.before_migration()
    with pytest.raises(BackupError, match="must be saved first"):
        clubs.restore(data)
    assert clubs.everything() == before


def test_a_restore_saves_what_it_replaces(club, backups_folder):
    data = clubs.taken()
    PlayerFactory()
    before = clubs.everything()
    replaced = clubs.restore(data).replaced
    assert occasions() == ["restore"]
    clubs.restore(replaced.read_bytes())
    assert clubs.everything() == before
