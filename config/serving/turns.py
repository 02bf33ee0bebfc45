"""Whose request runs next, and on which thread.

Each kind of visitor has threads of its own, and each thread one database connection. A phone has
one request running at a time, so phones take turns however many requests one of them sends.
"""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from time import monotonic
from typing import NamedTuple, TypeVar

from django.db import connection

from games.access.visitors import Role

MOST_A_SECOND = 2000
MOST_WAITING = 2000
GIVE_WAY_SECONDS = 0.025
# A process that is frozen in the middle of a tap must not freeze its game for the others.
_IMPATIENT = "-c lock_timeout=2s -c idle_in_transaction_session_timeout=5s"
T = TypeVar("T")


class Refusal(Exception):
    """A request that is answered in one line, and never reaches a view."""

    def __init__(self, status: int, text: str) -> None:
        self.status, self.text = status, text


class Device(NamedTuple):
    """Behind a proxy all may have one address, and all watchers have one pass."""

    address: str
    key: str


@dataclass
class Line:
    """One device's unanswered requests."""

    length: int = 0
    running: asyncio.Lock = field(default_factory=asyncio.Lock)
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)


def _lose_patience() -> None:
    settings = connection.settings_dict
    options = f"{_IMPATIENT} {settings['OPTIONS'].get('options', '')}"
    connection.settings_dict = settings | {"OPTIONS": settings["OPTIONS"] | {"options": options}}


class Turns:
    def __init__(self) -> None:
        self._referee = ThreadPoolExecutor(2, "referee", _lose_patience)
        self._players = ThreadPoolExecutor(2, "players", _lose_patience)
        self._room = ThreadPoolExecutor(1, "room", _lose_patience)
        self._backups = ThreadPoolExecutor(1, "backups")
        self._lines: dict[Device, Line] = {}
        self._second, self._asked = 0, Counter[Device]()
        self._refereeing = 0
        self._clear = asyncio.Event()

    @contextmanager
    def line_of(self, device: Device, role: Role) -> Iterator[Line]:
        if (second := int(monotonic())) != self._second:
            self._second, self._asked = second, Counter()
        self._asked[device] += 1
        line = self._lines.get(device) or Line()
        too_many = self._asked[device] > MOST_A_SECOND or line.length >= MOST_WAITING
        if too_many and role is not Role.REFEREE:
            raise Refusal(429, "This device is asking too fast. Wait a moment, and try again.")
        self._lines[device] = line
        line.length += 1
        try:
            yield line
        finally:
            line.length -= 1
            if not line.length:
                del self._lines[device]

    async def run(self, line: Line, role: Role, work: Callable[[], T], *, long: bool = False) -> T:
        """`long` is for backups, which may wait for locks and must not hold up a tap."""
        run_in = asyncio.get_running_loop().run_in_executor
        if role is not Role.REFEREE:
            async with line.running:
                await self._give_way()
                return await run_in(self._players if role is Role.PLAYER else self._room, work)
        if long:
            return await run_in(self._backups, work)
        self._refereeing += 1
        self._clear.clear()
        try:
            return await run_in(self._referee, work)
        finally:
            self._refereeing -= 1
            if not self._refereeing:
                self._clear.set()

    async def _give_way(self) -> None:
        """Threads share one interpreter, so another thread's work would slow the referee's."""
        if self._refereeing:
            with suppress(TimeoutError):
                async with asyncio.timeout(GIVE_WAY_SECONDS):
                    await self._clear.wait()
