"""The folder of automatic backups: adding one, listing them, and thinning the old ones."""

import re
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings

from games.backups import saving
from games.backups.errors import BackupError
from games.backups.manifest import SUFFIX
from games.whole_files import UNFINISHED

START, GAME, UPGRADE, RESTORE = "start", "game", "upgrade", "restore"
OCCASIONS = {
    START: "At start-up",
    GAME: "After a game",
    UPGRADE: "Before an upgrade",
    RESTORE: "Before a restore",
}
NEWEST = 10
# The last backup of each of this many days, weeks and months that have any. Counting those, and
# not the calendar, means that a long break or a wrong clock costs nothing.
PERIODS = {"%Y-%j": 14, "%G-%V": 8, "%Y-%m": 24}
# The database stops when the disk is full, so a backup never takes the last of it.
SPARE_BYTES = 100 * 2**20
_STAMP = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(.+Z)-({'|'.join(OCCASIONS)}){re.escape(SUFFIX)}")


class Copy(NamedTuple):
    made: datetime
    occasion: str
    path: Path
    size: int


def location() -> Path | None:
    return settings.DATA_DIR / "backups" if settings.DATA_DIR else None


def copies() -> list[Copy]:
    """Newest first. Files with other names are somebody's own, and are left alone."""
    found = []
    for path in place.glob(f"*{SUFFIX}") if (place := location()) else ():
        with suppress(ValueError, OSError):
            if named := _NAME.fullmatch(path.name):
                made = datetime.fromisoformat(re.sub(r"T(..)(..)", r"T\1:\2:", named[1]))
                found.append(Copy(made, named[2], path, path.stat().st_size))
    return sorted(found, reverse=True)


def add(occasion: str) -> Path | None:
    """Back the club up, unless automatic backups are off."""
    if not (place := location()):
        return None
    try:
        if not place.is_dir():
            # Given to `mkdir`, this mode would shut the ordinary user out on Windows.
            place.mkdir(exist_ok=True)
            place.chmod(0o700)
        free = shutil.disk_usage(place).free
    except OSError as error:
        raise BackupError(f"No backup can be saved in {place} ({error.strerror}).") from error
    if free < SPARE_BYTES + sum(copy.size for copy in copies()[:1]):
        raise BackupError(f"The disk is too full to save a backup in {place}. Free some space.")
    path = place / f"{datetime.now(UTC):{_STAMP}}-{occasion}{SUFFIX}"
    saving.save(path)
    return path


def worth_keeping(newest_first: Sequence[Copy]) -> set[Copy]:
    keep = set(newest_first[:NEWEST])
    for occasion in (UPGRADE, RESTORE):
        keep.update([copy for copy in newest_first if copy.occasion == occasion][:NEWEST])
    for period, most in PERIODS.items():
        last: dict[str, Copy] = {}
        for copy in newest_first:
            last.setdefault(copy.made.strftime(period), copy)
        keep.update(list(last.values())[:most])
    return keep


def thin(latest: Path) -> None:
    """`latest` stays even if a wrong clock makes it look old."""
    shelved = copies()
    for copy in set(shelved) - worth_keeping(shelved):
        if copy.path != latest:
            with suppress(OSError):
                copy.path.unlink()
    for left in latest.parent.glob(f"{UNFINISHED}*"):
        with suppress(OSError):
            if left.stat().st_mtime < time.time() - 3600:
                left.unlink()
