"""Finished games as CSV."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TextIO

from django.db.models import FilteredRelation, Q, QuerySet
from django.db.models.fields.json import KT

from games.models import Game
from games.web.downloads import csv_text
from scoring.engine.forces import SIDES
from scoring.engine.words import figure

COLUMNS = (
    *("date", "campaign", "title", "scenario", "red", "blue", "red_vp", "blue_vp", "winner", "how"),
    *(f"{side}_{what}" for what in ("roster", "faction", "glory") for side in SIDES),
)


def result_rows(games: QuerySet[Game]) -> Iterator[tuple[object, ...]]:
    """The header, and then those of the games that count, oldest first."""
    games = games.filter(status=Game.FINISHED, archived=False).order_by("played_on", "id")
    seats = {side: FilteredRelation("seats", condition=Q(seats__side=side)) for side in SIDES}
    rows = games.annotate(**seats).values_list(
        *("played_on", "campaign__name", "title", "scenario_title"),
        *(KT(f"glance__{side}__player") for side in SIDES),
        *("red_vp", "blue_vp", "winner", "how"),
        *(KT(f"glance__{side}__roster") for side in SIDES),
        *(f"{side}__{what}" for what in ("faction", "glory") for side in SIDES),
    )
    yield COLUMNS
    for row in rows:
        yield *row[:6], Decimal(figure(row[6])), Decimal(figure(row[7])), *row[8:]


def write_results(out: TextIO) -> None:
    # A text stream writes the system's own line ends.
    out.write(csv_text(result_rows(Game.objects.all())).replace("\r\n", "\n"))
