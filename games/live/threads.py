"""The two threads behind a process's streams. Each has one database connection."""

import logging
import time
from collections.abc import Callable, Hashable
from itertools import count
from queue import PriorityQueue
from typing import Any, NamedTuple

import psycopg
from django.db import Error, connection

from games.notices import CHANNEL

logger = logging.getLogger(__name__)

# A page gives up on the laptop after 7 silent seconds.
BEAT_SECONDS = 2
RETRY_SECONDS = 0.2


def listen(
    heard: Callable[[str], None], beat: Callable[[], None], lost: Callable[[], None]
) -> None:
    """`beat` says that the connection is alive, and that all earlier notices were passed on."""
    while True:
        try:
            parameters = connection.get_connection_params()
            with psycopg.connect(**parameters, autocommit=True) as listener:
                listener.execute(f"LISTEN {CHANNEL}")
                while True:
                    beat()
                    for notice in listener.notifies(timeout=BEAT_SECONDS):
                        heard(notice.payload)
                    # A connection can die unnoticed while the laptop sleeps.
                    listener.execute("SELECT 1")
        except psycopg.Error:
            lost()
            time.sleep(RETRY_SECONDS)


class _Job(NamedTuple):
    due: float
    order: int
    name: Hashable
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[], None]


class Worker:
    """Runs jobs in the order that they are due, and hands each outcome to `report`."""

    def __init__(self, report: Callable[..., None]) -> None:
        self._report = report
        self._jobs: PriorityQueue[_Job] = PriorityQueue()
        self._waiting: set[Hashable] = set()
        self._order = count()

    def add(
        self,
        name: Hashable,
        work: Callable[[], Any],
        done: Callable[[Any], None],
        failed: Callable[[], None],
        yielding: float = 0,
    ) -> None:
        """Queue a job, unless one of the same name is still waiting.

        Jobs that are added in the next `yielding` seconds may go ahead of it.
        """
        if name not in self._waiting:
            self._waiting.add(name)
            due = time.monotonic() + yielding
            self._jobs.put(_Job(due, next(self._order), name, work, done, failed))

    def run(self) -> None:
        while True:
            self._do(self._jobs.get())

    def _do(self, job: _Job) -> None:
        self._waiting.discard(job.name)
        try:
            try:
                outcome = job.work()
            except Error:
                # The connection may be from before PostgreSQL restarted.
                connection.close()
                outcome = job.work()
        except Exception as error:
            # The pages' next requests say what is wrong with the database, or that a game is gone.
            if not isinstance(error, Error) and type(error) is not LookupError:
                logger.warning("A live update failed: %r", error)
            self._report(job.failed)
        else:
            self._report(job.done, outcome)
