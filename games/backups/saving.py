"""Writing a backup. PostgreSQL makes the JSON and zlib packs it, so Python is free meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import ProgrammingError, connection, transaction
from django.db.backends.utils import CursorWrapper

from games.backups import manifest, schema
from games.backups.errors import BackupError
from games.backups.manifest import Contents, Manifest, member, saved_name
from games.backups.schema import quoted
from games.models import Game
from games.whole_files import replacing
from scoring.engine.words import figure

# Rows come from the database joined together, for this many ids at a time.
IDS_AT_ONCE = 50


@contextmanager
def _snapshot() -> Iterator[tuple[CursorWrapper, list[str]]]:
    """One moment's view of the club's tables, at whichever migration the database is."""
    tables = schema.club_tables()
    outermost = not connection.in_atomic_block
    with transaction.atomic(), connection.cursor() as cursor, connection.wrap_database_errors:
        if outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        if tables:
            # A table that a restore has made again looks empty to an older snapshot. Locking
            # waits for the restore, and the snapshot is taken only at the first query.
            cursor.execute(f"LOCK TABLE {quoted(*tables)} IN ACCESS SHARE MODE")
        # Other cores are for the referee, and compiling these queries costs more than it saves.
        cursor.execute("SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL jit = off")
        yield cursor, tables


def _contents(cursor: CursorWrapper, table: str) -> Contents:
    cursor.execute(f"SELECT * FROM {quoted(table)} LIMIT 0")
    columns = sorted(column.name for column in cursor.description)
    cursor.execute(f"SELECT count(*) FROM {quoted(table)}")
    return Contents(columns, cursor.fetchone()[0])


def _lines(cursor: CursorWrapper, table: str, contents: Contents) -> Iterator[bytes]:
    """The table's rows in the order of its key, so that an unchanged club gives the same bytes."""
    key = connection.introspection.get_primary_key_columns(cursor, table) or []
    first, order = quoted(key[0]), quoted(*key)
    group = f"{first} / {IDS_AT_ONCE}" if key[0].endswith("id") else f'{first}::text COLLATE "C"'
    query = f"""
        SELECT convert_to(string_agg(row_to_json(t)::text || E'\\n', '' ORDER BY {order}), 'UTF8')
        FROM (SELECT {quoted(*contents.columns)} FROM {quoted(table)}) t
        GROUP BY {group} ORDER BY {group}
    """
    with cursor.copy(f"COPY ({query}) TO STDOUT (FORMAT BINARY)") as copy:
        copy.set_types(["bytea"])
        for (lines,) in copy.rows():
            yield lines


def _highlights() -> list[str]:
    """Where play had got to. It comes from the games' summaries, so it holds no secret."""
    columns = "red_player__name", "blue_player__name", "red_vp", "blue_vp", "status", "version"
    try:
        with transaction.atomic():
            latest = Game.objects.order_by("-updated", "-id").values_list(*columns).first()
    except ProgrammingError:
        # Before a migration, the database may not have these columns yet.
        return []
    if not latest:
        return []
    red, blue, red_vp, blue_vp, status, version = latest
    state = f"in progress at log entry {version}" if status == Game.PLAYING else status
    return [f"Last played: {red} v {blue}, {figure(red_vp)}–{figure(blue_vp)}, {state}"]


def write(file: IO[bytes]) -> None:
    with (
        _snapshot() as (cursor, tables),
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as packed,
    ):
        contents = {saved_name(table): _contents(cursor, table) for table in tables}
        listed = Manifest(
            format=manifest.FORMAT,
            version=manifest.VERSION,
            release=manifest.RELEASE,
            made=datetime.now(UTC).replace(microsecond=0),
            tables=contents,
            migrations=schema.latest_migrations(),
            highlights=_highlights(),
        )
        packed.writestr(manifest.MANIFEST, msgspec.json.format(msgspec.json.encode(listed)))
        for table in tables:
            name = saved_name(table)
            with packed.open(member(name), "w") as out:
                out.writelines(_lines(cursor, table, contents[name]))


def in_memory() -> BytesIO:
    file = BytesIO()
    write(file)
    return file


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        if path.exists() and not path.is_file():
            raise BackupError(f"{path} is not a file, so name a file to save the backup as.")
        with replacing(path) as file:
            write(file)
    except OSError as error:
        raise BackupError(f"The backup cannot be saved as {path} ({error.strerror}).") from error
