"""All of a campaign's warbands, and the referee's switch for their steps."""

from typing import NamedTuple

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.access.visitors import Request, Role, open_to
from games.warband_pages.loading import CAMPAIGNS
from games.warbands import queries
from games.warbands.standings import warbands_of
from games.warbands.switch import length_of, steps_on, switch
from games.warbands.waiting import waiting
from games.web.forms import EditForm
from games.web.submissions import saves_once
from rosters.models import Roster
from scoring.warbands.sheet import Sheet

LONGEST_CAMPAIGN = 99


class SwitchForm(EditForm, forms.Form):
    on = forms.BooleanField(
        label="Follow each game with the post-battle steps",
        required=False,
        help_text="Games that are finished while this is off are never owed any. Switching it off "
        "loses nothing, but deaths and promotions then no longer reach New game.",
    )
    length = forms.IntegerField(
        label="Games for each warband",
        min_value=1,
        max_value=LONGEST_CAMPAIGN,
        help_text="The last of them is the finale.",
    )


class Listed(NamedTuple):
    roster: Roster
    sheet: Sheet | None
    waiting: str


@open_to(Role.WATCHER)
def warbands(request: Request, pk: int) -> HttpResponse:
    campaign = get_object_or_404(CAMPAIGNS, pk=pk)
    sheets, found = warbands_of(campaign), waiting(pk, changed=request.visitor.is_referee)
    waits = {each.roster_id: each.what for each in reversed(found)}
    listed = [
        Listed(roster, sheets.get(roster.pk), waits.get(roster.pk, ""))
        for roster in queries.rosters(pk)
    ]
    context = {"campaign": campaign, "on": steps_on(campaign), "warbands": listed}
    return render(request, "warbands/all.html", context)


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def settings(request: Request, pk: int) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    campaigns = CAMPAIGNS.select_for_update(of=["self"], no_key=True) if posted else CAMPAIGNS
    campaign = get_object_or_404(campaigns, pk=pk)
    form = SwitchForm(posted, initial={"on": steps_on(campaign), "length": length_of(campaign)})
    if form.is_valid():
        switch(campaign, **form.cleaned_data)
        return redirect("warbands:all", pk)
    context = {"campaign": campaign, "form": form}
    return render(request, "warbands/switch.html", context, status=422 if form.errors else 200)
