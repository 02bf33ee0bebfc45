"""Downloading and restoring in the browser."""

from io import BytesIO

from games.backups import automatic, folder
from games.log import writing
from rosters.models import Player, Roster, Unit
from scoring.engine.asides import Looked
from tests import tables
from tests.backups import clubs
from tests.cast import phone_of
from tests.factories import PlayerFactory


def looks(row):
    return tables.game_of(row).state.said(Looked).count(Looked(None))


def test_only_the_referee_gets_in(club, watcher, stranger):
    for client in (watcher, stranger, phone_of(club[0].red_player)):
        for path in ("/backups/", "/backups/download/", "/backups/restore/"):
            assert client.get(path).status_code == client.post(path).status_code == 403


def test_a_download_is_a_look_at_each_game_with_a_sealed_secret(club, referee):
    finished, playing = club
    nothing_sealed, undone = tables.worked("T3", until=0), tables.worked("T3", until=2)
    writing.tap(undone.pk, "referee", "undo", {"entry": [str(undone.version)]})
    assert referee.get("/backups/download/").status_code == 302
    before = clubs.content(clubs.taken())
    response = referee.post("/backups/download/", {"submission": "one"})
    assert clubs.content(response.content) == before
    assert response["Content-Disposition"].endswith('.tmbackup"')
    referee.post("/backups/download/", {"submission": "one"})
    assert [looks(row) for row in (finished, playing, nothing_sealed, undone)] == [0, 1, 0, 1]
    referee.post("/backups/download/", {"submission": "two"})
    assert looks(playing) == 2


def test_an_upload_is_restored_and_can_be_undone(club, backups_folder, referee):
    data = clubs.taken()
    PlayerFactory()
    page = referee.post("/backups/restore/", {"file": BytesIO(data)}, follow=True)
    assert "now has 2 players and 2 games." in page.text
    assert f'?copy={folder.copies()[0].path.name}">go back' in page.text
    page = referee.post("/backups/restore/", {"copy": folder.copies()[0].path.name}, follow=True)
    assert "now has 3 players" in page.text


def test_a_refusal_gives_the_cause(club, backups_folder, referee):
    (backups_folder.parent / "outside.tmbackup").write_bytes(clubs.taken())
    for sent, cause in [
        ({}, "Choose a backup file"),
        ({"file": BytesIO(b"")}, "is empty"),
        ({"file": BytesIO(clubs.taken()[:2000])}, "is cut off"),
        ({"copy": "../outside.tmbackup"}, "no longer there"),
    ]:
        response = referee.post("/backups/restore/", sent)
        assert (response.status_code, cause in response.text) == (422, True)
    assert Player.objects.count() == 2


def test_the_list_tells_backups_of_one_minute_apart(
    club, backups_folder, referee, django_assert_max_num_queries
):
    writing.tap(club[1].pk, "referee", "desk.note", {"text": ["Sun."]})
    automatic.before_migration()
    Unit.objects.update(cost=1)
    automatic.before_migration()
    writing.tap(club[1].pk, "referee", "desk.note", {"text": ["Rain."]})
    automatic.before_migration()
    (backups_folder / "2026-01-01T120000.000000Z-game.tmbackup").write_text("spoilt")
    with django_assert_max_num_queries(3):
        page = referee.get("/backups/").text
    noted, edited, first, spoilt = page.split("<li>")[1:]
    assert "Before an upgrade" in first
    assert "2 games, 2 players" in first
    assert f"in progress at log entry {club[1].version + 1}<" in first
    assert "one below in its rosters<" in edited
    assert f"in progress at log entry {club[1].version + 2}<" in noted
    assert "one below in its games<" in noted
    assert "Cannot be read" in spoilt


def test_restoring_an_automatic_backup_asks_first_and_says_what_will_go(
    club, backups_folder, referee
):
    automatic.before_migration()
    writing.tap(club[1].pk, "referee", "desk.note", {"text": ["Rain."]})
    tables.worked("T3", tables.rosters(red=PlayerFactory(name="Ida"), blue=PlayerFactory()))
    before = clubs.everything()
    page = referee.get("/backups/restore/", {"copy": folder.copies()[0].path.name}).text
    games, later_play, players, rosters = page.split("<h3>")[1:]
    assert "Ida v " in games
    assert club[1].scenario_title in later_play
    assert ">Ida<" in players
    assert Roster.objects.latest("id").name in rosters
    assert clubs.everything() == before
    assert referee.get("/backups/restore/", {"copy": "gone"}).status_code == 422


def test_a_restore_shows_in_the_log_of_each_game_with_a_secret(club, referee):
    finished, playing = club
    nothing_sealed, undone = tables.worked("T3", until=0), tables.worked("T3", until=2)
    writing.tap(undone.pk, "referee", "undo", {"entry": [str(undone.version)]})
    data = referee.post("/backups/download/").content
    referee.post("/backups/restore/", {"file": BytesIO(data)})
    games = finished, playing, nothing_sealed, undone
    logs = [referee.get(f"/games/{row.pk}/log/").text for row in games]
    assert ["restored from a backup made on" in log for log in logs] == [False, True, False, True]
