"""The real commands, on real data folders and a DATABASE_URL server."""

import os
import subprocess
import sys
from pathlib import Path

import psycopg
import pytest

from config.launcher import folders
from games.backups import files
from rosters.models import Player
from tests.backups import clubs
from tests.servers import Server, empty_database, tablemarshal, wait_for

pytestmark = pytest.mark.slow
GOOD = Path(__file__).parent.parent / "fixtures" / "club-1.0.tmbackup"


def output(result):
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_club_moves_to_an_empty_folder_and_to_another_server(folder, cluster_url, tmp_path):
    first, again = tmp_path / "first", tmp_path / "again"
    with Server(demo=True, games=40) as server:
        output(server.run("backup", first))
        results = output(server.run("results"))
        started = wait_for(lambda: list(server.data_dir.glob("backups/*-start.*")), "a backup")
        assert clubs.content(started[0].read_bytes()) == clubs.content(first.read_bytes())
    assert "secret.sealed" in str(clubs.rows(first.read_bytes(), "entries"))
    assert len(results.splitlines()) > 10
    with folders.throwaway() as other, empty_database(cluster_url) as url:
        for place, env in ((folder, {}), (other, {"DATABASE_URL": url})):
            said = output(tablemarshal("restore", first, "--data-dir", place, env=env))
            assert "and 40 games" in said
            output(tablemarshal("backup", again, "--data-dir", place, env=env))
            assert clubs.content(again.read_bytes()) == clubs.content(first.read_bytes())
            assert output(tablemarshal("results", "--data-dir", place, env=env)) == results


@pytest.mark.parametrize("command", ["backup", "results", "verify"])
def test_a_command_that_only_reads_makes_no_club(command, folder, cluster_url, tmp_path):
    (file := tmp_path / "good").write_bytes(GOOD.read_bytes())
    words = [command, file] if command == "backup" else [command]
    with empty_database(cluster_url) as url:
        for place, env in ((folder / "clbu", {}), (folder, {}), (folder, {"DATABASE_URL": url})):
            result = tablemarshal(*words, "--data-dir", place, env=env)
            assert (result.returncode, result.stdout) == (1, "")
            assert "There is no club in" in result.stderr
    assert not list(folder.iterdir())
    assert file.read_bytes() == GOOD.read_bytes()


def test_a_backup_replaces_no_other_file_and_no_club_with_an_empty_one(db, tmp_path):
    for precious, reason in ((b"My diary", "not a backup"), (GOOD.read_bytes(), "club is empty")):
        (file := tmp_path / "file").write_bytes(precious)
        with pytest.raises(files.BackupError, match=reason):
            files.backup(file)
        assert file.read_bytes() == precious
    Player.objects.create(name="Maud")
    (placeholder := tmp_path / "placeholder").touch()
    for replaceable in (file, placeholder):
        files.backup(replaceable)
        assert [row["name"] for row in clubs.rows(replaceable.read_bytes(), "players")] == ["Maud"]


def test_restoring_a_missing_file_makes_no_club(folder):
    result = tablemarshal("restore", folder / "missing", "--data-dir", folder / "club")
    assert "cannot be read" in result.stderr
    assert not list(folder.iterdir())


def test_an_upgrade_first_saves_the_club_as_it_was(folder, cluster_url):
    with empty_database(cluster_url) as url:
        env = {"DATABASE_URL": url, "TABLEMARSHAL_DATA_DIR": str(folder)}
        older = [sys.executable, "manage.py", "migrate", "rosters", "0001"]
        subprocess.run(older, env=os.environ | env, check=True, capture_output=True)
        with psycopg.connect(url) as connection:
            connection.execute("INSERT INTO rosters_player (name, archived) VALUES ('Maud', false)")
        output(tablemarshal("verify", env=env))
        (saved,) = folder.glob("backups/*-upgrade.*")
        assert "games.jsonl" not in clubs.unpacked(saved.read_bytes())
        assert "1 player and 0 games" in output(tablemarshal("restore", saved, env=env))
