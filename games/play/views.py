"""A game's page, its taps, its stream, its log and its printout."""

from datetime import datetime
from itertools import groupby

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.timezone import get_default_timezone
from markupsafe import Markup

from games.access.visitors import Request, Role, open_to
from games.live.streams import stream
from games.log.reading import load
from games.log.sql import game_row
from games.models import Game
from games.notices import GAME
from games.play.correcting import correct_line
from games.play.loading import actor_of, with_game
from games.play.screens import correction_links, fragment, unit_card
from games.play.tapping import PRIVATE_SECONDS, tap
from games.web.ids import whole_number
from scoring.engine.briefing import briefing
from scoring.engine.printout import numbers
from scoring.engine.taps import Actor
from scoring.engine.view import told, view

LOG_PAGE, PRINTED_LINES = 200, 8


def _page(request: Request, row: Game, live: str, status: int = 200) -> HttpResponse:
    if request.method == "POST" and request.htmx:
        return HttpResponse(live, status=status)
    accent = load(row).state.setup.scenario.system
    context = {"row": row, "live": Markup(live), "accent": accent}
    return render(request, "games/game.html", context, status=status)


def _shown(request: Request, row: Game, actor: Actor | None) -> HttpResponse:
    played, unit_id = load(row), request.GET.get("unit", "")
    if request.htmx and unit_id:
        return HttpResponse(unit_card(row, played, actor, unit_id))
    token = get_token(request) if actor else ""
    return _page(request, row, fragment(row, played, actor, token=token, unit_id=unit_id))


def _tapped(request: Request, row: Game, actor: Actor) -> HttpResponse:
    resent = "Tap-Resent" in request.headers
    row, game, refused, side = tap(row, actor, request.POST, resent=resent)
    if not (request.htmx or side or refused.message):
        return redirect("play:game", row.pk)
    token = "" if request.htmx else get_token(request)
    live = fragment(row, game, actor, token=token, refused=refused, private_side=side)
    response = _page(request, row, live, 422 if refused.message else 200)
    if side and not request.htmx:
        response["Refresh"] = f"{PRIVATE_SECONDS}; url={request.path}"
    return response


@open_to(Role.WATCHER)
@with_game
def game(request: Request, row: Game) -> HttpResponse:
    actor = actor_of(request.visitor, row)
    if "correct" in request.GET and actor == "referee":
        return correct_line(request, row)
    if request.method != "POST":
        return _shown(request, row, actor)
    if not actor:
        raise PermissionDenied
    return _tapped(request, row, actor)


@open_to(Role.WATCHER)
@with_game
def game_stream(request: Request, row: Game) -> HttpResponseBase:
    actor, pk = actor_of(request.visitor, row), row.pk
    load(row)

    def update() -> tuple[int, str]:
        fresh = game_row(pk)
        if not fresh or (fresh.archived and actor != "referee"):
            raise LookupError("the game is gone")
        return fresh.version, fragment(fresh, load(fresh), actor)

    return stream(request, f"{GAME}{pk}", actor, update)


@open_to(Role.WATCHER)
@with_game
def log(request: Request, row: Game) -> HttpResponse:
    last = min(whole_number(request.GET.get("to", "")) or row.version, row.version)
    played = load(row)
    lines = told(played, LOG_PAGE, last)
    links = correction_links(row, played, actor_of(request.visitor, row), lines)
    zone = get_default_timezone()
    days = groupby(lines, lambda line: datetime.fromtimestamp(line.at, zone).date())
    context = {
        "row": row,
        "lines": lines,
        "links": links,
        "days": days,
        "page": LOG_PAGE,
        "last": last,
    }
    return render(request, "games/log.html", context)


@open_to(Role.WATCHER)
@with_game
def printout(request: Request, row: Game) -> HttpResponse:
    """Paper is in plain sight, so everybody's printout is a watcher's view."""
    seen = view(load(row), None, log=PRINTED_LINES)
    context = {
        "row": row,
        "view": seen,
        "numbers": numbers(seen.state),
        "parts": briefing(seen.state),
    }
    return render(request, "games/print.html", context)
