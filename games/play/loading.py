"""Loading a game together with the part that a visitor has in it."""

from collections.abc import Callable
from functools import wraps

from django.http import Http404
from django.http.response import HttpResponseBase
from django.urls import reverse

from games.access.visitors import Request, Visitor
from games.log.reading import UnreadableLog
from games.log.sql import game_row
from games.models import Game
from games.web.errors import trouble
from scoring.engine.taps import Actor

GameView = Callable[[Request, Game], HttpResponseBase]


def actor_of(visitor: Visitor, row: Game) -> Actor | None:
    """A player from another table is a watcher here."""
    if visitor.is_referee:
        return "referee"
    if visitor.player_id == row.red_player_id:
        return "red"
    return "blue" if visitor.player_id == row.blue_player_id else None


def with_game(view: GameView) -> Callable[[Request, int], HttpResponseBase]:
    """Give the view its game's row, and say so if that game's log cannot be read."""

    @wraps(view)
    def loaded(request: Request, pk: int) -> HttpResponseBase:
        row = game_row(pk)
        if not row or (row.archived and not request.visitor.is_referee):
            raise Http404
        try:
            return view(request, row)
        except UnreadableLog:
            text = f"“{row}” is damaged, and the rest of the club is not. A backup can restore it."
            details = reverse("play:details", args=[pk])
            archive = ("Archive it", details) if request.visitor.is_referee else None
            return trouble(request, 410, "This game's log cannot be read", text, archive)

    return loaded
