"""Sharing a private cluster between commands: the first in starts it, the last out stops it.

Each user holds a lock file of its own. The system frees a killed process's locks, so there is no
count to go wrong, and the next command adopts a server that was left behind.
"""

import secrets
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from config.launcher import folders
from config.launcher.cluster import Cluster
from config.launcher.errors import LaunchError

WATCH_SECONDS = 0.5


@contextmanager
def private_database(folder: Path, *, durable: bool = True) -> Iterator[str]:
    """The URL of the folder's cluster, which is kept running until the block ends."""
    cluster = Cluster(folder, durable=durable)
    mine = cluster.home / f"user-{secrets.token_hex(8)}.lock"
    presence = FileLock(mine)
    with folders.usable(folder):
        folders.make(cluster.home)
    try:
        with folders.usable(folder), _turn(cluster):
            # Others know the address, so a server that died under them comes back on its port.
            keep_port = _in_use(cluster)
            presence.acquire()
            cluster.start(keep_port=keep_port)
            url = cluster.url
        with _kept_running(cluster):
            yield url
    finally:
        if presence.is_locked:
            with folders.usable(folder), _turn(cluster):
                presence.release()
                if not _in_use(cluster):
                    cluster.stop()


@contextmanager
def unshared(cluster: Cluster) -> Iterator[None]:
    """Keep every other command off the cluster, so that its files can be moved."""
    with folders.usable(cluster.folder), _turn(cluster):
        if _in_use(cluster):
            raise LaunchError(
                f"Table Marshal is running on the damaged database in {cluster.folder}, "
                "so stop it first, and then restore again."
            )
        yield


def _turn(cluster: Cluster) -> FileLock:
    return FileLock(cluster.home / "turn.lock")


def _in_use(cluster: Cluster) -> bool:
    for path in cluster.home.glob("user-*.lock"):
        try:
            with FileLock(path, timeout=0):
                pass
        except Timeout:
            return True
        path.unlink(missing_ok=True)
    return False


@contextmanager
def _kept_running(cluster: Cluster) -> Iterator[None]:
    finished = threading.Event()

    def watch() -> None:
        reported = ""
        while not finished.wait(WATCH_SECONDS):
            try:
                # A folder that has gone must not be replaced by an empty club.
                if cluster.exists and not cluster.running:
                    with _turn(cluster):
                        cluster.start(keep_port=True)
                    print("PostgreSQL had stopped, and is running again.", file=sys.stderr)
                reported = ""
            except (LaunchError, OSError) as error:
                if str(error) != reported:
                    print(error, file=sys.stderr)
                reported = str(error)

    watcher = threading.Thread(target=watch, name="postgresql-watcher", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        finished.set()
        watcher.join()
