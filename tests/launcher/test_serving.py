"""The real command, from start to stop."""

import csv
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import psycopg
import pytest

from config.launcher import instance, links
from config.launcher.cluster import Cluster
from config.launcher.errors import LaunchError
from tests.servers import Server, empty_database, tablemarshal, wait_for

pytestmark = pytest.mark.slow
posix = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send these signals")


@pytest.fixture(scope="module")
def running():
    with Server() as server:
        yield server


@pytest.fixture
def server(running):
    if running.process.poll() is not None:
        running.start()
    return running


def test_the_links_work_as_soon_as_they_are_printed(server):
    for link in (server.referee, server.watch):
        home = server.client(link).get("/")
        assert home.status_code == 200
        assert "server" not in home.headers
    assert server.output == f"Referee: {server.referee}\nWatch: {server.watch}\n"


@posix
def test_a_second_start_opens_the_referees_page_again(server, tmp_path):
    (browser := tmp_path / "browser").write_text('#!/bin/sh\necho "$1" > "$0.opened"')
    browser.chmod(0o755)
    desktop = {"BROWSER": str(browser), "DISPLAY": ":9999"}
    again = tablemarshal("--host", "127.0.0.1", "--data-dir", server.data_dir, env=desktop)
    assert (again.returncode, again.stdout) == (0, server.output)
    assert (tmp_path / "browser.opened").read_text().strip() == server.referee
    assert server.client(server.referee).get("/").status_code == 200


def test_a_second_start_does_not_wait_for_ever_for_the_first(folder, monkeypatch):
    monkeypatch.setattr(instance, "PATIENCE_SECONDS", 0.2)
    # A killed server left this address behind.
    instance.publish(folder, instance.Address("127.0.0.1", 1))
    refused = pytest.raises(LaunchError, match="already running")
    with instance.claim(folder), refused, instance.claim(folder):
        pass


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_stops_everything_quietly(server, name):
    server.client(server.referee)
    before = server.output
    assert server.stop(signal.Signals[name]) == 0
    assert server.output == before
    assert not Cluster(server.data_dir).running


@pytest.mark.parametrize("victims", [["app"], ["app", "postgres"]])
def test_the_ordinary_start_recovers_from_a_kill(server, victims):
    referee = server.referee
    server.kill()
    if "postgres" in victims:
        server.kill_postgres()
    server.start()
    assert server.client(referee).get("/").status_code == 200


def test_pages_come_back_when_postgresql_is_killed_under_the_app(server):
    referee = server.client(server.referee)
    server.kill_postgres()
    wait_for(lambda: "running again" in server.output, "PostgreSQL to come back")
    assert referee.get("/").status_code == 200
    server.stop()


def test_commands_work_beside_the_app_and_without_it(server, tmp_path):
    commands = [["results"], ["verify"], ["backup", tmp_path / "club.backup"]]
    with ThreadPoolExecutor() as pool:
        beside = list(pool.map(lambda words: server.run(*words), commands))
        assert server.client(server.referee).get("/").status_code == 200
        server.stop()
        alone = list(pool.map(lambda words: server.run(*words), commands))
    restored = server.run("restore", tmp_path / "club.backup")
    assert [(each.returncode, each.stderr) for each in [*beside, *alone, restored]] == [(0, "")] * 7
    assert {"title", "winner"} <= set(next(csv.reader(alone[0].stdout.splitlines())))
    assert not Cluster(server.data_dir).running


def test_two_servers_start_at_once_on_one_empty_database(cluster_url, folder):
    with empty_database(cluster_url) as url, ExitStack() as stack, ThreadPoolExecutor() as pool:
        servers = [Server(database_url=url, data_dir=folder) for _ in range(2)]
        first, second = pool.map(stack.enter_context, servers)
        assert httpx.URL(first.referee).path == httpx.URL(second.referee).path
        assert second.client(first.referee).get("/").status_code == 200
        assert not Cluster(folder).exists


def test_the_demo_leaves_database_url_alone(cluster_url):
    with empty_database(cluster_url) as url, Server(demo=True, env={"DATABASE_URL": url}) as demo:
        assert demo.client(demo.referee).get("/").status_code == 200
        with psycopg.connect(url) as real_club:
            assert not real_club.execute("SELECT * FROM pg_stat_user_tables").fetchall()


@pytest.mark.parametrize(
    ("host", "public", "referee", "watch"),
    [
        ("0.0.0.0", "", "http://127.0.0.1:8000", "http://192.168.1.20:8000"),
        ("laptop.test", "", "http://laptop.test:8000", "http://laptop.test:8000"),
        ("::1", "", "http://[::1]:8000", "http://[::1]:8000"),
        ("127.0.0.1", "https://club.example", "https://club.example", "https://club.example"),
    ],
)
def test_where_the_links_point(db, settings, monkeypatch, host, public, referee, watch):
    monkeypatch.setattr("games.access.network.addresses", lambda: ["192.168.1.20", "10.0.0.2"])
    settings.PUBLIC_URL = public
    printed = links.for_server(host, 8000)
    assert printed.referee.startswith(f"{referee}/join/")
    assert printed.watch.startswith(f"{watch}/join/")
