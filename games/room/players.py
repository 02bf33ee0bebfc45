"""A paired phone's first page: who its player is, their game, their forces and their campaign."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import CAMPAIGNS, LATELY_PLAYED, ledgers_of, rows_as_json
from games.live.streams import stream
from games.models import Game
from games.models.statements import Statement, columns, given, instance
from games.notices import SEATING
from games.rounds.sheets import pairing_of
from games.warbands.waiting import waiting
from rosters.models import Player

MOST_GAMES = 4
MOST_CAMPAIGNS = 2
_PLAYER = given("player")
_GAMES = Statement(
    Game.objects.filter(Q(red_player=_PLAYER) | Q(blue_player=_PLAYER), archived=False)
    .exclude(status=Game.ABANDONED)
    # In the order of their names, "playing" is after "finished".
    .order_by("-status", "-played_on", "-id")
    .values_list(*columns(Game))[:MOST_GAMES]
)
_OWN = Player.objects.filter(pk=_PLAYER).order_by("-rosters")
_OWN_COLUMNS = "name", "rosters", "rosters__name", "rosters__system", "rosters__archived"
_ROSTERS = Statement(_OWN.values_list(*_OWN_COLUMNS))
# The player's rosters come with their campaigns, which keeps the fullest page to 8 queries.
_CAMPAIGNS = Statement(
    CAMPAIGNS.filter(players=_PLAYER, archived=False)
    .annotate(own_rows=rows_as_json(_OWN, *_OWN_COLUMNS))
    .order_by(*LATELY_PLAYED)[:MOST_CAMPAIGNS]
)


class Place(NamedTuple):
    """Where a player is due."""

    key: str
    table: int | None
    side: str
    opponent: str
    force: str
    title: str
    system: str
    game: Game | None = None  # None on paper.


@dataclass
class Whereabouts:
    places: list[Place]  # Newest first.
    last_result: Game | None
    pairing: Any  # Theirs in a round that is on, with that round and its campaign.


def _at_game(game: Game, player: int) -> Place:
    side, other = ("red", "blue") if game.red_player_id == player else ("blue", "red")
    names = game.glance[other]["player"], game.glance[side]["roster"], str(game)
    return Place(f"table-{game.pk}", game.table_number, side, *names, game.system, game)


def _on_paper(pairing: Any, player: int) -> Place:
    side, other = ("red", "blue") if pairing.red_id == player else ("blue", "red")
    names = getattr(pairing, f"{other}_name"), getattr(pairing, f"{side}_force") or ""
    title, system = pairing.scenario_title, pairing.system or ""
    return Place(f"pair-{pairing.pk}", pairing.table_number, side, *names, title, system)


def whereabouts(player: int) -> Whereabouts:
    games = [instance(Game, row) for row in _GAMES.rows(player=player)]
    pairing = pairing_of(player)
    places = [_at_game(game, player) for game in games if game.status == Game.PLAYING]
    if pairing and pairing.on_paper and not pairing.game_id:
        places.insert(0, _on_paper(pairing, player))
    return Whereabouts(places, next((game for game in games if game.winner), None), pairing)


def _home(player: int) -> dict[str, Any]:
    campaigns = _CAMPAIGNS.rows(player=player)
    rows = msgspec.json.decode(campaigns[0][-1]) if campaigns else _ROSTERS.rows(player=player)
    if not rows:
        raise LookupError("the player is gone")
    has_warband = any(row[3] == "warband" for row in rows)
    return {
        "player": player,
        "name": rows[0][0],
        "rosters": [row[1:4] for row in rows if row[1] and not row[4]],
        "whereabouts": whereabouts(player),
        "waiting": waiting(player_id=player) if has_warband else [],
        "ledgers": ledgers_of(campaigns),
    }


def player_home(request: Request, player: int) -> HttpResponse:
    return render(request, "room/player.html", _home(player))


@open_to(Role.PLAYER)
def player_stream(request: Request) -> HttpResponseBase:
    if not (player := request.visitor.player_id):
        raise Http404
    return stream(
        request,
        SEATING,
        ("home", player),
        lambda: (0, render_to_string("room/_player.html", _home(player))),
    )
