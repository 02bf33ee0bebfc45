"""Getting a club back when its database is damaged. The damaged files are never deleted."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path

from config.launcher import database, sharing
from config.launcher.cluster import SET_ASIDE, Cluster
from config.launcher.errors import Damaged, LaunchError


def restore(file: Path, folder: Path) -> str:
    """Replace the club with a backup, whatever state its database is in, and say what was done."""
    database.set_up_django(folder)
    from games.backups import files

    try:
        # A file that is no use is refused before anything is made or moved.
        files.check(file)
        try:
            with database.opened(folder):
                return files.restore(file)
        except Damaged as damage:
            with set_aside(folder) as aside, database.opened(folder):
                return f"{damage} It was set aside in {aside}.\n{files.restore(file)}"
    except files.BackupError as error:
        raise LaunchError(str(error)) from error


@contextmanager
def set_aside(folder: Path) -> Iterator[Path]:
    """Move the cluster into a folder of its own, and back again if the block fails."""
    place = folder / f"{SET_ASIDE}{datetime.now():%Y-%m-%d-%H%M%S}"
    cluster, aside = Cluster(folder), Cluster(place)
    with sharing.unshared(cluster):
        cluster.move_to(aside)
    try:
        yield place
    except BaseException:
        # Otherwise the next start would open an empty club as if nothing had happened.
        with sharing.unshared(cluster):
            if cluster.exists:
                shutil.rmtree(cluster.data)
            aside.move_to(cluster)
            shutil.rmtree(place)
        raise


@contextmanager
def opened_with_care(folder: Path) -> Iterator[None]:
    """Open the club for an evening. If its database is damaged or gone, say how to get it back."""
    with ExitStack() as stack:
        private = not database.is_external()
        if private and not Cluster(folder).exists and (backup := newest_backup(folder)):
            _say(
                f"The database in {folder} is missing, so the club is empty. "
                f"To get it back, restore {backup.name} on the Backups page."
            )
        running = False
        try:
            stack.enter_context(database.opened(folder))
            running = True
            if private and (cause := database.find_damage()):
                raise Damaged(folder, cause)
        except Damaged as damage:
            _say(advice(damage))
            if backup := _backup_agreed_to(folder):
                stack.close()
                _say(restore(backup, folder))
                stack.enter_context(database.opened(folder))
            elif running:
                _say("Starting anyway, so you can also restore on the Backups page.")
            else:
                raise LaunchError("Table Marshal did not start.") from damage
        yield


def _say(text: str) -> None:
    print(text, file=sys.stderr)


def newest_backup(folder: Path) -> Path | None:
    database.set_up_django(folder)
    from games.backups import files

    return files.newest_automatic()


def advice(damage: Damaged) -> str:
    """What is wrong, and the command that brings the club back."""
    if backup := newest_backup(damage.folder):
        made = datetime.fromtimestamp(backup.stat().st_mtime)
        which = f"its newest automatic backup, of {made:%d %B %Y at %H:%M}"
    else:
        which = "a backup FILE of your own, since there is no sound automatic one"
    words = ["restore", str(backup or "FILE"), "--data-dir", str(damage.folder)]
    return (
        f"{damage}\nYou can get the club back from {which}. The damaged data will be set aside, "
        f"not deleted. With Table Marshal stopped, run:\n  {_command_line(words)}"
    )


def _backup_agreed_to(folder: Path) -> Path | None:
    """Offer the newest backup to somebody at the keyboard, who may never have typed a command."""
    if not (sys.stdin and sys.stdin.isatty() and (backup := newest_backup(folder))):
        return None
    print("Or type yes and press Enter to do that now: ", end="", file=sys.stderr, flush=True)
    return backup if sys.stdin.readline().strip().lower() in {"y", "yes"} else None


def _command_line(words: list[str]) -> str:
    # The whole path, because scripts/start.py does not put the command on PATH.
    program = os.path.abspath(sys.argv[0])
    if sys.platform == "win32":
        return " ".join(f'"{word}"' if " " in word else word for word in [program, *words])
    return shlex.join([program, *words])
