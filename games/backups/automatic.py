"""Backups that nobody asks for: at start-up, after a finished game, and before a migration."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import Error, connection

from games.backups import folder
from games.backups.errors import BackupError
from rosters.models import Player

logger = logging.getLogger(__name__)

# The tap that finished the game is answered, and shown on every phone, first.
PAUSE_SECONDS = 0.5
# After a backup, rest for this many times as long as it took.
REST = 5
LONGEST_FAREWELL_SECONDS = 10


def _take(occasion: str) -> None:
    if path := folder.add(occasion):
        folder.thin(path)


class Clerk:
    """Takes backups on a thread of its own. Any number of requests meanwhile make one more."""

    def __init__(self) -> None:
        self.failure = ""  # Why the latest one was not saved.
        self._lock = threading.Lock()
        self._hurry = threading.Event()
        self._wanted = ""
        self._thread: threading.Thread | None = None

    def ask(self, occasion: str) -> None:
        if not folder.location():
            return
        with self._lock:
            self._wanted = occasion
            if not (self._thread and self._thread.is_alive()):
                self._thread = threading.Thread(target=self._work, name="backups", daemon=True)
                self._thread.start()

    def finish(self) -> None:
        """Take now any backup that is waiting."""
        if thread := self._thread:
            self._hurry.set()
            thread.join(LONGEST_FAREWELL_SECONDS)
            self._hurry.clear()

    def _next(self) -> str:
        with self._lock:
            occasion, self._wanted = self._wanted, ""
            if not occasion:
                self._thread = None
            return occasion

    def _work(self) -> None:
        self._hurry.wait(PAUSE_SECONDS)
        while occasion := self._next():
            began = time.monotonic()
            self._attempt(occasion)
            self._hurry.wait(PAUSE_SECONDS + REST * (time.monotonic() - began))

    def _attempt(self, occasion: str) -> None:
        try:
            # An empty club's backups would only push out those of the club that it has lost.
            if Player.objects.exists():
                _take(occasion)
            self.failure = ""
        except (BackupError, Error) as error:
            self.failure = str(error).partition("\n")[0]
            logger.warning("An automatic backup failed: %s", self.failure)
        finally:
            connection.close()


CLERK = Clerk()


@contextmanager
def while_serving() -> Iterator[None]:
    CLERK.ask(folder.START)
    yield
    CLERK.finish()


def after_game() -> None:
    CLERK.ask(folder.GAME)


def before_migration() -> None:
    """Raises `BackupError`, and then nothing should be migrated."""
    _take(folder.UPGRADE)
