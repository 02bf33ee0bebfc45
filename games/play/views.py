"""A game's page, its taps, its stream, its log and its printout."""

from datetime import datetime
from hashlib import blake2b
from itertools import groupby

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.timezone import get_default_timezone
from markupsafe import Markup

from games.access.visitors import Request, Role, open_to
from games.live.hub import Feed
from games.live.streams import stream
from games.log import writing
from games.log.reading import load
from games.log.rows import game_row
from games.models import Game
from games.notices import GAME, ROOM
from games.play.loading import actor_of, with_game
from games.play.numbers import numbers
from games.play.screens import Slip, fragment
from games.play.tables import give_way
from games.room.calls import calls
from games.web.ids import whole_number
from scoring.engine import game as rules
from scoring.engine.asides import LOOK
from scoring.engine.forces import Side
from scoring.engine.mechanic import Who
from scoring.engine.prompts import read_tap
from scoring.engine.ruling import find_command, looking
from scoring.engine.taps import Actor, Answers, Refused, Values
from scoring.engine.view import told, view

CLOSE = "close"
PRIVATE_SECONDS = 90  # Without scripts, nothing can tell whether a private screen is in use.
LOG_PAGE, PRINTED_LINES = 200, 12


def _is_private(game: rules.Game, do: str) -> bool:
    found = find_command(game.state.setup, do)
    return found is not None and found[1].who is Who.PRIVATE


def _request_id(actor: Actor, do: str, values: Values, *, private: bool) -> str:
    """The same tap on the same screen is the same request.

    On the laptop a secret's value is left out, or a repeated guess would tell whether it was right.
    """
    names = ("seen", "side") if private else sorted(values.keys() - {"csrfmiddlewaretoken"})
    content = repr([actor, do, [values.get(name) for name in names]])
    return blake2b(content.encode(), digest_size=12).hexdigest()


def _page(request: Request, row: Game, live: str, status: int = 200) -> HttpResponse:
    if request.method == "POST" and request.htmx:
        return HttpResponse(live, status=status)
    elsewhere = calls(row.pk) if request.visitor.is_referee else ""
    context = {"row": row, "live": Markup(live), "calls": elsewhere}
    return render(request, "games/game.html", context, status=status)


def _tapped(request: Request, row: Game, actor: Actor) -> HttpResponse:
    do, arguments = read_tap(request.POST.get("tap", ""))
    values = dict(request.POST.lists()) | arguments
    game, slip, answers = load(row), Slip(), Answers(values)
    private, was_over = _is_private(game, do), game.state.over
    if do != CLOSE:
        try:
            seen = whole_number(answers.get("seen")) or 0
            id = _request_id(actor, do, values, private=private and actor == "referee")
            row, game, repeated = writing.tap(row.pk, actor, do, values, seen=seen, request=id)
            if was_over and not game.state.over:
                give_way(row.pk)
            if repeated:
                typed = QueryDict(mutable=True)
                typed["form"] = answers.get("form")
                slip = Slip("That tap is already recorded, and counts once.", typed=typed)
        except Refused as refusal:
            row.refresh_from_db()
            game, slip = load(row), Slip(refusal.message, refusal.field, request.POST)
    side: Side | None = None
    if actor == "referee" and (private or (do == LOOK and not slip.message)):
        opened = looking(game)
        side = opened if opened == answers.get("side") else None
    if private and actor == "referee" and not side:
        slip.typed = QueryDict()
    if not (request.htmx or side or slip.message):
        return redirect("play:game", row.pk)
    token = "" if request.htmx else get_token(request)
    live = fragment(row, game, actor, token=token, slip=slip, private_side=side)
    response = _page(request, row, live, 422 if slip.message else 200)
    if side and not request.htmx:
        response["Refresh"] = f"{PRIVATE_SECONDS}; url={request.path}"
    return response


@open_to(Role.WATCHER)
@with_game
def game(request: Request, row: Game) -> HttpResponse:
    actor = actor_of(request.visitor, row)
    if request.method != "POST":
        token = get_token(request) if actor else ""
        return _page(request, row, fragment(row, load(row), actor, token=token))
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

    # Calls follow the room, as the board does, so a tap neither reads nor waits for them.
    wanted = actor == "referee" and "calls" in request.GET
    aside = Feed(ROOM, ("calls", pk), lambda: (0, calls(pk))) if wanted else None
    return stream(request, f"{GAME}{pk}", actor, update, aside)


@open_to(Role.WATCHER)
@with_game
def log(request: Request, row: Game) -> HttpResponse:
    last = min(whole_number(request.GET.get("to", "")) or row.version, row.version)
    lines = told(load(row), LOG_PAGE, last)
    zone = get_default_timezone()
    days = groupby(lines, lambda line: datetime.fromtimestamp(line.at, zone).date())
    context = {"row": row, "lines": lines, "days": days, "page": LOG_PAGE}
    return render(request, "games/log.html", context)


@open_to(Role.WATCHER)
@with_game
def printout(request: Request, row: Game) -> HttpResponse:
    """Paper is in plain sight, so everybody's printout is a watcher's view."""
    seen = view(load(row), None, log=PRINTED_LINES)
    context = {"row": row, "view": seen, "numbers": numbers(seen.state)}
    return render(request, "games/print.html", context)
