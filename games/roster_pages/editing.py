"""Typing, editing, copying and archiving rosters."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_http_methods, require_POST

from games.access.visitors import Request, Role, open_to
from games.roster_pages.editor import posted_form, show, subject_of, submit
from games.roster_pages.roster_form import RosterForm
from games.web.submissions import saves_once
from rosters.importers.listing import ARMY, WARBAND
from rosters.models import Player, Roster
from rosters.rows import copied_row, first_rows, saved_rows, with_spare


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def new(request: Request) -> HttpResponse:
    subject = subject_of(request, None)
    if request.method == "POST":
        return submit(request, posted_form(request, subject))
    system = WARBAND if request.GET.get("system") == WARBAND else ARMY
    initial = {"player": request.GET.get("player", "")}
    return show(request, RosterForm(subject, system, rows=first_rows(), initial=initial))


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def edit(request: Request, pk: int) -> HttpResponse:
    subject = subject_of(request, pk)
    if request.method == "POST":
        return submit(request, posted_form(request, subject))
    roster = subject.roster
    assert roster
    initial = {"player": roster.player_id, "name": roster.name, "faction": roster.faction}
    rows = with_spare(saved_rows(subject.current), 1)
    return show(request, RosterForm(subject, roster.system, rows=rows, initial=initial))


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def copy(request: Request, pk: int) -> HttpResponse:
    subject = subject_of(request, None)
    if request.method == "POST":
        return submit(request, posted_form(request, subject))
    original = get_object_or_404(Roster, pk=pk)
    name = f"{original.name[:110]} (copy)"
    initial = {"player": original.player_id, "name": name, "faction": original.faction}
    units = original.units.filter(removed=False)
    rows = with_spare([copied_row(key, unit) for key, unit in enumerate(units)], 1)
    return show(request, RosterForm(subject, original.system, rows=rows, initial=initial))


@open_to(Role.REFEREE)
@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    roster = get_object_or_404(Roster, pk=pk)
    roster.archived = "restore" not in request.POST
    roster.save(update_fields=["archived"])
    if not roster.archived:
        Player.objects.filter(pk=roster.player_id).update(archived=False)
    return redirect("rosters:detail", pk)
