"""Table numbers. The database refuses to give one to two games in progress."""

from collections.abc import Iterator
from contextlib import contextmanager

from django import forms
from django.db import IntegrityError, transaction
from psycopg.errors import UniqueViolation

from games.models.games import LAST_TABLE, ONE_GAME_AT_A_TABLE
from scoring.engine.taps import Refused


class TableInUse(Refused):
    def __init__(self, number: int | None) -> None:
        message = f"A game is in progress at table {number}. Choose another, or leave it empty."
        super().__init__(message, "table")


@contextmanager
def taking_table(number: int | None) -> Iterator[None]:
    """Save a game inside this. If its table is in use, nothing is saved: see `TableInUse`."""
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        cause = error.__cause__
        if isinstance(cause, UniqueViolation) and cause.diag.constraint_name == ONE_GAME_AT_A_TABLE:
            raise TableInUse(number) from error
        raise


class TableNumberField(forms.IntegerField):
    default_error_messages = dict.fromkeys(
        ("invalid", "min_value", "max_value"), f"A table is a whole number from 1 to {LAST_TABLE}."
    )

    def __init__(self, *, placeholder: str) -> None:
        super().__init__(
            label="Table number",
            min_value=1,
            max_value=LAST_TABLE,
            required=False,
            widget=forms.TextInput({"inputmode": "numeric", "placeholder": placeholder}),
        )
