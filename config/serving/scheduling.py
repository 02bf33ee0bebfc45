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

from config.serving.messages import Refusal
from games.access.visitors import Role

MOST_A_SECOND = 2000
MOST_WAITING = 2000
WAIT_FOR_REFEREE_SECONDS = 0.025
# A process that is frozen in the middle of a tap must not freeze its game for the others.
_TIMEOUTS = "-c lock_timeout=2s -c idle_in_transaction_session_timeout=5s"
T = TypeVar("T")


class Device(NamedTuple):
    """One pass at one address. Neither is enough alone: a proxy or a watch pass serves many."""

    address: str
    key: str


@dataclass
class DeviceQueue:
    """One device's unanswered requests."""

    length: int = 0
    running: asyncio.Lock = field(default_factory=asyncio.Lock)
    uploading: asyncio.Lock = field(default_factory=asyncio.Lock)


def _set_timeouts() -> None:
    """For the calling thread's connection only. Backups and commands wait as long as they need."""
    settings = connection.settings_dict
    options = f"{_TIMEOUTS} {settings['OPTIONS'].get('options', '')}"
    connection.settings_dict = settings | {"OPTIONS": settings["OPTIONS"] | {"options": options}}


class Scheduler:
    def __init__(self) -> None:
        self._referee = ThreadPoolExecutor(2, "referee", _set_timeouts)
        self._players = ThreadPoolExecutor(2, "players", _set_timeouts)
        self._room = ThreadPoolExecutor(1, "room", _set_timeouts)
        self._backups = ThreadPoolExecutor(1, "backups")
        self._queues: dict[Device, DeviceQueue] = {}
        self._second, self._asked = 0, Counter[Device]()
        self._referee_requests = 0
        self._referee_idle = asyncio.Event()

    @contextmanager
    def queue_of(self, device: Device, role: Role) -> Iterator[DeviceQueue]:
        if (second := int(monotonic())) != self._second:
            self._second, self._asked = second, Counter()
        self._asked[device] += 1
        queue = self._queues.get(device) or DeviceQueue()
        too_many = self._asked[device] > MOST_A_SECOND or queue.length >= MOST_WAITING
        if too_many and role is not Role.REFEREE:
            raise Refusal(429, "This device is asking too fast. Wait a moment, and try again.")
        self._queues[device] = queue
        queue.length += 1
        try:
            yield queue
        finally:
            queue.length -= 1
            if not queue.length:
                del self._queues[device]

    async def run(
        self, queue: DeviceQueue, role: Role, work: Callable[[], T], *, backup: bool = False
    ) -> T:
        """A `backup` may wait long for locks, so it has a thread that no tap needs."""
        run_in = asyncio.get_running_loop().run_in_executor
        if role is not Role.REFEREE:
            async with queue.running:
                await self._wait_for_referee()
                return await run_in(self._players if role is Role.PLAYER else self._room, work)
        if backup:
            return await run_in(self._backups, work)
        self._referee_requests += 1
        self._referee_idle.clear()
        try:
            return await run_in(self._referee, work)
        finally:
            self._referee_requests -= 1
            if not self._referee_requests:
                self._referee_idle.set()

    async def _wait_for_referee(self) -> None:
        """Threads share one interpreter, so another thread's work would slow the referee's."""
        if self._referee_requests:
            with suppress(TimeoutError):
                async with asyncio.timeout(WAIT_FOR_REFEREE_SECONDS):
                    await self._referee_idle.wait()
