"""The referee's pages for bringing phones in: the room's code, pairings and the table card."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.access import passes
from games.access.guard import leave_cookie
from games.access.visitors import Request, Role, open_to
from games.models import Pass
from games.phones.codes import ADDRESS_COOKIE, code_for
from games.phones.forms import PairingForm, ReplaceForm
from games.phones.joining import current_game
from games.web.submissions import saves_once
from rosters.models import Player


@open_to(Role.REFEREE)
def room(request: Request) -> HttpResponse:
    code = code_for(request, passes.link_path(Role.WATCHER))
    context = {
        "code": code,
        "players": Player.objects.filter(archived=False).values_list("pk", "name"),
        "paired": passes.paired_players(),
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
    """A player's pairing. The page shows a one-use code until it is used or cancelled."""
    who = get_object_or_404(Player, pk=pk)
    if request.method == "POST":
        form = PairingForm(request.POST)
        if form.is_valid() and not who.archived:
            form.save(who)
        return redirect("phones:player", pk)
    row = Pass.objects.filter(player=who, player__archived=False).exclude(code="").first()
    context = {
        "player": who,
        "code": row and code_for(request, passes.join_path(row.code)),
        "paired": pk in passes.paired_players(),
        "game": current_game(pk),
    }
    return render(request, f"phones/{'_pairing' if request.htmx else 'player'}.html", context)


@open_to(Role.REFEREE)
def referee(request: Request) -> HttpResponse:
    """The referee's own code shows only on request, because the laptop is in plain sight."""
    code = code_for(request, passes.link_path(Role.REFEREE)) if request.method == "POST" else None
    return render(request, "phones/referee.html", {"code": code})


@open_to(Role.REFEREE)
@saves_once
def replace(request: Request) -> HttpResponse:
    """Ask first, since other devices are cut off and it cannot be undone."""
    form = ReplaceForm(request.POST or request.GET)
    if not form.is_valid():
        return redirect("phones:phones")
    role = form.cleaned_data["pass"]
    if request.method != "POST":
        return render(request, "phones/replace.html", {"form": form, "room": role is Role.WATCHER})
    response = redirect(reverse("phones:phones", query={"replaced": ""}))
    key = passes.replace(role)
    if role is Role.REFEREE:
        leave_cookie(response, key)
    return response
