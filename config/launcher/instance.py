"""One server to a data folder, and how a second start finds the first."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from config.launcher import folders
from config.launcher.errors import LaunchError
from games.whole_files import replacing

ADDRESS_FILE = "server.json"
# How long a second start waits for the first to be ready.
PATIENCE_SECONDS = 120


class Address(NamedTuple):
    host: str
    port: int


@contextmanager
def claim(folder: Path) -> Iterator[Address | None]:
    """Become the folder's only server and yield None, or yield the address of the one that is.

    The system frees the lock of a server that is killed.
    """
    lock, note = FileLock(folder / "server.lock"), folder / ADDRESS_FILE
    with folders.usable(folder):
        other = _lock_or_find(lock, note)
    try:
        yield other
    finally:
        if lock.is_locked:
            note.unlink(missing_ok=True)
            lock.release()


def publish(folder: Path, address: Address) -> None:
    """The server that holds the claim is ready for visitors."""
    # A full disk must not stop the club from being read.
    with suppress(OSError), replacing(folder / ADDRESS_FILE) as file:
        file.write(json.dumps(address._asdict()).encode())


def _lock_or_find(lock: FileLock, note: Path) -> Address | None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(Timeout):
            lock.acquire(timeout=0.1)
            note.unlink(missing_ok=True)
            return None
        with suppress(FileNotFoundError):
            return Address(**json.loads(note.read_bytes()))
    raise LaunchError(
        f"Table Marshal is already running on {note.parent} and is not ready, "
        "so look at its window, or stop it first."
    )
