"""The club's players."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access.visitors import Request, Role, open_to
from games.web.ids import whole_number
from rosters.checking import name_fault
from rosters.importers.values import tidy, visible
from rosters.models import Player

PER_PAGE = 60


def _fault(name: str, pk: int | None = None) -> str:
    if fault := name_fault(name, if_empty="Type the player's name."):
        return fault
    twin = Player.objects.filter(name__iexact=tidy(name)).exclude(pk=pk or 0).first()
    if twin is None:
        return ""
    if twin.archived:
        return f"{twin.name} is among the archived players. Restore them, or add an initial."
    return f"{twin.name} is already a player. Add an initial to tell them apart."


def _page(request: Request, typed: str = "", error: str = "") -> HttpResponse:
    archived = "archived" in request.GET
    players = Player.objects.filter(archived=archived).order_by("name", "pk")
    counted = players.annotate(count=Count("rosters", filter=Q(rosters__archived=False)))
    rows = counted.values_list("pk", "name", "count")
    undo = whole_number(request.GET.get("undo", ""))
    context = {
        "page": Paginator(rows, PER_PAGE).get_page(request.GET.get("page")),
        "archived": archived,
        "undo": undo and Player.objects.filter(pk=undo, archived=True).first(),
        "typed": typed,
        "error": error,
    }
    return render(request, "rosters/players.html", context, status=422 if error else 200)


@open_to(Role.WATCHER)
@require_safe
def player_list(request: Request) -> HttpResponse:
    return _page(request)


@open_to(Role.REFEREE)
@require_POST
def add(request: Request) -> HttpResponse:
    name = visible(request.POST.get("name", ""))
    if error := _fault(name):
        return _page(request, name, error)
    Player.objects.create(name=tidy(name))
    return redirect(reverse("rosters:players") + "?added")


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
def rename(request: Request, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    name, error = player.name, ""
    if request.method == "POST":
        name = visible(request.POST.get("name", ""))
        if not (error := _fault(name, pk)):
            Player.objects.filter(pk=pk).update(name=tidy(name))
            return redirect("rosters:players")
    context = {"player": player, "typed": name, "error": error}
    return render(request, "rosters/player.html", context, status=422 if error else 200)


@open_to(Role.REFEREE)
@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    player.archived = "restore" not in request.POST
    player.save(update_fields=["archived"])
    return redirect(reverse("rosters:players") + (f"?undo={pk}" if player.archived else ""))
