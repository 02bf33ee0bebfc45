"""Rosters as anyone in the room may read them."""

from django.core.paginator import Paginator
from django.db.models import Count, Q, Sum
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.access.visitors import Request, Role, open_to
from games.warbands.standings import sheets_of
from games.web.downloads import csv_download, download, xlsx_download
from games.web.ids import whole_number
from rosters import exports
from rosters.folding import fold
from rosters.importers.values import tidy
from rosters.models import BY_NAME, Player, Roster, Unit
from rosters.rows import describe

PER_PAGE = 40
_PUT_AWAY = Q(archived=True) | Q(player__archived=True)


@open_to(Role.WATCHER)
@require_safe
def roster_list(request: Request) -> HttpResponse:
    archived, query = "archived" in request.GET, tidy(request.GET.get("q", ""))[:200]
    rosters = Roster.objects.filter(_PUT_AWAY if archived else ~_PUT_AWAY)
    for word in fold(query).split():
        found = Q(name__folded__contains=word) | Q(faction__folded__contains=word)
        players = Player.objects.filter(name__folded__contains=word)
        rosters = rosters.filter(Q(player__in=players) | found)
    if player := whole_number(request.GET.get("player", "")):
        rosters = rosters.filter(player_id=player)
    # A player's own come first on that player's phone.
    rosters = rosters.alias(others=~Q(player_id=request.visitor.player_id or 0))
    rosters = rosters.order_by("others", "player", *BY_NAME)
    fields = ("pk", "name", "faction", "system", "player_id", "player__name")
    rows = rosters.values(*fields)
    # Counting a search's results in the database would fold every name a second time.
    page = Paginator(list(rows) if query else rows, PER_PAGE).get_page(request.GET.get("page"))
    units = Unit.objects.filter(removed=False, roster__in=[roster["pk"] for roster in page])
    sums = units.order_by().values_list("roster").annotate(Count("pk"), Sum("cost"))
    context = {
        "page": page,
        "sizes": {pk: (count, total) for pk, count, total in sums},
        "archived": archived,
        "query": query,
        "narrowed": bool(query or player),
    }
    return render(request, "rosters/list.html", context)


def _load(pk: int) -> tuple[Roster, list[Unit]]:
    roster = get_object_or_404(Roster.objects.select_related("player"), pk=pk)
    return roster, list(Unit.objects.filter(roster=roster))


def _load_current(pk: int) -> tuple[Roster, list[Unit]]:
    roster, units = _load(pk)
    return roster, [unit for unit in units if not unit.removed]


@open_to(Role.WATCHER)
@require_safe
def detail(request: Request, pk: int) -> HttpResponse:
    roster, units = _load(pk)
    current = [unit for unit in units if not unit.removed]
    context = {
        "roster": roster,
        "units": current,
        "former": [unit for unit in units if unit.removed],
        "saved": "saved" in request.GET,
        "describe": describe,
        "sheets": sheets_of(roster),
    }
    return render(request, "rosters/detail.html", context)


@open_to(Role.WATCHER)
@require_safe
def export_csv(request: Request, pk: int) -> HttpResponse:
    roster, units = _load_current(pk)
    return csv_download(roster.name, exports.csv_rows(roster, units))


@open_to(Role.WATCHER)
@require_safe
def export_xlsx(request: Request, pk: int) -> HttpResponse:
    roster, units = _load_current(pk)
    return xlsx_download(roster.name, exports.workbook_rows(roster, units))


@open_to(Role.WATCHER)
@require_safe
def export_text(request: Request, pk: int) -> HttpResponse:
    roster, units = _load_current(pk)
    return download(roster.name, "txt", exports.as_text(roster, units), "text/plain")
