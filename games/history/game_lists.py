"""Games as a list shows them, with the present names of their players, rosters and scenario."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple, cast

from django.db.models import QuerySet

from games.history.scenario_titles import present_titles
from games.models import Game, Seat
from scoring.engine.forces import Side
from scoring.engine.verdicts import how_it_ended, verdict

RECENT = 8
NO_ROSTER = "an unlisted force"
NEWEST_FIRST = "-played_on", "-id"
# One row for each side of a game.
_SEATS = Seat.objects.values(
    *("side", "player__name", "roster__name", "faction", "glory"),
    *("game", "game__title", "game__scenario", "game__scenario_title", "game__played_on"),
    *("game__campaign__name", "game__status", "game__winner", "game__how"),
    *("game__red_vp", "game__blue_vp"),
)


class ListedSide(NamedTuple):
    player: str
    roster: str
    points: Decimal
    faction: str
    glory: int


class ListedGame(NamedTuple):
    id: int
    title: str
    scenario_title: str
    played_on: date
    campaign: str | None
    status: str
    winner: str
    how: str
    red: ListedSide
    blue: ListedSide

    @property
    def result(self) -> tuple[str, str]:
        """Of a finished game, such as “Red wins” and “Blue conceded”."""
        winner = None if self.winner == "draw" else cast("Side", self.winner)
        return verdict(winner), how_it_ended(winner, self.how)


def listed_games(ids: Iterable[int]) -> list[ListedGame]:
    """Newest first. `ids` may be a query, which then runs as part of this one."""
    seats = _SEATS.filter(game__in=ids)
    sides: dict[int, dict[str, ListedSide]] = defaultdict(dict)
    for seat in seats:
        sides[seat["game"]][seat["side"]] = ListedSide(
            player=seat["player__name"],
            roster=seat["roster__name"] or NO_ROSTER,
            points=seat["game__red_vp"] if seat["side"] == "red" else seat["game__blue_vp"],
            faction=seat["faction"],
            glory=seat["glory"],
        )
    titles = present_titles((s["game__scenario"], s["game__scenario_title"]) for s in seats)
    games = [
        ListedGame(
            id=seat["game"],
            title=seat["game__title"],
            scenario_title=titles[seat["game__scenario"]],
            played_on=seat["game__played_on"],
            campaign=seat["game__campaign__name"],
            status=seat["game__status"],
            winner=seat["game__winner"],
            how=seat["game__how"],
            **sides[seat["game"]],
        )
        for seat in seats
        if seat["side"] == "red"
    ]
    return sorted(games, key=lambda game: (game.played_on, game.id), reverse=True)


def latest_games(games: QuerySet[Game], most: int = RECENT) -> list[ListedGame]:
    return listed_games(games.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:most])
