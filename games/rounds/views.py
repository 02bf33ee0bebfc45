"""A round's page, its printout, and a player's checking in."""

from django import forms
from django.http import Http404, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from games.access.visitors import Request, Role, open_to
from games.live.streams import stream
from games.models import Campaign
from games.notices import ROOM, announce
from games.rounds import attendance
from games.rounds.organising import draft_page
from games.rounds.sheets import ROUNDS, Sheet, sheet_of
from rosters.folding import fold
from scoring.engine.forces import SIDES, enemy


def _sheet(request: Request, pk: int) -> Sheet:
    """Only the referee sees a draft."""
    round = get_object_or_404(ROUNDS, pk=pk)
    if not (round.started or request.visitor.is_referee):
        raise Http404
    return sheet_of(round)


def round_page(
    request: Request, sheet: Sheet, form: forms.Form | None = None, refusal: str = ""
) -> HttpResponse:
    """`form` is one that was refused."""
    context = {
        "sheet": sheet,
        "rounds": list(sheet.round.campaign.rounds.filter(started__isnull=False)),
        "referee": request.visitor.is_referee,
        "form": form,
        "refused": refusal,
    }
    return render(request, "rounds/round.html", context, status=422 if form or refusal else 200)


@open_to(Role.WATCHER)
def detail(request: Request, pk: int) -> HttpResponse:
    sheet = _sheet(request, pk)
    return round_page(request, sheet) if sheet.round.started else draft_page(request, sheet)


@open_to(Role.WATCHER)
def round_stream(request: Request, pk: int) -> HttpResponseBase:
    started, referee = ROUNDS.filter(pk=pk, started__isnull=False), request.visitor.is_referee

    def update() -> tuple[int, str]:
        if not (round := started.first()):
            raise LookupError("the round was taken back")
        context = {"sheet": sheet_of(round), "referee": referee}
        return 0, render_to_string("rounds/_live.html", context)

    get_object_or_404(started)
    return stream(request, ROOM, ("round", pk, referee), update)


@open_to(Role.WATCHER)
def printout(request: Request, pk: int) -> HttpResponse:
    """The pairs by name, for the wall, and a result slip for each table."""
    sheet = _sheet(request, pk)
    seats = [(t.player(s), t.number, s, t.player(enemy(s))) for t in sheet.tables for s in SIDES]
    byes = [(bye.red_name, None, "", "") for bye in sheet.byes]
    context = {"sheet": sheet, "seats": sorted([*seats, *byes], key=lambda seat: fold(seat[0]))}
    return render(request, "rounds/print.html", context)


@open_to(Role.PLAYER)
@require_POST
def check_in(request: Request, pk: int) -> HttpResponse:
    player = request.visitor.player_id
    if player and (campaign := Campaign.objects.filter(pk=pk, players=player).first()):
        attendance.check_in(campaign, player, here="away" not in request.POST)
        announce(ROOM)
    return redirect("room:home")
