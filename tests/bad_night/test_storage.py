"""A full disk, a moved folder, another PostgreSQL and a damaged log, each with a club in it."""

import os
import re
import shutil
import subprocess
from contextlib import suppress
from random import Random

import psycopg
import pytest

from tests.bad_night.conftest import assert_sound, id_of, posix, served
from tests.driver import Device, Page
from tests.launcher.test_programs import install
from tests.servers import Server, wait_for

pytestmark = pytest.mark.slow
FULL = "The laptop's disk is full."


@pytest.fixture
def small_disk(folder):
    try:
        mount = ["mount", "-t", "tmpfs", "-o", "size=160m,mode=711", "tmpfs", folder]
        subprocess.run(mount, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("a small filesystem cannot be mounted here, which takes root on Linux")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(disk):
    assert disk.is_mount()
    with (disk / "filler").open("ab", buffering=0) as filler, suppress(OSError):
        for _ in range(200):
            filler.write(bytes(2**20))
    assert shutil.disk_usage(disk).free == 0
    return disk / "filler"


def entries(server):
    return server.sql("SELECT * FROM games_entry ORDER BY game_id, number")


def test_the_disk_fills_up(sample_club, small_disk):
    with Server(data_dir=shutil.copytree(sample_club, small_disk / "club")) as server:
        referee, watcher = Device(server, server.referee), Device(server, server.watch)
        page = referee.adjust(referee.start_game())
        before, filler = entries(server), fill(small_disk)
        answer = referee.send(referee.adjustment(page))
        assert answer.status_code == 507
        assert answer.text.startswith(f"{FULL} That was not saved")
        assert watcher.page(page.path).score == page.score
        assert entries(server) == before
        assert "attachment" in referee.post("/backups/download/").headers["Content-Disposition"]
        filler.unlink()
        page = referee.page(page.path)
        page = referee.adjust(page)

        # PostgreSQL itself stops dead when it has no room for its journal.
        before = entries(server)
        with psycopg.connect(server.database_url, autocommit=True) as other:
            filler = fill(small_disk)
            with pytest.raises(psycopg.OperationalError):
                other.execute(
                    "SELECT pg_logical_emit_message(false, '', ''), pg_switch_wal() "
                    "FROM generate_series(1, 20)"
                )
        answer = referee.send(referee.adjustment(page))
        assert (answer.status_code, answer.text[: len(FULL)]) == (507, FULL)
        filler.unlink()
        wait_for(lambda: watcher.get("/").status_code == 200, "the club to come back")
        assert entries(server) == before
        assert referee.adjust(page).version == page.version + 1
        assert "Traceback" not in server.output

        server.stop()
        filler = fill(small_disk)
        [sentence] = server.run("verify").stderr.splitlines()
        assert "is full" in sentence
        filler.unlink()
        assert_sound(server)


@posix
def test_the_club_opens_in_a_new_place_and_under_a_new_postgresql(sample_club, folder):
    with Server(data_dir=shutil.copytree(sample_club, folder / "club")) as server:
        referee = Device(server, server.referee)
        page, before = referee.adjust(referee.start_game()), entries(server)
    moved = shutil.move(folder / "club", folder / "Zoë's club, moved")
    newer = install(99, folder / "upgrade")
    shutil.copy(newer / "postgres", newer / "pg_ctl")
    with Server(data_dir=moved, env={"PATH": f"{newer}:{os.environ['PATH']}"}) as server:
        assert entries(server) == before
        assert Device(server, server.referee).adjust(page).version == page.version + 1
        assert_sound(server)


DAMAGE = [
    "UPDATE games_entry SET events = left(events, 20) WHERE {last}",
    "UPDATE games_entry SET events = '[]' WHERE {last}",
    "UPDATE games_entry SET events = regexp_replace(events, '\"type\":\"', '\\&x') WHERE {last}",
    "UPDATE games_entry SET events = replace(events, 'red', 'green') WHERE {last}",
    "UPDATE games_entry SET events = regexp_replace(events, '\"unit\":\"', '\\&x') WHERE {game}",
    "DELETE FROM games_entry WHERE {game} AND number = 2",
    "DELETE FROM games_entry WHERE {last}",
    "DELETE FROM games_entry WHERE {game}",
]


def test_an_unreadable_log_spoils_only_its_own_game(sample_club):
    with served(sample_club) as server:
        referee, watcher = Device(server, server.referee), Device(server, server.watch)
        sound, damaged = referee.start_game(), []
        for damage in DAMAGE:
            page, random = referee.start_game(), Random(1)
            while not (falls := [b for b in page.buttons if b.startswith("casualties.record")]):
                page = referee.play(page, random)
            page = Page(referee.send(page.tap(falls[0])).raise_for_status().text)
            damaged.append(page := referee.adjust(page))
            game = f"game_id = {id_of(page)}"
            damage = damage.format(game=game, last=f"{game} AND number = {page.version}")
            server.sql(f"SET session_replication_role = replica; {damage}")
        server.stop()
        server.start()

        for page in damaged:
            for part in ("", "live/", "log/", "print/"):
                answer = watcher.get(page.path + part)
                assert answer.status_code == 410, (page.path, part)
                assert "log cannot be read" in answer.text
            assert referee.send(referee.adjustment(page)).status_code == 410
        assert referee.adjust(sound).version == sound.version + 1
        assert referee.post("/games/new/", {"like": ""}).status_code == 200
        menu = re.findall(r'href="(/[\w/]*/)"', referee.get("/").text.partition("</nav>")[0])
        assert {referee.get(path).status_code for path in ["/projector/", *menu]} == {200}
        referee.post(f"{damaged[0].path}details/", {"archived": "yes"}).raise_for_status()
        assert damaged[0].path not in watcher.get("/").text
        assert "Traceback" not in server.output

        verified = server.run("verify")
        assert verified.returncode == 1
        named = set(map(int, re.findall(r"^Game (\d+),", verified.stdout, re.MULTILINE)))
        assert named == set(map(id_of, damaged))
