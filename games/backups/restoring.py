"""Replacing the club with a backup, in one transaction."""

from pathlib import Path
from typing import IO, Any

from django.core.management.color import no_style
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.backends.utils import CursorWrapper
from psycopg.errors import DataError, IntegrityError, LockNotAvailable, StatementTooComplex

from games.backups import shelf
from games.backups.layout import NOT_SAVED, PARTS, BackupError, Manifest, member
from games.backups.opening import Backup, damaged
from games.log import bulk
from games.models import Pass, Seat
from games.notices import EVERYBODY, announce

_MODELS = [*(part.model for part in PARTS.values()), *NOT_SAVED]
_TABLES = ", ".join(model._meta.db_table for model in _MODELS)
LOCK_ATTEMPTS = 150


def _lock_everything(cursor: CursorWrapper) -> None:
    """Let go and try again sooner than PostgreSQL would call it a deadlock and fail a tap."""
    for _ in range(LOCK_ATTEMPTS):
        try:
            with transaction.atomic():
                cursor.execute("SET LOCAL lock_timeout = '200ms'")
                cursor.execute(f"LOCK TABLE {_TABLES} IN ACCESS EXCLUSIVE MODE")
                cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
            return
        except OperationalError as error:
            if not isinstance(error.__cause__, LockNotAvailable):
                raise
    raise BackupError("Something else is holding the database, so nothing was changed.")


def _set_aside(backup: Backup) -> Path | None:
    """Save what is about to be replaced, unless it is nothing or the very same."""
    if not any(part.model._default_manager.exists() for part in PARTS.values()):
        return None
    try:
        path = shelf.add(shelf.RESTORE)
    except BackupError as error:
        raise BackupError(f"The present club must be saved first. {error}") from error
    if path:
        with path.open("rb") as file:
            same = Backup(file).fingerprint == backup.fingerprint
        if same:
            path.unlink()
            return None
    return path


def _load(cursor: CursorWrapper, backup: Backup, name: str) -> None:
    part, quote = PARTS[name], connection.ops.quote_name
    saved = {part.former.get(c, c): c for c in backup.manifest.tables[name].columns}
    fields = [f for f in part.model._meta.concrete_fields if f.column not in part.left_out]
    read = {quote(saved[f.column]): f.cast_db_type(connection) for f in fields if f.column in saved}
    # A column that is newer than the backup takes its default, as it did in the migration.
    values = [f"r.{quote(saved[f.column])}" if f.column in saved else "%s" for f in fields]
    defaults = [
        f.get_db_prep_save(f.get_default(), connection) for f in fields if f.column not in saved
    ]
    if not read:
        damaged(f"its {name} have no columns")
    # JSON never holds these two characters bare, so each line arrives as it is.
    options = "FORMAT CSV, QUOTE E'\\x01', DELIMITER E'\\x02', ENCODING 'UTF8'"
    cursor.execute("CREATE TEMPORARY TABLE incoming (line json)")
    with cursor.copy(f"COPY incoming FROM STDIN ({options})") as copy:
        for chunk in backup.chunks(member(name)):
            copy.write(chunk)
    cursor.execute(
        f"""
        INSERT INTO {part.table} ({", ".join(quote(str(f.column)) for f in fields)})
        SELECT {", ".join(values)} FROM incoming,
            json_to_record(line) AS r({", ".join(f"{c} {kind}" for c, kind in read.items())})
        """,
        defaults,
    )
    if cursor.rowcount != backup.manifest.count(name):
        damaged(f"some of its {name} cannot be read")
    cursor.execute(f"DROP TABLE incoming; ANALYZE {part.table}")


def _identities(passes: list[Pass]) -> set[tuple[Any, ...]]:
    """An id and a name may recur in another club. A seat in the very same game cannot."""
    seats = Seat.objects.filter(player__in=[row.player_id for row in passes if row.player_id])
    return set(seats.values_list("player_id", "player__name", "game__origin"))


def _replace(cursor: CursorWrapper, backup: Backup) -> None:
    passes = list(Pass.objects.all())
    before = _identities(passes)
    # Restarting the sequences also makes their new values part of the transaction.
    cursor.execute(f"TRUNCATE {_TABLES} RESTART IDENTITY")
    name = ""
    try:
        with connection.wrap_database_errors:
            cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
            for name in PARTS:
                if name in backup.manifest.tables:
                    _load(cursor, backup, name)
            name = "games"
            bulk.rebuild_summaries()
    except DatabaseError as error:
        if isinstance(error.__cause__, DataError | StatementTooComplex):
            damaged(f"one of its {name} holds a value that cannot be read")
        if isinstance(error.__cause__, IntegrityError):
            damaged(f"one of its {name} is incomplete, repeated or belongs to nothing")
        raise
    same = {None, *(player for player, *_ in before & _identities(passes))}
    Pass.objects.bulk_create(row for row in passes if row.player_id in same)
    for statement in connection.ops.sequence_reset_sql(no_style(), _MODELS):
        cursor.execute(statement)
    cursor.execute(f"ANALYZE {_TABLES}")


def restore(file: IO[bytes]) -> tuple[Manifest, Path | None]:
    """The backup's manifest, and where the club that it replaced was saved."""
    backup = Backup(file)
    backup.check()
    with transaction.atomic(), connection.cursor() as cursor:
        _lock_everything(cursor)
        replaced = _set_aside(backup)
        try:
            _replace(cursor, backup)
        except BackupError:
            if replaced:
                replaced.unlink()
            raise
        announce(EVERYBODY)
    return backup.manifest, replaced
