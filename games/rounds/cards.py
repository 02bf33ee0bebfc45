"""A table as plain values, so that its card is drawn again only when one of them changes.

A macro is `remembered` by these values and is given nothing else, so a card cannot be stale.
Drawing a board of 32 tables takes 2 ms this way, and 10 ms otherwise.
"""

from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec

from games.models import Game


class ShownGame(NamedTuple):
    """As much of a `Game` as the room is shown, under the same names."""

    pk: int
    title: str
    scenario_title: str
    system: str
    table_number: int | None
    played_on: date
    updated: datetime
    status: str
    winner: str
    headline: str
    red_vp: Decimal
    blue_vp: Decimal
    encoded_glance: bytes

    def __str__(self) -> str:
        return self.title or self.scenario_title

    @property
    def glance(self) -> Any:
        return msgspec.json.decode(self.encoded_glance)


def shown(game: Game) -> ShownGame:
    return ShownGame(
        pk=game.pk,
        title=game.title,
        scenario_title=game.scenario_title,
        system=game.system,
        table_number=game.table_number,
        played_on=game.played_on,
        updated=game.updated,
        status=game.status,
        winner=game.winner,
        headline=game.headline if game.winner else "",
        red_vp=game.red_vp,
        blue_vp=game.blue_vp,
        encoded_glance=msgspec.json.encode(game.glance),
    )


class Card(NamedTuple):
    """A `Table` of a round."""

    pk: int  # Its pairing's.
    game: ShownGame | None
    number: int | None
    title: str
    on_paper: bool
    playing: bool
    finished: bool
    untouched: bool
    sides: tuple[tuple[str, str, str], ...]  # Each side, its player and their force.
