"""The room's board. It reads summary rows only, which hold no secret."""

from typing import Any

from django.db.models import F, QuerySet
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, open_to
from games.live.streams import stream
from games.models import Game
from games.models.statements import Statement, columns, given_ids, instance
from games.notices import ROOM
from games.room.players import player_home
from games.rounds.cards import shown
from games.rounds.sheets import sheets_on
from games.warbands.waiting import waiting
from rosters.models import Roster

PAST_GAMES = 12


def playing_games() -> QuerySet[Game]:
    games = Game.objects.in_progress()
    return games.order_by("-played_on", F("table_number").asc(nulls_last=True), "id")


def past_games(count: int) -> QuerySet[Game]:
    games = Game.objects.filter(archived=False).exclude(status=Game.PLAYING)
    return games.order_by("-played_on", "-id")[:count]


_PLAYING = Statement(
    playing_games().exclude(pk__in=given_ids("in_rounds")).values_list(*columns(Game))
)
_PAST = Statement(past_games(PAST_GAMES).values_list(*columns(Game)))


def _board(referee: bool) -> dict[str, Any]:
    rounds = sheets_on()
    in_rounds = [table.game.pk for sheet in rounds for table in sheet.tables if table.game]
    playing = [shown(instance(Game, row)) for row in _PLAYING.rows(in_rounds=in_rounds)]
    latest = (instance(Game, row) for row in _PAST.rows())
    past = [shown(game) for game in latest if game.pk not in in_rounds]
    # Only a club with no games yet is told to add lists, so only then are they counted.
    rosters = 2 if rounds or playing or past else Roster.objects.filter(archived=False).count()
    return {
        "referee": referee,
        "sheets": rounds,
        "playing": playing,
        "past": past,
        "rosters": rosters,
        "waiting": waiting(changed=referee),
    }


@open_to(Role.WATCHER)
def tables(request: Request) -> HttpResponse:
    return render(request, "room/home.html", _board(request.visitor.is_referee))


@open_to(Role.WATCHER)
def home(request: Request) -> HttpResponse:
    player = request.visitor.player_id
    return player_home(request, player) if player else tables(request)


@open_to(Role.WATCHER)
def board_stream(request: Request) -> HttpResponseBase:
    referee = request.visitor.is_referee
    return stream(
        request,
        ROOM,
        ("board", referee),
        lambda: (0, render_to_string("room/_board.html", _board(referee))),
    )
