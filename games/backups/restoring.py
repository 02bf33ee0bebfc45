"""Replacing the club with a backup, in one transaction."""

from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any, NamedTuple, TypeVar

from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils.timezone import localtime
from psycopg.errors import LockNotAvailable

from games.access.restores import RESTORE_LOCK, new_stamp
from games.backups import folder, loading, log_notes, saving, schema
from games.backups.errors import BackupError, RestoredMeanwhile
from games.backups.manifest import Manifest
from games.backups.opening import Backup
from games.models import Pass, Restore, Seat
from games.notices import EVERYBODY, announce

T = TypeVar("T")
LOCK_ATTEMPTS = 150


class SetAside(NamedTuple):
    """A club that was too damaged to save. Its tables are in this schema of the same database."""

    schema: str


class Restored(NamedTuple):
    manifest: Manifest
    # What became of the club that was replaced. None if it was empty, or there is no data folder.
    replaced: Path | SetAside | None


def restore(file: IO[bytes], *, stamp: str | None = None) -> Restored:
    """The database may be empty, damaged or at any migration.

    `stamp` is that of the page which asked. A page from before another restore is refused.
    """
    backup = Backup(file)
    backup.check()
    replaced = None
    with transaction.atomic():
        _lock_everything()
        latest = _if_readable(Restore.objects.values_list("stamp", flat=True))
        if stamp is not None and latest and latest != [stamp]:
            raise RestoredMeanwhile("The club has just been restored, so nothing was changed.")
        try:
            replaced = _save_present_club()
            _replace(backup, replaced)
        except BackupError:
            if isinstance(replaced, Path):
                replaced.unlink()
            raise
        announce(EVERYBODY)
    return Restored(backup.manifest, replaced)


def _lock_everything() -> None:
    """Try in short turns. A long wait could end in a deadlock, and fail somebody's tap."""
    for _ in range(LOCK_ATTEMPTS):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET LOCAL lock_timeout = '200ms'")
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [RESTORE_LOCK])
                if tables := schema.tables():
                    cursor.execute(f"LOCK TABLE {schema.quoted(*tables)} IN ACCESS EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
            return
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
    raise BackupError("Something else is holding the database, so nothing was changed.")


def _if_readable(rows: Iterable[T]) -> list[T]:
    """A queryset's rows, or none if its tables are damaged or missing."""
    try:
        with transaction.atomic():
            return list(rows)
    except DatabaseError:
        return []


def _save_present_club() -> Path | SetAside | None:
    try:
        with transaction.atomic():
            if schema.is_empty() or not folder.location():
                return None
            return folder.add(folder.Occasion.RESTORE, saving.in_memory().getvalue())
    except DatabaseError:
        # Damage can make PostgreSQL fail in many ways, and setting the tables aside loses nothing.
        return SetAside(f"damaged_{localtime():%Y_%m_%d_%H%M%S}")
    except BackupError as error:
        raise BackupError(f"The present club must be saved first. {error}") from error


def _replace(backup: Backup, replaced: Path | SetAside | None) -> None:
    passes = _if_readable(Pass.objects.all())
    before = _identities(passes)
    set_aside_in = replaced.schema if isinstance(replaced, SetAside) else ""
    used_ids = schema.last_ids()
    schema.clear(move_to=set_aside_in)
    loading.load(backup)
    schema.skip_ids(used_ids)
    same = {None, *(player for player, *_ in before & _identities(passes))}
    kept = [row for row in passes if row.player_id in same]
    for row in kept:
        row.pk = None
    Pass.objects.bulk_create(kept)
    saved_as = replaced.name if isinstance(replaced, Path) else ""
    made = backup.manifest.made
    Restore.objects.create(
        stamp=new_stamp(), backup_made=made, saved_as=saved_as, set_aside_in=set_aside_in
    )
    log_notes.note_restore(made)


def _identities(passes: list[Pass]) -> set[tuple[Any, ...]]:
    """Who the paired players are. Another club may have the same id and name, but no same game."""
    seats = Seat.objects.filter(player__in=[row.player_id for row in passes if row.player_id])
    return set(_if_readable(seats.values_list("player_id", "player__name", "game__origin")))
