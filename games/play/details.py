"""What a game is filed under: its title, date, table and campaign, and the archive."""

from datetime import date
from typing import Any

from django import forms
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.datastructures import MultiValueDict
from django.utils.timezone import localdate

from games.access.visitors import Request, Role, open_to
from games.log import writing
from games.models import Campaign, Game
from games.notices import GAME, announce
from games.play.loading import with_game
from games.play.tables import in_use
from games.web.merging import merged, shown


def day_fault(day: date) -> str:
    if date(1970, 1, 1) <= day <= localdate():
        return ""
    return "Give the day that it was played, which is today at the latest."


class Details(forms.Form):
    title = forms.CharField(max_length=120, required=False)
    played_on = forms.DateField(input_formats=["%Y-%m-%d"])
    table_number = forms.IntegerField(min_value=1, max_value=999, required=False)
    campaign = forms.ModelChoiceField(Campaign.objects.all(), required=False)

    def check(self, row: Game) -> bool:
        """Whether it can be saved. What it leaves as it was is not judged again."""
        if not self.is_bound:
            return False
        self.full_clean()
        day, number = (self.cleaned_data.get(name) for name in ("played_on", "table_number"))
        if day and day != row.played_on and (fault := day_fault(day)):
            self.add_error("played_on", fault)
        moved = number != row.table_number and row.status == Game.PLAYING
        if number and moved and Game.objects.in_progress().filter(table_number=number).exists():
            self.add_error("table_number", in_use(number))
        return self.is_valid()


def enrol(campaign: Campaign | None, row: Game) -> None:
    """Whoever plays a campaign's game is in the campaign."""
    if campaign:
        campaign.players.add(row.red_player_id, row.blue_player_id)
        campaign.rosters.add(*row.seats.exclude(roster=None).values_list("roster_id", flat=True))


@open_to(Role.REFEREE)
@with_game
def details(request: Request, row: Game) -> HttpResponse:
    initial = {name: row.serializable_value(name) for name in Details.base_fields}
    stored = {name: [str(value or "")] for name, value in initial.items()}
    sent = MultiValueDict(merged(request.POST, stored)) if request.POST else None
    form = Details(sent, initial=initial)
    archiving = "archived" in request.POST
    if archiving or form.check(row):
        changes: dict[str, Any] = (
            {"archived": request.POST["archived"] == "yes"} if archiving else form.cleaned_data
        )
        with transaction.atomic():
            row.bring_back(**changes) if archiving else Game.objects.filter(pk=row.pk).update(
                **changes
            )
            if not archiving and (filed := bool(changes["campaign"])) != bool(row.campaign_id):
                writing.tap(
                    row.pk, "referee", "desk.file", {"campaign": ["yes" if filed else "no"]}
                )
            enrol(changes.get("campaign"), row)
            announce(f"{GAME}{row.pk}")
        return redirect("play:details" if changes.get("archived") else "play:game", row.pk)
    campaigns = Campaign.objects.filter(Q(archived=False) | Q(pk=row.campaign_id))
    context = {
        "row": row,
        "form": form,
        "shown": shown(stored),
        "campaigns": list(campaigns.values_list("pk", "name")),
    }
    return render(request, "games/details.html", context, status=422 if form.is_bound else 200)
