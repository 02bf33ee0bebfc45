"""Backups that nobody asks for: while the app serves, and before a migration."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import Error, connection
from django.db.models import Count, Max

from games.backups import folder, saving, schema, thinning
from games.backups.errors import BackupError
from games.backups.folder import Occasion
from games.backups.opening import Backup, Fingerprint
from games.models import Game

logger = logging.getLogger(__name__)

CHECK_SECONDS = 5
ROUTINE_SECONDS = 3 * 60
# After a backup, rest for this many times as long as it took, so that taps stay quick.
REST = 5
LONGEST_STOP_SECONDS = 20


class Schedule:
    """Decides when the club is backed up. It asks the database, so it sees every process's work."""

    def __init__(self) -> None:
        self.failure = ""  # Why the latest backup was not saved.
        self._attempted_at = time.monotonic()
        self._results: dict[str, object] = {}
        self._latest: tuple[Path, Fingerprint] | None = None

    def run(self, stopping: threading.Event) -> None:
        self.back_up(Occasion.START)
        rest = 0.0
        while not stopping.wait(CHECK_SECONDS + rest):
            began = time.monotonic()
            self.back_up_if_due()
            rest = REST * (time.monotonic() - began)
        self.back_up(Occasion.STOP)

    def back_up_if_due(self) -> None:
        if time.monotonic() - self._attempted_at >= ROUTINE_SECONDS:
            self.back_up(Occasion.ROUTINE)
        elif self._results_have_changed():
            self.back_up(Occasion.GAME)

    def back_up(self, occasion: Occasion) -> None:
        """A failure is noted, and play goes on."""
        self._attempted_at = time.monotonic()
        try:
            self._results = _results()
            # An empty club's backups would only push out those of the club that it has lost.
            if not schema.is_empty():
                self._keep_if_changed(occasion)
            self.failure = ""
        except (BackupError, Error) as error:
            self.failure = str(error).partition("\n")[0]
            logger.warning("An automatic backup failed: %s", self.failure)
        finally:
            connection.close()

    def _results_have_changed(self) -> bool:
        try:
            return _results() != self._results
        except Error:
            # If the trouble lasts, the next routine backup will report it.
            return False
        finally:
            connection.close()

    def _keep_if_changed(self, occasion: Occasion) -> None:
        file = saving.in_memory()
        fingerprint = Backup(file).fingerprint
        if self._latest and self._latest[0].exists() and self._latest[1] == fingerprint:
            return
        path = folder.add(occasion, file.getvalue())
        self._latest = path, fingerprint
        thinning.thin()


def _results() -> dict[str, object]:
    """Figures that change whenever a game finishes, or a finished one is changed."""
    return Game.objects.filter(status=Game.FINISHED).aggregate(Count("id"), Max("updated"))


SCHEDULE = Schedule()


@contextmanager
def while_serving() -> Iterator[None]:
    if not folder.location():
        yield
        return
    stopping = threading.Event()
    thread = threading.Thread(target=SCHEDULE.run, args=[stopping], name="backups", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(LONGEST_STOP_SECONDS)


def before_migration() -> None:
    """Raises `BackupError`, and then nothing should be migrated."""
    if folder.location():
        folder.add(Occasion.UPGRADE, saving.in_memory().getvalue())
