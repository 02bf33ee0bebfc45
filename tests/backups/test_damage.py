"""A damaged page in a database that DATABASE_URL names, met and mended in the browser."""

import re
from pathlib import Path

import psycopg
import pytest

from config.launcher.sharing import private_database
from tests.backups import clubs
from tests.servers import Server, tablemarshal


def file_of(url, table):
    with psycopg.connect(url) as connection:
        where = "SELECT current_setting('data_directory'), pg_relation_filepath(%s)"
        return Path(*connection.execute(where, [table]).fetchone())


@pytest.mark.slow
@pytest.mark.parametrize("table", ["games_game", "games_entry"])
def test_the_pages_say_how_to_restore_and_the_damage_is_set_aside(club, folder, tmp_path, table):
    (good := tmp_path / "good.tmbackup").write_bytes(clubs.taken())
    with private_database(folder) as url:
        assert not tablemarshal("restore", good, env={"DATABASE_URL": url}).returncode
        path = file_of(url, table)
    with path.open("r+b") as file:
        file.write(b"\xff" * 512)
    with private_database(folder) as url, Server(database_url=url) as server:
        referee, game = server.client(), f"/games/{club[0].pk}/report/"
        referee.get(server.referee)
        page = referee.get(game)
        assert (page.status_code, "Go to Backups" in page.text) == (500, True)
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', referee.get("/backups/").text)[1]
        page = referee.post(
            "/backups/restore/",
            data={"csrfmiddlewaretoken": token},
            files={"file": good.read_bytes()},
        )
        aside = re.search(r"too damaged to back up.*?<code>(\w+)", page.text, re.DOTALL)[1]
        assert server.sql(f"SELECT count(*) FROM {aside}.rosters_player") == [(2,)]
        assert referee.get(game).status_code == 200
        assert "all sound" in server.run("verify").stdout
        # The tables that were set aside are no part of the club, or of its next restore.
        assert "saved the club that it replaced" in server.run("restore", good).stdout
        assert server.sql(f"SELECT count(*) FROM {aside}.rosters_player") == [(2,)]
