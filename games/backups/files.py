"""Backups as files that somebody names: the `backup` and `restore` commands."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from games.backups import folder, restoring, saving, schema
from games.backups.errors import BackupError
from games.backups.manifest import Manifest
from games.backups.opening import Backup
from scoring.engine.words import counted

__all__ = ["BackupError", "backup", "check", "newest_automatic", "restore"]


def backup(path: Path) -> None:
    """Save the club. An existing file is replaced only if it is an earlier backup."""
    with _reading_errors(path):
        if path.is_file() and path.stat().st_size:
            _check_replaceable(path)
    saving.save(path)


def check(path: Path) -> None:
    """Refuse a file that is not a whole backup. This needs no database."""
    with _opened(path) as file:
        Backup(file).check()


def restore(path: Path) -> str:
    """Replace the club, and say what it now holds."""
    with _opened(path) as file:
        manifest, replaced = restoring.restore(file)
    restored = f"Restored {_contents(manifest)} from {path}"
    if isinstance(replaced, restoring.SetAside):
        return (
            f"{restored}. The club that it replaced was too damaged to save, "
            f"so it was set aside in the database's schema {replaced.schema}."
        )
    if replaced:
        return f"{restored}, and saved the club that it replaced as {replaced}."
    return f"{restored}."


def newest_automatic() -> Path | None:
    """The newest automatic backup that is whole. This needs no database."""
    for copy in folder.copies():
        with suppress(BackupError):
            check(copy.path)
            return copy.path
    return None


def _check_replaceable(path: Path) -> None:
    try:
        with path.open("rb") as file:
            earlier = Backup(file).manifest
    except BackupError as error:
        raise BackupError(
            f"{path} exists and is not a backup that this release can read, "
            "so it was left alone. Choose another name."
        ) from error
    if schema.is_empty() and any(map(earlier.count, earlier.tables)):
        raise BackupError(
            f"This club is empty and {path} holds {_contents(earlier)}, so it was left alone. "
            "Check --data-dir, or choose another name."
        )


def _contents(manifest: Manifest) -> str:
    return " and ".join(counted(manifest.count(f"{noun}s"), noun) for noun in ("player", "game"))


@contextmanager
def _opened(path: Path) -> Iterator[IO[bytes]]:
    with _reading_errors(path), path.open("rb") as file:
        yield file


@contextmanager
def _reading_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BackupError(f"{path} cannot be read ({error.strerror or error}).") from error
