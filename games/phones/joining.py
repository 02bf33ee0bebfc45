"""Opening a link. Each one redirects at once, so that its key stays out of the address bar."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Max, Q, QuerySet
from django.http import HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import redirect, render

from games.access import passes
from games.access.guard import leave_cookie
from games.access.visitors import Request, Role, open_to
from games.log import writing
from games.log.reading import UnreadableLog, load
from games.models import Game
from games.web.errors import trouble
from scoring.engine.asides import Paired

# Cookies that last while a phone pairs: the code that it scanned, and a random value of its own.
_CODE, _PHONE = "tablemarshal_pairing", "tablemarshal_phone"
_PAIRING_SECONDS = 3600


def _games_of(player_id: int | None) -> QuerySet[Game]:
    return Game.objects.filter(Q(red_player=player_id) | Q(blue_player=player_id))


def current_game(player_id: int | None) -> Game | None:
    """The player's unfinished game that was played last. Logging a pairing is not play."""
    playing = _games_of(player_id) & Game.objects.in_progress()
    play = ~Q(entries__events__contains=f'"{Paired.__struct_config__.tag}"')
    return playing.alias(last=Max("entries__at", filter=play)).order_by("last").last()


def _log_looks(player_id: int | None) -> None:
    """A new phone shows whatever its player has sealed, even in a game that is put aside."""
    for row in _games_of(player_id).exclude(status=Game.FINISHED).order_by("id"):
        side = "red" if row.red_player_id == player_id else "blue"
        with suppress(UnreadableLog):
            if side in load(row).state.keepers:
                writing.tap(row.pk, "referee", "desk.copy_to_phone", {"side": [side]})


def _spent(request: Request) -> HttpResponse:
    text = "It has been used or replaced. Ask the referee to show a new one."
    return trouble(request, 403, "That code no longer works", text)


def _give_pass(request: Request, response: HttpResponse, key: str) -> None:
    """A device holds one pass, so a player whose phone this was is paired no longer."""
    former = request.visitor.player_id
    if former and former != passes.holder_of(key).player_id:
        passes.unpair(former)
    leave_cookie(response, key)


@open_to(Role.STRANGER)
def join(request: Request, key: str) -> HttpResponse:
    role = passes.holder_of(key).role
    if role in (Role.REFEREE, Role.WATCHER):
        response = redirect("room:home")
        # A player or referee who scans the room's code keeps the better pass.
        if role >= request.visitor.role:
            _give_pass(request, response, key)
        return response
    phone = request.COOKIES.get(_PHONE) or passes.new_key()
    if not (passes.awaiting(key) or passes.holder_of(passes.key_for(key, phone)).role):
        return _spent(request)
    response = redirect("phones:pair")
    leave_cookie(response, key, _CODE, age=_PAIRING_SECONDS)
    leave_cookie(response, phone, _PHONE, age=_PAIRING_SECONDS)
    return response


@open_to(Role.STRANGER)
def pair(request: Request) -> HttpResponse:
    """It takes a tap, so that a link preview cannot use the code up."""
    code, phone = request.COOKIES.get(_CODE, ""), request.COOKIES.get(_PHONE, "")
    row = passes.awaiting(code)
    if row and request.visitor.is_referee:
        text = f"Scan the code with the phone of {row.player} instead. It has not been used up."
        return trouble(request, 409, "This is the referee's device", text)
    if row and request.method != "POST":
        return render(request, "phones/pair.html", {"player": row.player})
    if row and phone:
        with transaction.atomic():
            if passes.pair(code, phone, split_domain_port(request.get_host())[0]):
                _log_looks(row.player_id)
    # This phone may have used the code just now, or in a request whose answer never reached it.
    key = passes.key_for(code, phone)
    if not (player_id := passes.holder_of(key).player_id):
        return redirect("room:home") if request.visitor.role is Role.PLAYER else _spent(request)
    game = current_game(player_id)
    response = redirect("play:game", game.pk) if game else redirect("room:home")
    _give_pass(request, response, key)
    response.delete_cookie(_CODE)
    return response
