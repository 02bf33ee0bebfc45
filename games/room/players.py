"""A paired phone's first page: who its player is, their game, their forces and their campaign."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, OuterRef, Q, Subquery
from django.db.models.functions import JSONArray
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import CAMPAIGNS, ledgers_of
from games.live.streams import stream
from games.models import Game
from games.notices import SEATING
from games.rounds.sheets import PAIRINGS, rounds_on
from games.warbands.waiting import waiting
from rosters.models import Player

MOST_GAMES = 4
MOST_CAMPAIGNS = 2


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
    theirs = Game.objects.filter(Q(red_player=player) | Q(blue_player=player), archived=False)
    # In the order of their names, "playing" is after "finished".
    newest = theirs.exclude(status=Game.ABANDONED).order_by("-status", "-played_on", "-id")
    games = list(newest[:MOST_GAMES])
    pairing = (
        PAIRINGS.filter(Q(red=player) | Q(blue=player), round__in=rounds_on())
        .select_related("round__campaign")
        .order_by("-round__started")
        .first()
    )
    places = [_at_game(game, player) for game in games if game.status == Game.PLAYING]
    if pairing and pairing.on_paper and not pairing.game_id:
        places.insert(0, _on_paper(pairing, player))
    return Whereabouts(places, next((game for game in games if game.winner), None), pairing)


def _home(player: int) -> dict[str, Any]:
    columns = "name", "rosters", "rosters__name", "rosters__system", "rosters__archived"
    own = Player.objects.filter(pk=player).order_by("-rosters").values_list(JSONArray(*columns))
    newest = Game.objects.filter(campaign=OuterRef("pk")).order_by("-played_on")
    # The player's rosters come with their campaigns, which keeps the fullest page to 8 queries.
    campaigns = list(
        CAMPAIGNS.filter(players=player, archived=False)
        .annotate(own_rows=ArraySubquery(own))
        .alias(last_played=Subquery(newest.values("played_on")[:1]))
        .order_by(F("last_played").desc(nulls_first=True), "-id")[:MOST_CAMPAIGNS]
    )
    if not (rows := campaigns[0].own_rows if campaigns else [row for (row,) in own]):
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
