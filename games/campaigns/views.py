"""The campaigns, and one campaign's standings."""

from collections import defaultdict

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render

from games.access.visitors import Request, Role, open_to
from games.campaigns.standings import ledgers
from games.history.lists import fetch, listed
from games.models import Campaign
from games.web.asking import Asked
from games.web.downloads import csv_download
from scoring.campaigns import HOUSE_POINTS

PER_PAGE = 6
COLUMNS = "place", "player", "played", "won", "drawn", "lost", "glory", "adjustments", "points"
_LATELY_PLAYED = """
    SELECT * FROM games_campaign c WHERE archived = %s ORDER BY
        (SELECT max(played_on) FROM games_game WHERE campaign_id = c.id) DESC NULLS FIRST, id DESC
    LIMIT %s OFFSET %s
"""
_ROSTERS = """
    SELECT player_id, r.id, name FROM games_campaign_rosters
    JOIN rosters_roster r ON r.id = roster_id WHERE campaign_id = %s ORDER BY name
"""


@open_to(Role.WATCHER)
def campaign_list(request: Request) -> HttpResponse:
    archived = "archived" in request.GET
    paginator = Paginator(Campaign.objects.filter(archived=archived), PER_PAGE)
    page = paginator.get_page(request.GET.get("page"))
    shown = Campaign.objects.raw(_LATELY_PLAYED, [archived, PER_PAGE, PER_PAGE * (page.number - 1)])
    context = {"page": page, "ledgers": ledgers(list(shown)), "archived": archived}
    return render(request, "campaigns/list.html", context)


def campaign_page(request: Request, campaign: Campaign, asked: Asked) -> HttpResponse:
    points = campaign.win, campaign.draw, campaign.loss
    rosters: dict[int, tuple[tuple[int, str], ...]] = defaultdict(tuple)
    for player, pk, name in fetch(_ROSTERS, campaign.pk):
        rosters[player] += ((pk, name),)
    context = {
        "campaign": campaign,
        "ledger": ledgers([campaign])[0],
        "house": points == HOUSE_POINTS and not campaign.trench_crusade,
        "rosters": rosters,
        "games": listed("campaign_id = %s AND NOT archived", campaign.pk),
        "asked": asked,
    }
    return render(request, "campaigns/detail.html", context, status=422 if asked.errors else 200)


@open_to(Role.WATCHER)
def detail(request: Request, pk: int) -> HttpResponse:
    return campaign_page(request, get_object_or_404(Campaign, pk=pk), Asked({}))


@open_to(Role.WATCHER)
def standings_csv(request: Request, pk: int) -> HttpResponse:
    (ledger,) = ledgers([get_object_or_404(Campaign, pk=pk)])
    rows = (
        (s.place, s.name, len(s.outcomes), *s.results, s.glory, s.adjusted, s.points)
        for s in ledger.standings
    )
    return csv_download(f"{ledger.campaign} standings", [COLUMNS, *rows])
