"""A stream lasts no longer than its pass, and no pass reaches the terminal."""

import logging
import secrets
import sys

import httpx
import psycopg

from config.launcher.cluster import Cluster
from games.access.logs import HidePasses
from tests.bad_night.conftest import red_player
from tests.driver import Device, Stream
from tests.servers import wait_for


def key_of(link):
    return httpx.URL(link).path.split("/")[2]


def test_pairing_again_ends_the_old_phones_stream_and_no_other(server, referee, watcher, page):
    player = red_player(server, page)
    old = referee.pair(player)
    with old.follow(page.path) as lost, watcher.follow(page.path) as watching:
        assert "· you" in lost.until("ping").html
        assert "· you" not in watching.until("ping").html
        new = referee.pair(player)
        page = referee.adjust(page)
        assert lost.ends() == []
        assert watching.reaches(page.version).score == page.score
    with old.follow(page.path) as refused, new.follow(page.path) as theirs:
        assert refused.status == 403
        assert "· you" in theirs.until("ping").html


def test_a_stream_whose_pass_went_without_notice_ends(server, referee, page):
    player = red_player(server, page)
    with referee.pair(player).follow(page.path) as stream:
        stream.until("ping")
        server.sql("DELETE FROM games_pass WHERE player_id = %s", player)
        assert stream.ends() == []


def test_a_pass_that_ends_while_its_stream_is_opening_gets_nothing(server, referee, page):
    player = red_player(server, page)
    phone = referee.pair(player)
    with phone.follow(page.path) as first, psycopg.connect(server.database_url) as holder:
        first.until("ping")
        holder.execute("LOCK games_game")
        opening = phone.connect(phone.head(f"{page.path}live/"))
        wait_for(lambda: server.sql("SELECT FROM pg_locks WHERE NOT granted"), "the request")
        holder.execute("DELETE FROM games_pass WHERE player_id = %s", [player])
        holder.commit()
        with Stream(opening) as stream:
            assert (stream.status, stream.read()) == (200, "end")


def test_no_pass_reaches_the_terminal_even_when_requests_fail(server, referee, page):
    player = red_player(server, page)
    phone = referee.pair(player)
    keys = [key_of(server.referee), key_of(server.watch), phone.http.cookies["tablemarshal"]]
    keys.append(key_of(referee.pairing_link(player)))
    stranger = Device(server)

    def ask():
        for key in keys:
            paths = f"/join/{key}/", f"/join/{key}", f"/JOIN//{key}/x", f"/{key}/?k={key}"
            for path in paths:
                yield stranger.get(path).status_code
                yield referee.post(path, {"key": key}).status_code
            yield stranger.http.get(paths[0], headers={"Host": key}).status_code
            with stranger.connect(f"GET /join/{key}/ \0 nonsense\r\n\r\n".encode()) as connection:
                yield int(connection.recv(100).split()[1])

    server.sql("ALTER TABLE games_pass RENAME TO mislaid")
    try:
        assert {400, 500} <= set(ask())
    finally:
        server.sql("ALTER TABLE mislaid RENAME TO games_pass")
    assert {400, 403, 404} <= set(ask())
    links, said = server.output.splitlines()[:2], "".join(server.output.splitlines()[2:])
    assert links == [f"Referee: {server.referee}", f"Watch: {server.watch}"]
    assert "Traceback" in said
    logged = said + Cluster(server.data_dir).log.read_text()
    assert [key for key in keys if key in logged] == []


def test_a_key_that_a_traceback_quotes_is_hidden():
    keys = [secrets.token_urlsafe(16) for _ in range(200)]
    try:
        raise ValueError(" ".join(f"Key (key)=({key}) already exists." for key in keys))
    except ValueError:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": sys.exc_info()})
    said = HidePasses().format(record)
    assert said.count("Key (key)=(…) already exists.") == len(keys)


def test_replacing_a_pass_ends_its_streams(server, referee, watcher, page):
    second_device = Device(server, server.referee)
    for name, device in (("watcher", watcher), ("referee", second_device)):
        with device.follow(page.path) as game, device.follow("/") as board:
            game.until("ping"), board.until("ping")
            form = {"pass": name, "csrfmiddlewaretoken": referee.http.cookies["csrftoken"]}
            referee.http.post("/phones/replace/", data=form).raise_for_status()
            page = referee.adjust(page)
            assert game.ends() == []
            board.ends()
        with device.follow(page.path) as again:
            assert again.status == 403
    # The module's other tests open the links that the server prints.
    server.stop()
    server.start()
