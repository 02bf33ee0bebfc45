"""A data folder of release 1.0 opens whole.

The fixture is a pg_dump of that release's demo club, with its `results`. Never regenerate them.
"""

import csv
import gzip
from pathlib import Path

import psycopg
import pytest

from config.launcher.cluster import Cluster
from config.launcher.sharing import private_database
from tests.backups.test_commands import output
from tests.driver import Device
from tests.servers import Server

FIXTURES = Path(__file__).parent.parent / "fixtures"
UNFINISHED_LOGS = "SELECT game_id, number, events FROM public.games_entry WHERE game_id > 10"
REFEREES_LINK = "/join/xGhb7uIlsh6L58G5P-nsGg/"
UNFINISHED = range(11, 21)
HUNT, REDS_MARKS = "/games/16/", "Yüzbaşı, Alchemist and Assassin"


@pytest.mark.slow
def test_results_unfinished_games_secrets_and_links_all_survive(folder):
    with private_database(folder) as url, psycopg.connect(url) as connection:
        connection.execute(gzip.decompress((FIXTURES / "database-1.0.sql.gz").read_bytes()))
        entries = connection.execute(UNFINISHED_LOGS).fetchall()
    # That release kept PostgreSQL's log inside the cluster.
    Cluster(folder).log.rename(Cluster(folder).data / "server.log")

    with Server(data_dir=folder) as server:
        assert sorted(entries) == sorted(server.sql(UNFINISHED_LOGS))
        assert server.referee.endswith(REFEREES_LINK)
        assert list(folder.glob("backups/*-upgrade.*"))
        before = csv.DictReader((FIXTURES / "database-1.0.csv").read_text("utf-8").splitlines())
        after = csv.DictReader(output(server.run("results")).splitlines())
        for old, new in zip(before, after, strict=True):
            assert old.items() <= new.items()

        referee, watcher = Device(server, server.referee), Device(server, server.watch)
        for game in UNFINISHED:
            page = referee.page(f"/games/{game}/")
            assert not page.over
            assert referee.adjust(page).version == page.version + 1
        assert REDS_MARKS not in watcher.get(HUNT).text + watcher.get(f"{HUNT}log/").text
        [(player,)] = server.sql("SELECT red_player_id FROM games_game WHERE id = 16")
        assert REDS_MARKS in referee.pair(player).get(HUNT).text
        assert "Checked 20 games: all sound" in output(server.run("verify"))
