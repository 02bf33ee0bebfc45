"""Requests that are too large, too quick or not whole."""

import asyncio
from contextlib import suppress

import pytest
import uvicorn

from config.launcher import ports
from config.serving import connections, scheduling
from config.serving.messages import Refusal
from games.access.visitors import Role
from tests.bad_night.conftest import red_player
from tests.driver import Device, Stream

MEGABYTE = 2**20
RESTORE = "/backups/restore/"


def test_an_upload_is_refused_by_its_pass_before_any_of_it_is_sent(server, referee, watcher, page):
    player = referee.pair(red_player(server, page))
    for device, path, length, refusal in [
        (Device(server), RESTORE, 100 * MEGABYTE, 403),
        (watcher, RESTORE, MEGABYTE, 403),
        (player, RESTORE, 7 * MEGABYTE, 413),
        (referee, page.path, 7 * MEGABYTE, 413),
        (referee, RESTORE, 201 * MEGABYTE, 413),
    ]:
        with Stream(device.connect(device.head(path, "POST", Content_Length=length))) as answer:
            assert answer.status == refusal


def test_a_body_of_no_stated_length_is_held_to_the_same_limit(referee, watcher, page):
    answer = referee.post(page.path, content=iter([bytes(MEGABYTE)] * 7))
    assert answer.text == "That is over the limit of 6 MB, so nothing was saved."
    assert watcher.post(page.path, content=iter([bytes(MEGABYTE)])).status_code == 403


def test_the_referee_can_send_a_large_backup(referee):
    answer = referee.post(RESTORE, files={"file": ("club.backup", bytes(20 * MEGABYTE))})
    assert answer.status_code == 422


def test_half_a_tap_changes_nothing(referee, page):
    body = f"tap=end.adjust&seen={page.version}&side=red&reason=Half&points=1".encode()
    head = referee.head(
        page.path,
        "POST",
        Content_Length=len(body) + 1,
        Content_Type="application/x-www-form-urlencoded",
        X_CSRFToken=referee.http.cookies["csrftoken"],
    )
    referee.connect(head + body).close()
    with Stream(referee.connect(head + body + b"0")) as whole:
        assert whole.status == 302
    after = referee.page(page.path)
    assert (after.version, after.score[0]) == (page.version + 1, "10")


def test_head_on_a_stream_ends(watcher, page):
    assert watcher.http.head(f"{page.path}live/").status_code == 200
    # The same connection is used again, which it could not be if the stream had begun.
    assert watcher.get(page.path).status_code == 200


def test_an_endless_header_is_hung_up_on(watcher):
    with watcher.connect(b"GET / HTTP/1.1\r\nX: ") as connection, suppress(ConnectionError):
        connection.sendall(b"x" * MEGABYTE)
        assert connection.recv(1) == b""


def test_requests_sent_ahead_of_their_turn_are_not_queued(watcher):
    with watcher.connect(watcher.head("/") * 100) as connection, suppress(ConnectionError):
        assert connection.recv(1) == b""


@pytest.mark.parametrize(
    "head",
    [
        b"GET /?\xff=1 HTTP/1.1\r\nHost: localhost",
        b"GET /%00%ff HTTP/1.1\r\nHost: localhost",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nCookie: tablemarshal=\xff\x80; =;;",
        b"GET / HTTP/1.1\r\nHost: localhost\r\nContent-Type: a; b*=nonsense''%ff",
        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: -1",
        b"GET / HTTP/1.0",
    ],
)
def test_nonsense_is_refused_quietly(server, head):
    with Stream(Device(server).connect(head + b"\r\n\r\n")) as answer:
        assert answer.status in (400, 403, 404)
    assert "Traceback" not in server.output


def test_the_rate_is_limited_for_each_device_and_each_second(monkeypatch):
    queue, phone = scheduling.Scheduler(), scheduling.Device("192.168.1.7", "watch")

    def allowed(device, role, second):
        monkeypatch.setattr(scheduling, "monotonic", lambda: second)
        count = 0
        for _ in range(scheduling.MOST_A_SECOND + 1):
            with suppress(Refusal), queue.queue_of(device, role):
                count += 1
        return count

    assert allowed(phone, Role.WATCHER, 1) == scheduling.MOST_A_SECOND
    assert allowed(phone, Role.WATCHER, 1.5) == 0
    assert allowed(phone._replace(key="player"), Role.PLAYER, 1.5) == scheduling.MOST_A_SECOND
    assert allowed(phone._replace(key="referee"), Role.REFEREE, 1.5) > scheduling.MOST_A_SECOND
    assert allowed(phone, Role.WATCHER, 2) == scheduling.MOST_A_SECOND


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        b"GET / HT",
        b"GET / HTTP/1.1\r\n\r\n",
        b"PUT / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf",
    ],
)
def test_a_device_that_neither_asks_nor_reads_is_hung_up_on(monkeypatch, sent):
    monkeypatch.setattr(connections, "PATIENCE_SECONDS", 0.1)

    hung_up = asyncio.Event()

    async def endless_download(scope, receive, send):
        while (await receive()).get("more_body"):
            pass
        await send({"type": "http.response.start", "status": 200})
        for _ in range(100):
            await send({"type": "http.response.body", "body": bytes(MEGABYTE), "more_body": True})
        await receive()

    class Watched(connections.Connection):
        def connection_lost(self, exc):
            super().connection_lost(exc)
            hung_up.set()

    async def visit(listener):
        options = {"http": Watched, "log_config": None, "ws": "none", "lifespan": "off"}
        server = uvicorn.Server(uvicorn.Config(endless_download, **options))
        serving = asyncio.create_task(server.serve([listener]))
        _, writer = await asyncio.open_connection(*listener.getsockname())
        writer.write(sent)
        try:
            await asyncio.wait_for(hung_up.wait(), 30)
        finally:
            writer.close()
            server.should_exit = True
            await serving

    with ports.listen(ports.LOOPBACK, 0) as listener:
        asyncio.run(visit(listener))
    assert connections.Connection.all_open() == []
