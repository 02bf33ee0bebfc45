"""The stored log, its summary, and the pages that read them."""

import re

import pytest
from django.db import IntegrityError, transaction

from games.demo import build
from games.demo.worked import WORKED
from games.log import writing
from games.log.verify import verify
from games.models import Entry, Game
from scoring.engine.taps import Refused
from scoring.scenarios import BUILT_IN
from tests.tables import game_of, post, rosters, worked


@pytest.mark.parametrize("change", [lambda rows: rows.update(by="red"), lambda rows: rows.delete()])
def test_the_database_refuses_changes_to_an_entry(db, change):
    worked("T1")
    with pytest.raises(IntegrityError, match="never changes"), transaction.atomic():
        change(Entry.objects.all())


def test_a_tap_that_is_rolled_back_is_not_remembered(db):
    row = worked("H1", until="turns.end")
    with transaction.atomic():
        writing.tap(row.pk, "referee", "end.abandon", {})
        transaction.set_rollback(True)
    writing.tap(row.pk, "referee", "turns.end", {})
    assert game_of(row).state.step == "objectives"
    assert verify() == (1, [])


def test_verify_finds_a_summary_that_differs_from_its_log(db):
    lists = rosters()
    worked("T1", lists)
    row = worked("T2", lists)
    Game.objects.filter(pk=row.pk).update(red_vp=99)
    checked, (fault,) = verify()
    assert checked == 2
    assert "T2" in fault
    assert "red_vp" in fault


def test_reopening_takes_a_game_out_of_the_records(referee):
    row = worked("H1")
    post(referee, row, "end.reopen", reason="A miscount")
    assert game_of(row).state.result is None
    assert (row.winner, row.appearances.count(), row.seats.exclude(outcome="").count()) == (
        "",
        0,
        0,
    )
    assert verify() == (1, [])


def test_the_log_says_who_when_and_which_dice_and_keeps_what_was_undone(referee, watcher):
    row = worked("T1", until="stragglers.roll")
    post(referee, row, "stragglers.roll", side="red", unit="Wizard", roll=9)
    post(referee, row, "undo", entry=game_of(row).version)
    page = watcher.get(f"/games/{row.pk}/log/").text
    assert "Referee · undone</small>\n<span>Maud&#39;s Wizard arrived (9 on 2D6)." in page


def test_an_archived_game_leaves_the_lists_and_can_come_back(referee, watcher):
    row = worked("T1", title="Grudge")
    for page, status in (("details", 404), ("bring-back", 200)):
        referee.post(f"/games/{row.pk}/{page}/", {"archived": "yes"})
        assert ("Grudge" in watcher.get("/").text) == (status == 200)
        assert watcher.get(f"/games/{row.pk}/").status_code == status


def test_details_are_checked_and_saved(referee):
    row = worked("T1")
    path = f"/games/{row.pk}/details/"
    assert referee.post(path, {"title": "Kept", "played_on": "soon"}).status_code == 422
    referee.post(path, {"title": "Kept", "played_on": "2026-12-24", "table_number": "3"})
    row.refresh_from_db()
    assert (row.title, row.played_on.day, row.table_number) == ("Kept", 24, 3)


def test_the_board_shows_each_tables_step_and_who_is_awaited(referee):
    worked("T1", until=2, table_number=4)
    board = referee.get("/").text
    assert all(words in board for words in ("Table </span>4", "March", "data-since"))
    assert "Waiting for Otto" in re.sub("<.*?>", "", board)


def test_the_projector_shows_every_table_and_no_controls(watcher):
    lists = rosters()
    for number in range(1, 10):
        worked("H1", lists, until=0, table_number=number)
    page = watcher.get("/projector/").text.partition("<body")[2]
    assert page.count('id="table-') == 9
    assert not any(control in page for control in ("<button", "<form"))
    assert all(link.startswith("/projector/") for link in re.findall('<a [^>]*href="(.*?)"', page))


@pytest.mark.slow
def test_the_sample_club(db):
    build()
    assert set(Game.objects.exclude(title="").values_list("title", flat=True)) >= set(WORKED)
    playing = Game.objects.filter(status=Game.PLAYING).values_list("scenario", flat=True)
    assert sorted(playing) == sorted({scenario.key for scenario in BUILT_IN})
    assert verify() == (Game.objects.count(), [])


@pytest.mark.slow
def test_the_sample_club_can_be_any_size(db):
    build(90)
    assert Game.objects.count() == 90


def test_a_request_that_was_undone_is_not_taken_for_saved_when_it_comes_again(db):
    row = worked("H1", until="turns.end")
    saved = writing.tap(row.pk, "referee", "turns.end", {}, request="one").game
    writing.tap(row.pk, "referee", "undo", {"entry": [str(saved.version)]})
    with pytest.raises(Refused, match="has since been undone"):
        writing.tap(row.pk, "referee", "turns.end", {}, request="one")
