"""Finished games as CSV."""

from collections.abc import Iterator
from decimal import Decimal
from typing import TextIO

from games.history.game_lists import listed_games
from games.models import Game
from games.models.games import GameQuerySet
from games.web.downloads import csv_text
from scoring.engine.forces import SIDES
from scoring.engine.words import figure

COLUMNS = (
    *("date", "campaign", "title", "scenario", "red", "blue", "red_vp", "blue_vp", "winner", "how"),
    *(f"{side}_{what}" for what in ("roster", "faction", "glory") for side in SIDES),
)


def result_rows(games: GameQuerySet) -> Iterator[tuple[object, ...]]:
    """The header, and then those of the games that count, oldest first."""
    yield COLUMNS
    for game in reversed(listed_games(games.counting().values_list("pk", flat=True))):
        red, blue = game.red, game.blue
        yield (
            *(game.played_on, game.campaign, game.title, game.scenario_title),
            *(red.player, blue.player, Decimal(figure(red.points)), Decimal(figure(blue.points))),
            *(game.winner, game.how),
            *(red.roster, blue.roster, red.faction, blue.faction, red.glory, blue.glory),
        )


def write_results(out: TextIO) -> None:
    # A text stream writes the system's own line ends.
    out.write(csv_text(result_rows(Game.objects.all())).replace("\r\n", "\n"))
