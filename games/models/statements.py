"""Queries that the ORM turns into SQL once, instead of for every page.

Building a query with joins or subqueries takes 0.5 to 3 ms, which is longer than PostgreSQL takes
to answer it. Only the SQL is kept, never an answer, so nothing here can be stale.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import JSONField, Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


@dataclass(frozen=True)
class _Blank:
    name: str


def given(name: str) -> RawSQL:
    """In a statement's query, a value that is given each time it is run."""
    return RawSQL("%s", [_Blank(name)])


def given_ids(name: str) -> RawSQL:
    """The same for an `__in` lookup, which is given a list."""
    return RawSQL("SELECT unnest(%s::bigint[])", [_Blank(name)])


class Statement:
    """A `values_list` query. Anything in it that changes, such as the time, must be `given`."""

    def __init__(self, query: QuerySet[Any, Any]) -> None:
        self.query = query

    @cached_property
    def _compiled(self) -> tuple[str, Sequence[Any]]:
        return self.query.all().query.sql_with_params()

    def rows(self, **values: Any) -> list[tuple[Any, ...]]:
        """As PostgreSQL gives them, so a JSON column is text."""
        sql, params = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [values[p.name] if isinstance(p, _Blank) else p for p in params])
            return list(cursor.fetchall())


@cache
def columns(model: type[Model], through: str = "") -> tuple[str, ...]:
    """What to ask for, to make an `instance`. `through` is a path such as "round__"."""
    return tuple(through + field.attname for field in model._meta.concrete_fields)


@cache
def _json_places(model: type[Model]) -> list[int]:
    fields = model._meta.concrete_fields
    return [place for place, field in enumerate(fields) if isinstance(field, JSONField)]


def instance(model: type[M], row: Sequence[Any], extras: Sequence[str] = ()) -> M:
    """From a row that begins with the model's `columns`. `extras` names those that follow."""
    names = columns(model)
    values = list(row[: len(names)])
    for place in _json_places(model):
        values[place] = msgspec.json.decode(values[place])
    found = model.from_db(DEFAULT_DB_ALIAS, names, values)
    vars(found).update(zip(extras, row[len(names) :], strict=False))
    return found
