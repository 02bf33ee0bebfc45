"""A club whose database is damaged can always be brought back, and no command loses one."""

import os
import shlex
import shutil
import subprocess

import psycopg
import pytest

from config.launcher import folders, recovery
from config.launcher.cluster import Cluster
from config.launcher.errors import Damaged, LaunchError
from config.launcher.sharing import private_database
from tests.backups.test_commands import GOOD, output
from tests.launcher.test_refusals import LOCAL
from tests.servers import COMMAND, Server, tablemarshal

pytestmark = pytest.mark.slow
AUTOMATIC = "2026-01-02T190000.000000Z-game.tmbackup"


@pytest.fixture(scope="module")
def original():
    """A stopped club whose newest automatic backup is cut off."""
    with folders.throwaway() as folder:
        output(tablemarshal("restore", GOOD, "--data-dir", folder))
        (folder / "backups").mkdir(exist_ok=True)
        shutil.copy(GOOD, folder / "backups" / AUTOMATIC)
        (folder / "backups" / AUTOMATIC.replace("T19", "T20")).write_bytes(GOOD.read_bytes()[:999])
        yield folder


@pytest.fixture
def club(original, folder):
    return shutil.copytree(original, folder / "the club")


def spoil(path):
    with path.open("r+b") as file:
        file.write(b"x" * 4096)
    return path


def spoil_table(club, table="games_entry"):
    with private_database(club) as url, psycopg.connect(url) as connection:
        [(name,)] = connection.execute("SELECT pg_relation_filepath(%s)", [table])
    return spoil(Cluster(club).data / name)


def spoil_control_file(club):
    return spoil(Cluster(club).data / "global" / "pg_control")


def spoil_catalogue(club):
    return spoil_table(club, "pg_authid")


def spoil_version_file(club):
    return spoil(Cluster(club).data / "PG_VERSION")


@pytest.mark.parametrize("damage", [spoil_control_file, spoil_catalogue, spoil_version_file])
def test_a_restore_sets_the_damaged_data_aside(club, damage):
    spoilt = damage(club).relative_to(club)
    said = output(tablemarshal("restore", GOOD, "--data-dir", club))
    [aside] = club.glob("damaged-*")
    assert f"set aside in {aside}" in said
    assert (aside / spoilt).read_bytes().startswith(b"xxxx")
    assert "all sound" in output(tablemarshal("verify", "--data-dir", club))
    assert not Cluster(club).running


def test_a_start_names_the_newest_whole_backup_and_a_command_that_works(club):
    spoil_control_file(club)
    started = tablemarshal(*LOCAL, "--data-dir", club)
    assert started.returncode == 1
    [command] = [line for line in started.stderr.splitlines() if AUTOMATIC in line]
    subprocess.run(shlex.split(command), check=True)
    assert "all sound" in output(tablemarshal("verify", "--data-dir", club))


def test_one_damaged_page_is_reported_at_the_start_and_by_a_backup(club, tmp_path):
    spoilt = spoil_table(club)
    assert AUTOMATIC in tablemarshal("backup", tmp_path / "new", "--data-dir", club).stderr
    with Server(data_dir=club) as server:
        assert AUTOMATIC in server.output
        assert "set aside" in output(server.run("restore", GOOD))
        assert "all sound" in output(server.run("verify"))
    assert spoilt.read_bytes().startswith(b"xxxx")


def test_a_cluster_that_is_in_use_is_not_moved(club):
    refused = pytest.raises(LaunchError, match="stop it first")
    with private_database(club), refused, recovery.set_aside(club):
        pass
    assert not list(club.glob("damaged-*"))


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("damage", [spoil_table, spoil_control_file])
def test_somebody_at_the_keyboard_need_only_say_yes(club, damage):
    damage(club)
    keyboard, terminal = os.openpty()
    command = [COMMAND, *LOCAL, "--data-dir", club]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, text=True) as process:
        try:
            os.write(keyboard, b"yes\n")
            assert process.stdout.readline().startswith("Referee: ")
        finally:
            process.terminate()
            os.close(keyboard)
            os.close(terminal)
    assert "all sound" in output(tablemarshal("verify", "--data-dir", club))


def test_a_file_that_is_no_backup_moves_nothing(club):
    spoil_control_file(club)
    assert (
        "not a Table Marshal backup" in tablemarshal("restore", __file__, "--data-dir", club).stderr
    )
    assert not list(club.glob("damaged-*"))


def test_the_damaged_data_goes_back_if_the_restore_then_fails(club):
    spoilt = spoil_control_file(club)

    def fail_with_a_new_cluster():
        with recovery.set_aside(club), private_database(club):
            raise LaunchError

    with pytest.raises(LaunchError):
        fail_with_a_new_cluster()
    assert spoilt.read_bytes().startswith(b"xxxx")
    assert not list(club.glob("damaged-*"))
    with pytest.raises(Damaged), private_database(club):
        pass


def test_a_start_with_the_database_gone_points_to_the_backups(club):
    shutil.rmtree(club / "database")
    with Server(data_dir=club) as server:
        assert AUTOMATIC in server.output
