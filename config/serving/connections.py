"""What uvicorn leaves unlimited: how many connections, how long a head, and how slow a device."""

import asyncio
import sys
from collections import defaultdict
from contextlib import suppress
from typing import Any, ClassVar

import httptools
from uvicorn.protocols.http.auto import AutoHTTPProtocol

MOST_CONNECTIONS = 4000
SPARE_FILES = 100
LONGEST_HEAD = 64 * 2**10
PATIENCE_SECONDS = 60


def allow_open_files() -> int:
    """Raise the limit on open files, and give how many connections there is then room for."""
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # A burst is accepted before any of it is counted, so the margin is wide.
    wanted = 2 * MOST_CONNECTIONS
    if 0 <= soft < wanted:
        soft = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
        return min(MOST_CONNECTIONS, max(soft - SPARE_FILES, soft // 2))
    return MOST_CONNECTIONS


class RequestProgress:
    """Follows the bytes that a device sends, to tell where each request begins and ends."""

    def __init__(self) -> None:
        self.head_bytes = 0  # Of a head that has not yet ended.
        self.in_body = False
        self.complete = False
        self.pipelined = False
        self._heads = 0
        self._parser = httptools.HttpRequestParser(self)

    def feed(self, data: bytes) -> None:
        self._heads, self.complete = 0, False
        if not self.in_body:
            self.head_bytes += len(data)
        # uvicorn sees the same bytes. It refuses nonsense with a 400, and ignores an upgrade.
        with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
            self._parser.feed_data(data)
        self.pipelined = self._heads > 1

    def on_message_begin(self) -> None:
        self.complete = False

    def on_headers_complete(self) -> None:
        self._heads += 1
        self.head_bytes, self.in_body = 0, True

    def on_message_complete(self) -> None:
        self.in_body, self.complete = False, True


class Connection(asyncio.Protocol):
    """Stands in front of uvicorn's protocol, and passes on whatever is within the limits.

    It knows that protocol only as an `asyncio.Protocol`.
    """

    most = MOST_CONNECTIONS
    # Each address's connections, the oldest first.
    _by_address: ClassVar[defaultdict[str, dict["Connection", None]]] = defaultdict(dict)

    def __init__(self, **for_uvicorn: Any) -> None:
        self._http = AutoHTTPProtocol(**for_uvicorn)
        self._request = RequestProgress()
        self._deadlines: dict[str, asyncio.TimerHandle] = {}

    @classmethod
    def all_open(cls) -> list["Connection"]:
        return [connection for each in cls._by_address.values() for connection in each]

    def connection_made(self, transport: Any) -> None:
        self._http.connection_made(transport)
        self._transport = transport
        self._address = (transport.get_extra_info("peername") or [""])[0]
        self._by_address[self._address][self] = None
        self._start_deadline("sending")
        if sum(map(len, self._by_address.values())) > self.most:
            # Whoever holds the most makes room, so a flood shuts nobody else out.
            crowd = max(self._by_address.values(), key=len)
            next(iter(crowd)).hang_up()

    def connection_lost(self, exc: Exception | None) -> None:
        self._http.connection_lost(exc)
        self._forget()

    def data_received(self, data: bytes) -> None:
        self._request.feed(data)
        # No browser sends a request before the last is answered, and uvicorn would queue them all.
        if self._request.pipelined or self._request.head_bytes > LONGEST_HEAD:
            self.hang_up()
            return
        # A head has one deadline, and a body a new one with each piece. Between requests,
        # uvicorn's `timeout_keep_alive` applies.
        if self._request.complete:
            self._cancel_deadline("sending")
        elif self._request.in_body or "sending" not in self._deadlines:
            self._start_deadline("sending")
        self._http.data_received(data)

    def eof_received(self) -> bool | None:
        return self._http.eof_received()

    def pause_writing(self) -> None:
        self._http.pause_writing()
        self._start_deadline("reading")

    def resume_writing(self) -> None:
        self._http.resume_writing()
        self._cancel_deadline("reading")

    def hang_up(self) -> None:
        self._forget()
        self._transport.abort()

    def _start_deadline(self, activity: str) -> None:
        self._cancel_deadline(activity)
        loop = asyncio.get_running_loop()
        self._deadlines[activity] = loop.call_later(PATIENCE_SECONDS, self.hang_up)

    def _cancel_deadline(self, activity: str) -> None:
        if deadline := self._deadlines.pop(activity, None):
            deadline.cancel()

    def _forget(self) -> None:
        for activity in list(self._deadlines):
            self._cancel_deadline(activity)
        self._by_address[self._address].pop(self, None)
        if not self._by_address[self._address]:
            del self._by_address[self._address]
