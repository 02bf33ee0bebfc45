"""The statements that every tap makes, as SQL, and COPY.

Reading a game's row this way takes 0.2 ms of CPU, against 0.65 ms through the ORM.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from django.db import connection
from django.db.models import Model
from psycopg.types.json import Jsonb

from games.models import Entry, Game

_NAMES = [field.attname for field in Game._meta.concrete_fields]
_SELECT = f"SELECT {', '.join(_NAMES)} FROM games_game WHERE id = %s"


def _stored(value: Any) -> Any:
    return Jsonb(value) if isinstance(value, dict) else value


def game_row(pk: int, *, lock: bool = False) -> Game | None:
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} FOR NO KEY UPDATE" if lock else _SELECT, [pk])
        if not (values := cursor.fetchone()):
            return None
    row = Game.from_db(connection.alias, _NAMES, values)
    row.glance = msgspec.json.decode(row.glance)
    return row


def append(entry: Entry, changes: dict[str, Any]) -> None:
    """Store an entry, and change those columns of its game's row."""
    columns = ", ".join(f"{name} = %s" for name in changes)
    stored = entry.game_id, entry.number, entry.request, entry.at, entry.by, entry.events
    with connection.cursor() as cursor:
        cursor.execute(
            'WITH entry AS (INSERT INTO games_entry (game_id, number, request, at, "by", events) '
            f"VALUES (%s, %s, %s, %s, %s, %s)) UPDATE games_game SET {columns} WHERE id = %s",
            [*stored, *map(_stored, changes.values()), entry.game_id],
        )


def copy_in(rows: Sequence[Model]) -> None:
    """Insert new instances of one model with COPY, which the ORM does not offer."""
    if not rows:
        return
    options = rows[0]._meta
    names = [field.attname for field in options.concrete_fields if not field.primary_key]
    columns = ", ".join(map(connection.ops.quote_name, names))
    with (
        connection.wrap_database_errors,
        connection.cursor() as cursor,
        cursor.copy(f"COPY {options.db_table} ({columns}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row([_stored(getattr(row, name)) for name in names])
