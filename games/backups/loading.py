"""Filling an empty database from a backup, by way of the migrations that came after it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.management.color import no_style
from django.db import DatabaseError, connection
from django.db.models import Model
from psycopg.errors import DataError, IntegrityError, StatementTooComplex

from games.backups import schema
from games.backups.manifest import LAPTOP_TABLES, member, saved_name
from games.backups.opening import Backup, damaged
from games.backups.schema import quoted
from games.log import bulk


def load(backup: Backup) -> None:
    """An old backup's rows meet the same migrations as an old database's, and so end the same."""
    models = schema.migrate(backup.migrations)
    saved = {
        saved_name(model._meta.db_table): model
        for model in models
        if model._meta.db_table not in LAPTOP_TABLES
    }
    listed = backup.manifest.tables.keys()
    for name in sorted(listed - saved.keys()):
        damaged(f"it holds {name[:40]!r}, which no club has")
    # Format 1 has no feats.
    if backup.manifest.version > 1:
        for name in sorted(saved.keys() - listed):
            damaged(f"its manifest leaves out the {name}")
    for name in listed:
        with _blaming(name):
            _load_table(backup, name, saved[name])
    with _blaming("rows"), connection.cursor() as cursor:
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
        schema.migrate()
    with _blaming("games"), connection.cursor() as cursor:
        bulk.rebuild_summaries()
        connection.check_constraints()
        cursor.execute(f"ANALYZE {quoted(*schema.tables())}")


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    """When the database refuses a value, the fault is the file's."""
    try:
        with connection.wrap_database_errors:
            yield
    except DatabaseError as error:
        if isinstance(error.__cause__, DataError | StatementTooComplex):
            damaged(f"one of its {name} holds a value that cannot be read")
        if isinstance(error.__cause__, IntegrityError):
            damaged(f"one of its {name} is incomplete, repeated or belongs to nothing")
        raise


def _columns(backup: Backup, name: str, model: type[Model]) -> list[str]:
    """The columns to fill. The database works out the generated ones."""
    fields = {str(field.column): field for field in model._meta.concrete_fields}
    if (backup.manifest.version, name) == (1, "seats"):
        del fields["id"]
    for column in sorted(fields.keys() ^ set(backup.manifest.tables[name].columns)):
        damaged(f"its {name} {'lack' if column in fields else 'have'} {column[:40]!r}")
    return [column for column, field in fields.items() if not field.generated]


def _load_table(backup: Backup, name: str, model: type[Model]) -> None:
    table, columns = quoted(model._meta.db_table), quoted(*_columns(backup, name, model))
    # JSON never holds these two characters bare, so each line arrives as it is.
    options = "FORMAT CSV, QUOTE E'\\x01', DELIMITER E'\\x02', ENCODING 'UTF8'"
    with connection.cursor() as cursor:
        cursor.execute("CREATE TEMPORARY TABLE incoming (backup_line json)")
        with cursor.copy(f"COPY incoming FROM STDIN ({options})") as copy:
            for chunk in backup.chunks(member(name)):
                copy.write(chunk)
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {columns} "
            f"FROM incoming, json_populate_record(NULL::{table}, backup_line)"
        )
        if cursor.rowcount != backup.manifest.count(name):
            damaged(f"some of its {name} cannot be read")
        cursor.execute(f"DROP TABLE incoming; ANALYZE {table}")
