"""Downloading and restoring in the browser."""

from io import BytesIO

from games.backups import automatic, folder
from games.log import writing
from rosters.models import Player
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


def test_an_upload_is_restored_and_can_be_undone(club, shelved, referee):
    data = clubs.taken()
    PlayerFactory()
    page = referee.post("/backups/restore/", {"file": BytesIO(data)}, follow=True)
    assert "now has 2 players and 2 games. To undo" in page.text
    page = referee.post("/backups/restore/", {"copy": folder.copies()[0].path.name}, follow=True)
    assert "now has 3 players" in page.text


def test_a_refusal_gives_the_cause(club, shelved, referee):
    (shelved.parent / "outside.tmbackup").write_bytes(clubs.taken())
    for sent, cause in [
        ({}, "Choose a backup file"),
        ({"file": BytesIO(b"")}, "is empty"),
        ({"file": BytesIO(clubs.taken()[:2000])}, "is cut off"),
        ({"copy": "../outside.tmbackup"}, "no longer there"),
    ]:
        response = referee.post("/backups/restore/", sent)
        assert (response.status_code, cause in response.text) == (422, True)
    assert Player.objects.count() == 2


def test_the_list_says_what_each_holds(club, shelved, referee, django_assert_max_num_queries):
    automatic.before_migration()
    (shelved / "2026-01-01T120000.000000Z-game.tmbackup").write_text("spoilt")
    with django_assert_max_num_queries(3):
        page = referee.get("/backups/").text
    assert "Before an upgrade" in page
    assert "2 games <small>2 players" in page
    assert "Cannot be read" in page
