"""What goes into a backup comes back out."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.apps import apps
from django.db import connection, transaction

from games.access.visitors import Role
from games.backups import files, manifest, saving, schema
from games.log.verify import verify
from games.models import Game, Seat
from rosters.models import Player
from tests import tables
from tests.backups import clubs
from tests.cast import phone_of, visitor
from tests.factories import PlayerFactory
from tests.servers import wait_for


def test_every_table_and_column_is_saved_but_the_laptops_own(club):
    listed = clubs.manifest(clubs.taken())["tables"]
    assert {name: set(table["columns"]) for name, table in listed.items()} == {
        manifest.saved_name(model._meta.db_table): {f.column for f in model._meta.concrete_fields}
        for model in apps.get_models(include_auto_created=True)
        if model._meta.db_table not in manifest.LAPTOP_TABLES
    }


def test_an_empty_club_becomes_the_same_club(club, tmp_path):
    finished, playing = club
    before, secrets = clubs.everything(), tables.game_of(playing).secrets_of("red")
    files.backup(path := tmp_path / "club.tmbackup")
    clubs.wipe()
    assert files.restore(path) == f"Restored 2 players and 2 games from {path}."
    assert clubs.everything() == before
    assert verify() == (2, [])
    game = tables.game_of(playing)
    assert secrets
    assert game.secrets_of("red") == secrets
    assert not game.state.shown
    assert Player.objects.get(pk=finished.red_player_id).name == clubs.AWKWARD


def test_new_rows_get_new_ids_afterwards(club):
    data = clubs.taken()
    clubs.wipe()
    clubs.restore(data)
    assert tables.worked("T3").pk == club[1].pk + 1
    assert verify() == (3, [])


def test_a_game_that_a_restore_takes_away_leaves_its_address_unused(club, referee):
    data, lost = clubs.taken(), tables.worked("T3")
    clubs.restore(data)
    tables.worked("T3")
    assert referee.get(f"/games/{lost.pk}/").status_code == 404


def test_the_file_is_its_owners_alone_and_holds_no_pass(club, referee, tmp_path):
    files.backup(path := tmp_path / "club")
    key = referee.cookies["tablemarshal"].value.encode()
    assert not any(key in text for text in clubs.unpacked(path.read_bytes()).values())
    assert os.name == "nt" or path.stat().st_mode & 0o777 == 0o600


def test_a_failed_backup_leaves_the_earlier_file(club, tmp_path, monkeypatch):
    def fill_up(file):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (path := tmp_path / "club").write_text("earlier")
    monkeypatch.setattr(saving, "write", fill_up)
    with pytest.raises(files.BackupError, match="No space left"):
        saving.save(path)
    assert [(each, each.read_text()) for each in tmp_path.iterdir()] == [(path, "earlier")]


def test_a_backup_is_of_one_moment(club, monkeypatch):
    def elsewhere():
        tables.worked("T3")
        connection.close()

    def interrupted(cursor, table, contents, lines=saving._lines):
        if table == "games_game":
            with ThreadPoolExecutor() as pool:
                pool.submit(elsewhere).result()
        return lines(cursor, table, contents)

    before = clubs.content(clubs.taken())
    monkeypatch.setattr(saving, "_lines", interrupted)
    assert clubs.content(clubs.taken()) == before
    assert Game.objects.count() == 3


def test_a_restore_lets_a_tap_in_progress_finish_and_saves_it(club, backups_folder):
    def restore():
        try:
            return clubs.restore(data)
        finally:
            connection.close()

    def waiting():
        with connection.cursor() as cursor:
            cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
            return cursor.fetchone()[0]

    data = clubs.taken()
    with ThreadPoolExecutor() as pool, transaction.atomic():
        Game.objects.update(title="Renamed")
        restoring = pool.submit(restore)
        wait_for(waiting, "the restore to wait")
        # The restore holds the players and wants the games, so this would be a deadlock.
        PlayerFactory()
    replaced = restoring.result()[1].read_bytes()
    assert len(clubs.rows(replaced, "players")) == 3
    assert clubs.content(clubs.taken()) == clubs.content(data)


def test_summaries_come_from_the_logs_and_not_from_the_file(club):
    before = clubs.everything()
    data = clubs.edited(clubs.taken(), "games", lambda row: row | {"red_vp": 99, "winner": "draw"})
    clubs.restore(clubs.edited(data, "seats", lambda row: row | {"outcome": "draw"}))
    assert clubs.everything() == before


@pytest.mark.parametrize("harm", ["garbled", "gap", "no end"])
def test_one_unreadable_log_stays_so_and_harms_nothing_else(club, referee, harm):
    finished, playing = club
    number = finished.version if harm == "no end" else 3

    def spoil(entry):
        if (entry["game_id"], entry["number"]) != (finished.pk, number):
            return entry
        return entry | {"events": "[{]"} if harm == "garbled" else None

    clubs.restore(clubs.edited(clubs.taken(), "entries", spoil))
    data = clubs.taken()
    clubs.restore(data)
    assert clubs.everything()["entries"] == clubs.content(data)["entries"]
    assert referee.get(f"/games/{finished.pk}/").status_code == 410
    assert referee.get(f"/games/{playing.pk}/").status_code == 200
    assert Game.objects.get(pk=finished.pk).winner == finished.winner
    assert Seat.objects.filter(game=finished, outcome="win").count() == 1


@pytest.mark.parametrize(
    ("was", "now"),
    [
        ('"source":', '"source":999'),
        ('"faction":"', '"faction":"' + "x" * 500),
        ("Otto", "\\u0000"),
    ],
    ids=["unknown units", "a long faction", "a NUL"],
)
def test_a_log_that_reads_but_cannot_be_summed_up_stops_no_restore(club, was, now):
    def spoil(entry):
        if (entry["game_id"], entry["number"]) != (club[0].pk, 1):
            return entry
        assert was in entry["events"]
        return entry | {"events": entry["events"].replace(was, now)}

    before = clubs.taken()
    clubs.restore(clubs.edited(before, "entries", spoil))
    for table in ("games", "seats"):
        assert clubs.everything()[table] == clubs.content(before)[table]


def test_a_backup_made_before_an_upgrade_restores(club):
    with transaction.atomic():
        schema.clear()
        schema.migrate(manifest.FORMAT_1_MIGRATIONS)
        with connection.cursor() as cursor:
            cursor.execute("INSERT INTO rosters_player (name, archived) VALUES ('Maud', false)")
        older = clubs.taken()
        transaction.set_rollback(True)
    assert clubs.manifest(older)["migrations"] == manifest.FORMAT_1_MIGRATIONS
    latest = schema.latest_migrations()
    clubs.restore(older)
    assert [player.name for player in Player.objects.all()] == ["Maud"]
    assert schema.latest_migrations() == latest


def test_the_referee_the_room_and_the_same_players_keep_their_passes(club, referee, watcher):
    data = clubs.taken()
    phone, newcomer = phone_of(club[0].blue_player), phone_of(PlayerFactory())
    clubs.restore(data)
    statuses = [client.get("/").status_code for client in (referee, watcher, phone, newcomer)]
    assert statuses == [200, 200, 200, 403]
    assert referee.get("/backups/").status_code == 200
    assert phone_of(club[0].red_player).get("/").status_code == 200


def test_a_namesake_in_another_club_does_not_inherit_a_pairing(club):
    other = clubs.edited(clubs.taken(), "games", lambda row: row | {"origin": f"x{row['id']}"})
    phone, referee = phone_of(club[0].blue_player), visitor(Role.REFEREE)
    clubs.restore(other)
    assert (phone.get("/").status_code, referee.get("/").status_code) == (403, 200)
