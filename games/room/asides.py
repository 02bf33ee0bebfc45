"""What follows the referee and the players from page to page: calls, the clock, the next game.

It has a stream of its own, so it costs a page no query.
"""

from django.db.models import F
from django.http.response import HttpResponseBase
from django.template.loader import render_to_string
from django.utils.timezone import now

from games.access.visitors import Request, Role, open_to
from games.live.streams import stream
from games.models import Game
from games.notices import ROOM, SEATING
from games.room.players import whereabouts
from games.room.views import PAST_GAMES, past_games
from games.rounds.sheets import RECENT, UNFINISHED, rounds_on
from games.web.ids import whole_number


def for_referee(here: int) -> str:
    """`here` is the id of the game that the page is about, or 0. It shows its own calls."""
    # A union, because each half then uses its own index.
    board = Game.objects.in_progress().values("pk").union(past_games(PAST_GAMES).values("pk"))
    calling = Game.objects.filter(pk__in=board, glance__has_key="callers").exclude(pk=here)
    context = {
        "calls": calling.order_by(F("table_number").asc(nulls_last=True), "id"),
        "timed": rounds_on().filter(UNFINISHED, ends__gt=now() - RECENT).first(),
    }
    return render_to_string("room/_aside.html", context)


def for_player(player: int, here: int) -> str:
    found = whereabouts(player)
    round = found.pairing and found.pairing.round
    at_their_table = any(place.game and place.game.pk == here for place in found.places)
    # Once their game is under way they know where it is, and only another game's page says so.
    news = (p for p in found.places if here or not (p.game and p.game.glance.get("turn")))
    context = {
        "timed": round if found.places else None,
        "announcement": round.announcement if round else "",
        "place": None if at_their_table else next(news, None),
    }
    return render_to_string("room/_aside.html", context)


@open_to(Role.PLAYER)
def aside_stream(request: Request) -> HttpResponseBase:
    here = whole_number(request.GET.get("here", "")) or 0
    if player := request.visitor.player_id:
        who = "aside", player, here
        return stream(request, SEATING, who, lambda: (0, for_player(player, here)))
    return stream(request, ROOM, ("aside", here), lambda: (0, for_referee(here)))
