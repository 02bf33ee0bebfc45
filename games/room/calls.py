"""Calls for the referee, as they show on another table's page."""

from django.db.models import F
from django.template.loader import render_to_string
from markupsafe import Markup

from games.models import Game
from games.room.views import PAST_GAMES, past_games


def calls(here: int) -> Markup:
    """The calls from every game on the board but the one whose id is `here`."""
    # A union, because each half then uses its own index.
    board = Game.objects.in_progress().values("pk").union(past_games(PAST_GAMES).values("pk"))
    calling = Game.objects.filter(pk__in=board, glance__has_key="callers").exclude(pk=here)
    games = calling.order_by(F("table_number").asc(nulls_last=True), "id")
    return Markup(render_to_string("room/_calls.html", {"games": games}))
