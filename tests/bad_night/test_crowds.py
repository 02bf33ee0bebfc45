"""Many phones, slow phones and flooding phones. Order is checked here, and never speed."""

import select
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count
from random import Random

import psutil
import psycopg
import pytest

from config.serving import connections, scheduling
from config.serving.messages import Refusal
from games.access.visitors import Role
from games.live import streams
from tests.bad_night.conftest import blue_player, id_of, red_player, served
from tests.driver import Device, Stream
from tests.servers import wait_for

MEGABYTE = 2**20
PHONE = "127.0.0.2"
WAITING = "SELECT FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
pytestmark = pytest.mark.skipif(not psutil.LINUX, reason="only Linux has all of 127.0.0.0/8")


@pytest.fixture
def held():
    """Closes what a test has opened."""
    if connections.allow_open_files() < connections.MOST_CONNECTIONS:
        pytest.skip("this account may not open enough files")
    with ExitStack() as stack:
        yield stack.enter_context


def answered(connection):
    """Whether there is something to read yet, or the server has hung up."""
    poll = select.poll()
    poll.register(connection, select.POLLIN)
    return bool(poll.poll(0))


def status(connection):
    return int(connection.recv(12, socket.MSG_WAITALL | socket.MSG_PEEK).split()[1])


def test_eight_tables_and_500_phones(server, referee, watcher):
    app, pages = psutil.Process(server.pid), [referee.start_game() for _ in range(8)]
    referees = [Device(server, server.referee) for _ in pages]

    def sockets():
        return sum(each.laddr.port == server.port for each in app.net_connections())

    def table(number):
        for _ in range(4):
            pages[number] = referees[number].play(pages[number], Random(pages[number].version))

    def evening():
        with ExitStack() as stack, ThreadPoolExecutor(8) as pool:
            phones = [stack.enter_context(watcher.follow(pages[n % 8].path)) for n in range(500)]
            list(pool.map(table, range(8)))
            scores = [referee.page(page.path).score for page in pages]
            for n, phone in enumerate(phones):
                assert phone.reaches(pages[n % 8].version).score == scores[n % 8]
            clients = "SELECT FROM pg_stat_activity WHERE backend_type = 'client backend'"
            assert len(server.sql(f"{clients} AND pid <> pg_backend_pid()")) <= 9
            peak = app.memory_info().rss
        wait_for(lambda: sockets() <= before, "the streams to be let go")
        return peak

    before = sockets()
    peaks = [evening() for _ in range(3)]
    assert max(peaks) < 250 * MEGABYTE
    assert peaks[2] - peaks[0] < 10 * MEGABYTE


def test_a_flood_waits_behind_the_referee_and_other_phones(server, referee, page, held):
    flooder = referee.pair(red_player(server, page), PHONE)
    other = referee.pair(blue_player(server, page))
    flood = [held(flooder.connect()) for _ in range(300)]
    with psycopg.connect(server.database_url) as holder:
        # Each of these taps waits for the held game. Any that ran at once would take the other
        # phones' thread too.
        holder.execute("SELECT FROM games_game WHERE id = %s FOR UPDATE", [id_of(page)])
        token = flooder.http.cookies["csrftoken"]
        for connection in flood:
            connection.sendall(flooder.head(page.path, "POST", X_CSRFToken=token))
        wait_for(lambda: server.sql(WAITING), "the flood's first tap")
        assert other.page(page.path).score == referee.page(page.path).score == page.score
        assert len(server.sql(WAITING)) <= 1
        assert not all(map(answered, flood))
    assert set(map(status, flood)) <= {422, 503}


def test_a_device_with_too_many_requests_waiting_is_refused_alone(monkeypatch):
    seconds = count()
    # Each request comes in a new second, so the limit on rate plays no part.
    monkeypatch.setattr(scheduling, "monotonic", lambda: next(seconds))
    scheduler, flooder = scheduling.Scheduler(), scheduling.Device(PHONE, "watch")
    with ExitStack() as waiting:
        for _ in range(scheduling.MOST_WAITING):
            waiting.enter_context(scheduler.queue_of(flooder, Role.WATCHER))
        with pytest.raises(Refusal) as refused, scheduler.queue_of(flooder, Role.WATCHER):
            pass
        assert refused.value.status == 429
        with scheduler.queue_of(flooder._replace(address="127.0.0.3"), Role.WATCHER) as queue:
            assert queue.length == 1
    with scheduler.queue_of(flooder, Role.WATCHER) as queue:
        assert queue.length == 1


def test_a_phone_that_stops_reading_holds_up_nobody_and_then_catches_up(referee, watcher, page):
    connection = watcher.connect()
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**12)
    connection.sendall(watcher.head(f"{page.path}live/"))
    with Stream(connection) as slow, watcher.follow(page.path) as brisk:
        for number in range(100):
            page = referee.adjust(page, f"Ruling {number}")
            assert brisk.reaches(page.version).score == page.score
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2**20)
        assert slow.reaches(page.version).score == page.score


def test_unfinished_requests_hold_up_nobody(server, referee, page, held):
    phone = referee.pair(red_player(server, page), PHONE)
    for length in (100, MEGABYTE) * 20:
        held(phone.connect(phone.head(page.path, "POST", Content_Length=length) + b"tap="))
        held(phone.connect(phone.head(page.path)[:-2]))
    page = referee.adjust(page)
    assert phone.page(page.path).score == page.score


def test_streams_are_limited_for_a_device_and_not_for_its_neighbour(
    server, referee, watcher, page, held
):
    greedy = Device(server, server.watch, PHONE)
    opened = [held(greedy.follow(page.path)) for _ in range(streams.MOST_FOR_A_DEVICE)]
    assert {stream.status for stream in opened} == {200}
    opened[-1].until("ping")
    assert held(greedy.follow(page.path)).status == 429
    # A new database connection now has a file number that select() could not take.
    server.sql("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE query = 'COMMIT'")
    page = referee.adjust(page)
    assert held(watcher.follow(page.path)).reaches(page.version).score == page.score
    opened[0].close()
    wait_for(lambda: held(greedy.follow(page.path)).status == 200, "the place to be given back")


def test_a_flood_of_connections_pushes_out_only_its_own(server, watcher, page, held):
    stream, flooder = held(watcher.follow(page.path)), Device(server, address=PHONE)
    flood = [held(flooder.connect()) for _ in range(connections.MOST_CONNECTIONS + 50)]
    newcomer = Device(server, server.referee)
    page = newcomer.adjust(newcomer.page(page.path))
    assert stream.reaches(page.version).score == page.score
    wait_for(lambda: answered(flood[0]), "the oldest to be hung up on")
    assert not answered(flood[-1])


def test_a_shell_that_allows_256_files_still_seats_500_phones(sample_club, held):
    import resource

    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (256, limits[1]))
    try:
        server = held(served(sample_club))
    finally:
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    watcher = Device(server, server.watch)
    assert {held(watcher.follow("/")).status for _ in range(500)} == {200}
