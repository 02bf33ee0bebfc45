"""Games as a list shows them, with the present names of their players, rosters and scenario."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from decimal import Decimal
from typing import NamedTuple, cast

from django.db import connection
from django.db.models import QuerySet

from games.history.scenario_titles import present_titles
from games.models import Game
from scoring.engine.forces import Side, short_names
from scoring.engine.verdicts import headline, how_it_ended, verdict

RECENT = 8
NO_ROSTER = "an unlisted force"
NEWEST_FIRST = "-played_on", "-id"
# One row for each side. For 25 games this takes 0.3 ms of Python, where the ORM takes 1 ms.
_SIDES = """
SELECT game.id, seat.side, player.name, roster.name, seat.faction, seat.glory,
    CASE seat.side WHEN 'red' THEN red_vp ELSE blue_vp END,
    scenario, scenario_title, title, played_on, campaign.name, status, winner, how, game.system
FROM games_game game JOIN games_seat seat ON seat.game_id = game.id
    JOIN rosters_player player ON player.id = seat.player_id
    LEFT JOIN rosters_roster roster ON roster.id = seat.roster_id
    LEFT JOIN games_campaign campaign ON campaign.id = game.campaign_id
WHERE game.id = ANY(%s)
"""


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
    system: str
    red: ListedSide
    blue: ListedSide

    @property
    def result(self) -> tuple[str, str]:
        """Of a finished game, such as “Ida wins” and “Lou conceded”."""
        winner, names = self._winner, short_names(self.red.player, self.blue.player)
        return verdict(winner, names), how_it_ended(winner, self.how, names)

    @property
    def headline(self) -> str:
        """Of a finished game, such as “Ida beats Lou 24–11”."""
        names = short_names(self.red.player, self.blue.player)
        return headline(names, self.red.points, self.blue.points, self._winner, self.how)

    @property
    def _winner(self) -> Side | None:
        return None if self.winner == "draw" else cast("Side", self.winner)


def listed_games(ids: Iterable[int]) -> list[ListedGame]:
    """Newest first."""
    with connection.cursor() as cursor:
        cursor.execute(_SIDES, [list(ids)])
        rows = cursor.fetchall()
    sides: dict[int, dict[str, ListedSide]] = defaultdict(dict)
    columns = {}
    for id, side, player, roster, faction, glory, points, *of_the_game in rows:
        sides[id][side] = ListedSide(player, roster or NO_ROSTER, points, faction, glory)
        columns[id] = of_the_game
    titles = present_titles((key, title) for key, title, *_ in columns.values())
    games = [
        ListedGame(id, title, titles[key], day, campaign, status, winner, how, system, **sides[id])
        for id, (key, _, title, day, campaign, status, winner, how, system) in columns.items()
    ]
    return sorted(games, key=lambda game: (game.played_on, game.id), reverse=True)


def latest_games(games: QuerySet[Game], most: int = RECENT) -> list[ListedGame]:
    return listed_games(games.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:most])
