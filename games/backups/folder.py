"""The folder of automatic backups: adding one, and listing them."""

import re
import shutil
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db.models import TextChoices

from games.backups.errors import BackupError
from games.backups.manifest import SUFFIX
from games.whole_files import replacing


class Occasion(TextChoices):
    """Why a backup was taken. The value ends its file's name."""

    START = "start", "At start-up"
    GAME = "game", "After a change of results"
    ROUTINE = "routine", "While in use"
    STOP = "stop", "At shut-down"
    UPGRADE = "upgrade", "Before an upgrade"
    RESTORE = "restore", "Before a restore"


# The database stops when the disk is full, so a backup never takes the last of it.
SPARE_BYTES = 100 * 2**20
_TIME = "%Y-%m-%dT%H%M%S.%fZ"
_NAME = re.compile(rf"(.+Z)-({'|'.join(Occasion.values)}){re.escape(SUFFIX)}")


class Copy(NamedTuple):
    """One automatic backup."""

    made: datetime
    occasion: Occasion
    path: Path
    size: int

    @property
    def is_dated_ahead(self) -> bool:
        """The clock was wrong when it was taken, or is wrong now."""
        return self.made > datetime.now(UTC)


def location() -> Path | None:
    """None if automatic backups are off."""
    return settings.DATA_DIR / "backups" if settings.DATA_DIR else None


def copies() -> list[Copy]:
    """Newest first, and then any that are dated in the future.

    Files with other names are somebody's own, and are left out.
    """
    found = []
    for path in place.glob(f"*{SUFFIX}") if (place := location()) else ():
        with suppress(ValueError, OSError):
            if named := _NAME.fullmatch(path.name):
                made = datetime.strptime(named[1], _TIME).replace(tzinfo=UTC)
                found.append(Copy(made, Occasion(named[2]), path, path.stat().st_size))
    return sorted(found, key=lambda copy: (not copy.is_dated_ahead, copy), reverse=True)


def add(occasion: Occasion, backup: bytes) -> Path:
    place = location()
    assert place
    path = place / f"{datetime.now(UTC):{_TIME}}-{occasion}{SUFFIX}"
    try:
        if not place.is_dir():
            # Given to `mkdir`, this mode would shut the ordinary user out on Windows.
            place.mkdir(exist_ok=True)
            place.chmod(0o700)
        if shutil.disk_usage(place).free < SPARE_BYTES + len(backup):
            raise BackupError(f"The disk is too full to save a backup in {place}. Free some space.")
        with replacing(path) as file:
            file.write(backup)
    except OSError as error:
        raise BackupError(f"No backup can be saved in {place} ({error.strerror}).") from error
    return path
