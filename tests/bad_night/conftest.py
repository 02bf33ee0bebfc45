"""Real servers, each on its own copy of one small club."""

import os
import shutil
from contextlib import contextmanager

import pytest

from config.launcher import folders
from tests.driver import Device
from tests.servers import Server

posix = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals, limits or programs")


def pytest_addoption(parser):
    parser.addoption("--kills", type=int, default=3, help="rounds of SIGKILL in the middle of play")


@pytest.fixture(scope="session")
def sample_club():
    with folders.throwaway() as folder:
        with Server(demo=True, games=1, data_dir=folder):
            pass
        yield folder


@contextmanager
def served(club, **options):
    with folders.throwaway() as folder:
        shutil.copytree(club, folder, dirs_exist_ok=True)
        with Server(data_dir=folder, **options) as server:
            yield server


@pytest.fixture(scope="module")
def server(sample_club):
    with served(sample_club) as server:
        yield server


@pytest.fixture
def referee(server):
    return Device(server, server.referee)


@pytest.fixture
def watcher(server):
    return Device(server, server.watch)


@pytest.fixture
def page(referee):
    return referee.start_game()


def id_of(page):
    return int(page.path.split("/")[2])


def red_player(server, page):
    return server.sql("SELECT red_player_id FROM games_game WHERE id = %s", id_of(page))[0][0]


def blue_player(server, page):
    return server.sql("SELECT blue_player_id FROM games_game WHERE id = %s", id_of(page))[0][0]


def assert_sound(server):
    verified = server.run("verify")
    assert verified.returncode == 0, verified.stdout + verified.stderr
