"""The list of campaigns, and one campaign's page."""

from decimal import Decimal

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from games.access.visitors import Request, Role, open_to
from games.campaigns.forms import AdjustmentForm
from games.campaigns.ledgers import CAMPAIGNS, LATELY_PLAYED, ledger_of, ledgers_of
from games.campaigns.standings import Ledger
from games.history.game_lists import latest_games
from games.models import Campaign, Game
from games.models.statements import Statement, given_ids
from games.warbands.waiting import waiting
from games.web.downloads import csv_download, xlsx_download
from scoring.campaigns import HOUSE_POINTS

PER_PAGE = 6
COLUMNS = "place", "player", "played", "won", "drawn", "lost", "glory", "adjustments", "points"
_LISTED = Statement(CAMPAIGNS.filter(pk__in=given_ids("ids")).order_by(*LATELY_PLAYED))


@open_to(Role.WATCHER)
def campaign_list(request: Request) -> HttpResponse:
    archived = "archived" in request.GET
    campaigns = Campaign.objects.filter(archived=archived).order_by(*LATELY_PLAYED)
    page = Paginator(campaigns.values_list("pk", flat=True), PER_PAGE).get_page(
        request.GET.get("page")
    )
    ledgers = ledgers_of(_LISTED.rows(ids=list(page)) if page else [])
    context = {"page": page, "ledgers": ledgers, "archived": archived}
    return render(request, "campaigns/list.html", context)


def campaign_page(request: Request, ledger: Ledger, form: AdjustmentForm) -> HttpResponse:
    campaign, referee = ledger.campaign, request.visitor.is_referee
    house_points = tuple(campaign.points.values()) == HOUSE_POINTS and not (
        campaign.trench_crusade or campaign.sharing
    )
    context = {
        "campaign": campaign,
        "ledger": ledger,
        "house_points": house_points,
        "games": latest_games(Game.objects.filter(campaign=campaign, archived=False)),
        "waiting": waiting(campaign.pk, changed=referee) if campaign.trench_crusade else [],
        "form": form,
    }
    return render(request, "campaigns/detail.html", context, status=422 if form.errors else 200)


@open_to(Role.WATCHER)
def detail(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(pk)
    return campaign_page(request, ledger, AdjustmentForm(ledger))


def _spreadsheet(ledger: Ledger) -> tuple[str, list[list[object]]]:
    """Its name and its rows. Columns that only some campaigns have come last."""
    extra = [key for key in ledger.tie_breaks if key not in COLUMNS]
    rows: list[list[object]] = [[*COLUMNS, *(["byes"] if ledger.rounds else []), *extra]]
    for s in ledger.standings:
        figures = dict(zip(ledger.tie_breaks, s.figures, strict=True))
        row = [s.place, s.name, len(s.outcomes), *s.results, s.glory, s.adjusted, s.points]
        row += [s.byes] if ledger.rounds else []
        rows.append([*row, *(round(Decimal(figures[key]), 2) for key in extra)])
    return f"{ledger.campaign} standings", rows


@open_to(Role.WATCHER)
def standings_csv(request: Request, pk: int) -> HttpResponse:
    return csv_download(*_spreadsheet(ledger_of(pk)))


@open_to(Role.WATCHER)
def standings_xlsx(request: Request, pk: int) -> HttpResponse:
    return xlsx_download(*_spreadsheet(ledger_of(pk)))
