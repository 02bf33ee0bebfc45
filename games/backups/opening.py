"""Opening a file that claims to be a backup, and saying what is wrong with one that is not."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import MAXYEAR, MINYEAR
from os import SEEK_END
from typing import IO, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

import msgspec

from games.backups import manifest, schema
from games.backups.errors import BackupError
from games.backups.manifest import FORMAT_1_MIGRATIONS, MANIFEST, Header, Manifest, member

# The checksum and the size of each table's file.
Fingerprint = dict[str, tuple[int, int]]

MEGABYTE = 2**20
LARGEST = 200 * MEGABYTE
LARGEST_UNPACKED = 2000 * MEGABYTE
_FOREIGN = "is not a Table Marshal backup"
# Where a ZIP archive has the name of its first file.
_FIRST_NAME = slice(30, 30 + len(MANIFEST))


def refuse(fault: str, advice: str = "") -> NoReturn:
    raise BackupError(f"That file {fault}, so nothing was changed. {advice}".strip())


def damaged(cause: str) -> NoReturn:
    refuse(f"is damaged ({cause})", "Try another copy, or an earlier backup.")


def _newer(what: str) -> NoReturn:
    refuse(f"is from a newer Table Marshal ({what})", "Update this one, and try again.")


@contextmanager
def _unpacking(name: str) -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError, OverflowError):
        damaged(f"{name} fails its check")


def _minor(release: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall("[0-9]+", release)[:2]))


class Backup:
    """An open backup whose manifest this release understands. `check` reads the rest."""

    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, SEEK_END)
        if not size:
            refuse("is empty")
        if size > LARGEST:
            refuse(f"is over the limit of {LARGEST // MEGABYTE} MB")
        file.seek(0)
        begins_right = file.read(_FIRST_NAME.stop)[_FIRST_NAME] == MANIFEST.encode()
        try:
            self._packed = ZipFile(file)
        except (BadZipFile, OSError, RuntimeError, ValueError):
            if begins_right:
                refuse("is cut off, or its end is damaged", "Copy or download it again.")
            refuse(_FOREIGN)
        self._files = {info.filename: info for info in self._packed.infolist()}
        if MANIFEST not in self._files or self._files[MANIFEST].file_size > MEGABYTE:
            if begins_right:
                damaged("its list of files is wrong")
            refuse(_FOREIGN)
        # No file unpacks to more than the size that it states.
        if sum(info.file_size for info in self._files.values()) > LARGEST_UNPACKED:
            refuse(f"unpacks to over the limit of {LARGEST_UNPACKED // MEGABYTE:,} MB")
        self.manifest = self._manifest()

    def _manifest(self) -> Manifest:
        text = b"".join(self.chunks(MANIFEST))
        try:
            header = msgspec.json.decode(text, type=Header)
        except (ValueError, RecursionError):
            refuse(_FOREIGN)
        if header.format != manifest.FORMAT:
            refuse(_FOREIGN)
        if header.version > manifest.VERSION:
            _newer(f"backup format {header.version}, and this one reads {manifest.VERSION}")
        # Its games may hold events that this release would take for damage.
        if _minor(header.release) > _minor(manifest.RELEASE):
            _newer(f"{header.release}, and this is {manifest.RELEASE}")
        try:
            listed = msgspec.json.decode(text, type=Manifest)
        except ValueError:
            damaged("its manifest cannot be read")
        # A date at either end of the calendar cannot be shown in every time zone.
        if not MINYEAR < listed.made.year < MAXYEAR:
            damaged("its date cannot be read")
        return listed

    def chunks(self, name: str) -> Iterator[bytes]:
        info = self._files.get(name)
        if not info or info.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            damaged(f"{name[:40]} is missing, or packed in an unknown way")
        with _unpacking(name), self._packed.open(info) as file:
            while chunk := file.read(MEGABYTE):
                yield chunk

    @property
    def migrations(self) -> dict[str, str]:
        """The latest migration of each app when the backup was made."""
        return FORMAT_1_MIGRATIONS if self.manifest.version == 1 else self.manifest.migrations

    def check(self) -> None:
        """Everything that can be known without the database."""
        for app, name in sorted(self.migrations.items() - schema.known_migrations()):
            _newer(f"{self.manifest.release}, with the change {f'{app}.{name}'[:60]!r}")
        listed = {member(name) for name in self.manifest.tables}
        for name in sorted(self._files.keys() - listed):
            # Packing a folder again by hand may add files of the system's own.
            if name.endswith(".jsonl") and "/" not in name:
                damaged(f"its manifest leaves out {name[:40]}")
        if "players" not in self.manifest.tables:
            damaged("it has no list of players")
        for name, contents in self.manifest.tables.items():
            rows = sum(chunk.count(b"\n") for chunk in self.chunks(member(name)))
            if rows != contents.rows:
                damaged(f"{member(name)[:40]} has {rows} rows and should have {contents.rows}")

    @property
    def fingerprint(self) -> Fingerprint:
        """Equal for two backups of a club that has not changed."""
        return {n: (i.CRC, i.file_size) for n, i in self._files.items() if n != MANIFEST}
