"""The list of campaigns, and one campaign's page."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.db.models import F, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from games.access.visitors import Request, Role, open_to
from games.campaigns.forms import AdjustmentForm
from games.campaigns.standings import Ledger, ledger_of, ledgers
from games.history.game_lists import latest_games
from games.models import Campaign, Game
from games.web.downloads import csv_download
from scoring.campaigns import HOUSE_POINTS

PER_PAGE = 6
COLUMNS = "place", "player", "played", "won", "drawn", "lost", "glory", "adjustments", "points"


@open_to(Role.WATCHER)
def campaign_list(request: Request) -> HttpResponse:
    """New campaigns come first, and then those that were played most lately."""
    archived = "archived" in request.GET
    newest = Game.objects.filter(campaign=OuterRef("pk")).order_by("-played_on")
    campaigns = (
        Campaign.objects.filter(archived=archived)
        .alias(last_played=Subquery(newest.values("played_on")[:1]))
        .order_by(F("last_played").desc(nulls_first=True), "-id")
    )
    page = Paginator(campaigns, PER_PAGE).get_page(request.GET.get("page"))
    context = {"page": page, "ledgers": ledgers(list(page)), "archived": archived}
    return render(request, "campaigns/list.html", context)


def campaign_page(request: Request, ledger: Ledger, form: AdjustmentForm) -> HttpResponse:
    campaign = ledger.campaign
    rosters = defaultdict(list)
    for roster in campaign.rosters.values("id", "name", "player"):
        rosters[roster["player"]].append(roster)
    house_points = tuple(campaign.points.values()) == HOUSE_POINTS and not campaign.trench_crusade
    context = {
        "campaign": campaign,
        "ledger": ledger,
        "house_points": house_points,
        "rosters": rosters,
        "games": latest_games(Game.objects.filter(campaign=campaign, archived=False)),
        "form": form,
    }
    return render(request, "campaigns/detail.html", context, status=422 if form.errors else 200)


@open_to(Role.WATCHER)
def detail(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(get_object_or_404(Campaign, pk=pk))
    return campaign_page(request, ledger, AdjustmentForm(ledger))


@open_to(Role.WATCHER)
def standings_csv(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(get_object_or_404(Campaign, pk=pk))
    rows = (
        (s.place, s.name, len(s.outcomes), *s.results, s.glory, s.adjusted, s.points)
        for s in ledger.standings
    )
    return csv_download(f"{ledger.campaign} standings", [COLUMNS, *rows])
