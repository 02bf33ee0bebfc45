"""The club's players."""

from django import forms
from django.core.paginator import Paginator
from django.db import IntegrityError, transaction
from django.db.models import Count, Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.access import passes
from games.access.visitors import Request, Role, open_to
from games.web.forms import EditForm
from games.web.ids import whole_number
from games.web.submissions import saves_once
from rosters.fields import PlayerNameField, name_taken
from rosters.models import BY_NAME, Player

PER_PAGE = 60


class PlayerForm(EditForm, forms.Form):
    name = PlayerNameField(
        widget=forms.TextInput({"dir": "auto", "autofocus": "", "autocomplete": "off"})
    )

    def __init__(self, player: Player, data: QueryDict | None = None) -> None:
        super().__init__(data, initial={"name": player.name})
        field = self.fields["name"]
        assert isinstance(field, PlayerNameField)
        self.player = field.player = player

    def save(self) -> bool:
        """False, with the reason in `errors`, if the name cannot be had."""
        if not self.is_valid():
            return False
        name = self.cleaned_data["name"]
        try:
            with transaction.atomic():
                Player(pk=self.player.pk, name=name, archived=self.player.archived).save()
        except IntegrityError:
            # Another device took the name after it was checked.
            self.add_error("name", name_taken(Player(name=name)))
        return not self.errors


def _page(request: Request, form: PlayerForm) -> HttpResponse:
    archived = "archived" in request.GET
    players = Player.objects.filter(archived=archived).order_by(*BY_NAME)
    counted = players.annotate(count=Count("rosters", filter=Q(rosters__archived=False)))
    rows = counted.values_list("pk", "name", "count")
    undo = whole_number(request.GET.get("undo", ""))
    merged = whole_number(request.GET.get("merged", ""))
    context = {
        "page": Paginator(rows, PER_PAGE).get_page(request.GET.get("page")),
        "archived": archived,
        "undo": undo and Player.objects.filter(pk=undo, archived=True).first(),
        "merged": merged and Player.objects.filter(pk=merged).first(),
        "form": form,
    }
    return render(request, "rosters/players.html", context, status=422 if form.errors else 200)


@open_to(Role.WATCHER)
@require_safe
def player_list(request: Request) -> HttpResponse:
    return _page(request, PlayerForm(Player()))


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def add(request: Request) -> HttpResponse:
    """A refusal leaves the browser at this address, so it also answers Back and Reload."""
    form = PlayerForm(Player(), request.POST if request.method == "POST" else None)
    return redirect(reverse("rosters:players") + "?added") if form.save() else _page(request, form)


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def rename(request: Request, pk: int) -> HttpResponse:
    posted = request.method == "POST"
    player = get_object_or_404(Player.objects.select_for_update() if posted else Player, pk=pk)
    form = PlayerForm(player, request.POST if posted else None)
    if form.save():
        return redirect("rosters:players")
    context = {"player": player, "form": form}
    return render(request, "rosters/player.html", context, status=422 if form.errors else 200)


@open_to(Role.REFEREE)
@require_POST
@transaction.atomic
def archive(request: Request, pk: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=pk)
    player.archived = "restore" not in request.POST
    player.save(update_fields=["archived"])
    if player.archived:
        passes.unpair(pk)
    return redirect(reverse("rosters:players") + (f"?undo={pk}" if player.archived else ""))
