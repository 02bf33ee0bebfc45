"""The referee's pages for bringing phones in: the room's code, pairings and the table card."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from games.access import passes
from games.access.guard import leave_cookie
from games.access.visitors import Request, Role, open_to
from games.models import Pass
from games.phones.codes import ADDRESS_COOKIE, code_for
from games.phones.joining import current_game
from rosters.models import Player


@open_to(Role.REFEREE)
def room(request: Request) -> HttpResponse:
    code = code_for(request, passes.link_path(Role.WATCHER))
    context = {
        "code": code,
        "players": Player.objects.filter(archived=False).values_list("pk", "name"),
        "paired": set(Pass.objects.filter(paired=True).values_list("player_id", flat=True)),
    }
    response = render(request, "phones/phones.html", context)
    if "address" in request.GET:
        leave_cookie(response, code.address, ADDRESS_COOKIE)
    return response


@open_to(Role.REFEREE)
def code(request: Request) -> HttpResponse:
    """The page asks for this every few seconds, so that the code follows a change of network."""
    context = {"code": code_for(request, passes.link_path(Role.WATCHER))}
    return render(request, "phones/_room_code.html", context)


@open_to(Role.REFEREE)
def card(request: Request) -> HttpResponse:
    context = {"code": code_for(request, passes.link_path(Role.WATCHER))}
    return render(request, "phones/card.html", context)


@open_to(Role.REFEREE)
def player(request: Request, pk: int) -> HttpResponse:
    """A POST makes a one-use code, or ends the pairing. The page shows a code until it is used."""
    who = get_object_or_404(Player, pk=pk)
    if request.method == "POST":
        if "unpair" in request.POST:
            passes.unpair(pk)
        else:
            passes.pairing_path(pk)
        return redirect("phones:player", pk)
    row = Pass.objects.filter(player=who).first()
    code = code_for(request, f"/join/{row.code}/") if row and row.code else None
    context = {"player": who, "code": code, "paired": row and row.paired, "game": current_game(pk)}
    return render(request, f"phones/{'_pairing' if request.htmx else 'player'}.html", context)


@open_to(Role.REFEREE)
def referee(request: Request) -> HttpResponse:
    """The referee's own code shows only on request, because the laptop is in plain sight."""
    code = code_for(request, passes.link_path(Role.REFEREE)) if request.method == "POST" else None
    return render(request, "phones/referee.html", {"code": code})


@open_to(Role.REFEREE)
@require_POST
def replace(request: Request) -> HttpResponse:
    response = redirect("/phones/?replaced")
    if request.POST.get("pass") == "referee":
        leave_cookie(response, passes.replace(Role.REFEREE))
    else:
        passes.replace(Role.WATCHER)
    return response
