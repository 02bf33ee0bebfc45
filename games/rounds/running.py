"""What the referee does while a round is played: its clock, announcements and paper results."""

from django import forms
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.timezone import now

from games.access.visitors import Request, Role, open_to
from games.models import Round
from games.notices import ROOM, announce
from games.rounds import starting
from games.rounds.attendance import MinutesField
from games.rounds.organising import locked_round
from games.rounds.results import ResultsForm, hold_games, rounds_with_results
from games.rounds.sheets import sheet_of
from games.rounds.views import round_page
from games.web.forms import LineField
from games.web.ids import whole_number
from games.web.submissions import saves_once
from scoring.engine.taps import Refused


class ClockForm(forms.Form):
    """With nothing else to do, it adds minutes."""

    do = forms.ChoiceField(choices=[(d, d) for d in ("pause", "resume", "stop")], required=False)
    minutes = MinutesField(required=False)

    def clean(self) -> None:
        if not self.cleaned_data.get("do") and self.cleaned_data.get("minutes", 1) is None:
            self.add_error("minutes", self.fields["minutes"].error_messages["required"])

    def save(self, round: Round) -> None:
        match self.cleaned_data["do"]:
            case "pause":
                round.pause(now())
            case "resume":
                round.resume(now())
            case "stop":
                round.ends = round.paused = None
            case _:
                round.extend(self.cleaned_data["minutes"], now())


class AnnouncementForm(forms.Form):
    announcement = LineField(max_length=Round.LONGEST_ANNOUNCEMENT, required=False)

    def save(self, round: Round) -> None:
        round.announcement = self.cleaned_data["announcement"]


def _started(pk: int) -> Round | None:
    """With its campaign's lock. It may have been taken back since the page was drawn."""
    round = locked_round(pk)
    return round if round.started else None


def _back(request: Request, pk: int, place: str = "") -> HttpResponse:
    """To the board or to the round's page, whichever sent the form."""
    board = "board" in request.GET
    return redirect((reverse("room:home") if board else reverse("rounds:round", args=[pk])) + place)


def _change(request: Request, pk: int, form: ClockForm | AnnouncementForm) -> HttpResponse:
    if request.method != "POST" or not (round := _started(pk)):
        return _back(request, pk)
    if not form.is_valid():
        return round_page(request, sheet_of(round), form)
    form.save(round)
    round.save()
    announce(ROOM)
    return _back(request, pk)


@open_to(Role.REFEREE)
@saves_once
def clock(request: Request, pk: int) -> HttpResponse:
    return _change(request, pk, ClockForm(request.POST))


@open_to(Role.REFEREE)
@saves_once
def announcement(request: Request, pk: int) -> HttpResponse:
    return _change(request, pk, AnnouncementForm({} if "clear" in request.POST else request.POST))


@open_to(Role.REFEREE)
@saves_once
def results(request: Request, pk: int) -> HttpResponse:
    place = ""
    for each in (rounds_with_results(request.POST) or [pk]) if request.method == "POST" else ():
        if round := _started(each):
            hold_games(each)
            sheet = sheet_of(round)
            form = ResultsForm(sheet, request.POST)
            if not form.is_valid():
                return round_page(request, sheet, form)
            form.save()
            place = f"#pair-{form.tables[0].pairing.pk}"
    return _back(request, pk, place)


@open_to(Role.REFEREE)
@saves_once
def not_played(request: Request, pk: int) -> HttpResponse:
    """A paper table stops waiting. Its result can still be entered."""
    if request.method == "POST" and (round := _started(pk)):
        waiting = round.pairings.filter(pk=whole_number(request.POST.get("pair", "")) or 0)
        if not waiting.update(on_paper=False):
            raise Http404
        announce(ROOM)
    return _back(request, pk)


@open_to(Role.REFEREE)
@saves_once
def take_back(request: Request, pk: int) -> HttpResponse:
    if request.method == "POST" and (round := _started(pk)):
        sheet = sheet_of(round)
        try:
            starting.take_back(sheet)
        except Refused as refusal:
            return round_page(request, sheet, refusal=refusal.message)
    return redirect("rounds:round", pk)
