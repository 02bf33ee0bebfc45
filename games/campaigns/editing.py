"""What the referee changes: a campaign's name, points and players, and its adjustments."""

from django.db import connection
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games.access.visitors import Request, Role, open_to
from games.campaigns.forms import USUAL_POINTS, AdjustmentForm, CampaignForm
from games.campaigns.ledgers import ledger_of
from games.campaigns.views import campaign_page
from games.models import Campaign
from games.notices import ROOM, announce
from games.warbands.switch import switch
from games.web.ids import whole_number
from games.web.submissions import saves_once


def _lock_campaigns() -> None:
    """So that two devices cannot give two campaigns one name. The ORM can lock only rows.

    A unique constraint would be too strict: an archived campaign can always be brought back.
    """
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {Campaign._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")


@open_to(Role.REFEREE)
@saves_once
def edit(request: Request, pk: int | None = None) -> HttpResponse:
    """Without a `pk`, it makes a new campaign."""
    posted = request.method == "POST"
    if posted:
        _lock_campaigns()
    campaign = Campaign() if pk is None else get_object_or_404(Campaign, pk=pk)
    form = CampaignForm(campaign, request.POST if posted else None)
    if form.is_valid():
        form.save()
        if pk is None and campaign.trench_crusade:
            switch(campaign, on=True)
        announce(ROOM)
        return redirect("campaigns:detail", campaign.pk)
    context = {"campaign": campaign, "form": form, "usual_points": USUAL_POINTS}
    return render(request, "campaigns/edit.html", context, status=422 if posted else 200)


@open_to(Role.REFEREE)
@saves_once
def adjust(request: Request, pk: int) -> HttpResponse:
    """Add an adjustment, or take one back."""
    if request.method != "POST":
        # A refused adjustment leaves the browser at this address, where it may be opened again.
        return redirect(f"{reverse('campaigns:detail', args=[pk])}#adjustments")
    campaign = get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=pk)
    if "remove" in request.POST:
        in_force = campaign.adjustments.in_force()
        if adjustment := in_force.filter(pk=whole_number(request.POST["remove"]) or 0).first():
            adjustment.take_back()
    else:
        ledger = ledger_of(pk)
        form = AdjustmentForm(ledger, request.POST)
        if not form.is_valid():
            return campaign_page(request, ledger, form)
        form.save()
    announce(ROOM)
    return redirect("campaigns:detail", pk)


@open_to(Role.REFEREE)
@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    campaign.archived = "restore" not in request.POST
    campaign.save(update_fields=["archived"])
    announce(ROOM)
    return redirect("campaigns:detail", pk)
