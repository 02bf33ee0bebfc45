"""The room's board and the projector. Both read summary rows only, which hold no secret."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, Visitor, open_to
from games.live.streams import stream
from games.models import Game
from games.notices import ROOM
from rosters.models import Roster

PAST_GAMES = 12
PROJECTED = 8


def _playing() -> list[Game]:
    games = Game.objects.in_progress()
    return list(games.order_by("-played_on", F("table_number").asc(nulls_last=True), "id"))


def past_games(count: int) -> QuerySet[Game]:
    games = Game.objects.filter(archived=False).exclude(status=Game.PLAYING)
    return games.order_by("-played_on", "-id")[:count]


def _board(visitor: Visitor) -> dict[str, Any]:
    def theirs(game: Game) -> bool:
        return visitor.player_id in (game.red_player_id, game.blue_player_id)

    playing = sorted(_playing(), key=lambda game: not theirs(game))
    past = list(past_games(PAST_GAMES))
    # Only a club with no games yet is told to add lists, so only then are they counted.
    rosters = 2 if playing or past else Roster.objects.filter(archived=False).count()
    return {
        "visitor": visitor,
        "playing": playing,
        "past": past,
        "theirs": theirs,
        "rosters": rosters,
    }


def _projected() -> dict[str, Any]:
    """The tables in play, and then the same day's results while there is room."""
    games = sorted(_playing(), key=lambda game: game.updated)[-PROJECTED:]
    past = [game for game in past_games(PROJECTED) if game.status == Game.FINISHED]
    day = max((game.played_on for game in games + past), default=None)
    games += [game for game in past if game.played_on == day][: PROJECTED - len(games)]
    return {"games": sorted(games, key=lambda g: (bool(g.winner), g.table_number or 999, g.pk))}


@open_to(Role.WATCHER)
def home(request: Request) -> HttpResponse:
    return render(request, "room/home.html", _board(request.visitor))


@open_to(Role.WATCHER)
def home_stream(request: Request) -> HttpResponseBase:
    visitor = request.visitor
    return stream(
        request, ROOM, visitor, lambda: (0, render_to_string("room/_board.html", _board(visitor)))
    )


@open_to(Role.WATCHER)
def projector(request: Request) -> HttpResponse:
    return render(request, "room/projector.html", _projected())


@open_to(Role.WATCHER)
def projector_stream(request: Request) -> HttpResponseBase:
    return stream(
        request,
        ROOM,
        "projector",
        lambda: (0, render_to_string("room/_projected.html", _projected())),
    )
