"""The private PostgreSQL, against real processes."""

import os
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

import psycopg
import pytest

from config.launcher import postmaster, programs
from config.launcher.accounts import is_root
from config.launcher.cluster import Cluster
from config.launcher.errors import LaunchError
from config.launcher.sharing import private_database
from tests.servers import kill_postgres, wait_for

pytestmark = pytest.mark.slow
as_root = pytest.mark.skipif(not is_root(), reason="only root runs PostgreSQL as somebody else")


def ask(url, query):
    with psycopg.connect(url) as connection:
        return connection.execute(query).fetchone()[0]


def write_score(url):
    with psycopg.connect(url) as connection:
        connection.execute("CREATE TABLE score AS SELECT 18 AS points")


def score(url):
    with suppress(psycopg.OperationalError):
        return ask(url, "SELECT points FROM score")


def pid(folder):
    return postmaster.serving(Cluster(folder).data).process.pid


@pytest.fixture
def club(folder):
    """A stopped cluster with one row in it."""
    with private_database(folder / "club") as url:
        write_score(url)
    return folder / "club"


def test_a_new_cluster_is_durable_private_and_utf8_whatever_the_locale(folder, monkeypatch):
    monkeypatch.setenv("LC_ALL", "POSIX")
    with private_database(folder / "Zoë's club") as url:
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            assert ask(url, f"SHOW {setting}") == "on"
        assert ask(url, "SHOW listen_addresses") == "127.0.0.1"
        assert ask(url, "SELECT upper('zoë')") == "ZOË"
        with pytest.raises(psycopg.OperationalError, match="password"):
            psycopg.connect(url, password="wrong")


def test_the_last_one_out_stops_it(club):
    with ExitStack() as first, ExitStack() as second:
        url = first.enter_context(private_database(club))
        assert second.enter_context(private_database(club)) == url
        started = pid(club)
        first.close()
        assert (score(url), pid(club)) == (18, started)
    assert not Cluster(club).running


def test_it_is_started_again_when_it_dies_under_a_user(folder):
    with private_database(folder) as url:
        write_score(url)
        killed = kill_postgres(folder)
        assert wait_for(lambda: score(url), "PostgreSQL to come back") == 18
        assert pid(folder) != killed.pid


def test_a_server_left_behind_is_adopted_and_then_stopped(club):
    Cluster(club).start(keep_port=False)
    orphan = pid(club)
    with private_database(club) as url:
        assert (score(url), pid(club)) == (18, orphan)
    assert not Cluster(club).running


def test_a_stale_pid_file_is_cleared_and_the_new_owner_of_the_number_is_left_alone(club):
    data = Cluster(club).data
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        for text in ("", "\0\0\0", f"{bystander.pid}\n{data}\n0\n5432\n\n\n\nready\n"):
            (data / "postmaster.pid").write_text(text)
            with private_database(club) as url:
                assert score(url) == 18
        assert bystander.poll() is None
        bystander.communicate(b"\n")


def test_another_port_is_chosen_when_the_old_one_has_been_taken(club):
    old = urlsplit(Cluster(club).url).port
    with socket.create_server(("127.0.0.1", old)), private_database(club) as url:
        assert score(url) == 18


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot move a folder that is in use")
def test_a_folder_moved_from_under_an_orphaned_server_opens(club):
    Cluster(club).start(keep_port=False)
    orphan = postmaster.serving(Cluster(club).data).process
    with private_database(club.rename(club.with_name("moved"))) as url:
        assert score(url) == 18
        assert not orphan.is_running() or orphan.status() == "zombie"


def test_a_copy_opens_beside_its_running_original(club):
    with private_database(club) as original:
        started = pid(club)
        copy = shutil.copytree(club, club.with_name("copy"))
        with private_database(copy) as url:
            assert url != original
            assert score(url) == 18
        assert pid(club) == started


def test_shell_characters_in_the_path_stay_text(folder):
    club = folder / """$HOME `true` $(true) "a" 'b' \\ ; & * %PATH%"""
    with private_database(club) as url:
        assert ask(url, "SHOW data_directory") == str(Cluster(club).data)
        assert Cluster(club).running
    assert not Cluster(club).running
    assert list(folder.iterdir()) == [club]


def test_a_copy_that_dropped_empty_folders_opens(club):
    for path in sorted(club.rglob("*"), reverse=True):
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
    with private_database(club) as url, psycopg.connect(url) as connection:
        connection.execute("NOTIFY room; CHECKPOINT")
        assert score(url) == 18


def test_an_existing_cluster_asks_for_the_major_version_that_made_it(club, monkeypatch):
    find, asked = programs.find, []
    monkeypatch.setattr(programs, "find", lambda *args: asked.append(args[1]) or find(*args))
    with private_database(club) as url:
        assert asked == [int(ask(url, "SHOW server_version_num")) // 10000]


def test_a_damaged_cluster_gets_a_sentence(club):
    (Cluster(club).data / "global" / "pg_control").write_bytes(b"x" * 8192)
    with pytest.raises(LaunchError, match="PostgreSQL did not start"), private_database(club):
        pass


@as_root
def test_an_empty_private_folder_is_made_reachable(folder):
    folder.chmod(0o700)
    with private_database(folder) as url:
        assert ask(url, "SELECT 1") == 1


@as_root
@pytest.mark.parametrize("name", [".", "club"])
def test_a_folder_that_is_not_ours_is_never_loosened(folder, name):
    (folder / "diary.txt").touch()
    folder.chmod(0o700)
    with pytest.raises(LaunchError, match="cannot enter"), private_database(folder / name):
        pass
    assert folder.stat().st_mode & 0o777 == 0o700
