"""Typing, importing, copying and archiving rosters."""

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from games.access.visitors import Request, Role, open_to
from games.roster_pages.desk import Desk
from games.web.ids import whole_number
from rosters.importers import Listing, Unreadable, read
from rosters.importers.listing import ARMY, MAX_BYTES, WARBAND
from rosters.importers.values import visible
from rosters.models import Player, Roster
from rosters.previews import preview
from rosters.sheets import blank_sheet, posted_sheet, sheet_of

_SYSTEMS = {ARMY: "a Warhammer army", WARBAND: "a Trench Crusade warband"}
_PICKED = ("name", "cost", "models", "kind")
page_or_post = require_http_methods(["GET", "HEAD", "POST"])


@open_to(Role.REFEREE)
@page_or_post
def new(request: Request) -> HttpResponse:
    desk = Desk(request, None)
    if request.method == "POST":
        return desk.submit(posted_sheet(request.POST, None))
    sheet = blank_sheet(WARBAND if request.GET.get("system") == WARBAND else ARMY)
    sheet.player = request.GET.get("player", "")
    return desk.show(sheet)


@open_to(Role.REFEREE)
@page_or_post
def edit(request: Request, pk: int) -> HttpResponse:
    roster = get_object_or_404(Roster, pk=pk)
    desk = Desk(request, roster)
    if request.method == "POST":
        return desk.submit(posted_sheet(request.POST, roster))
    return desk.show(sheet_of(roster, (unit for unit in desk.saved if not unit.removed)))


@open_to(Role.REFEREE)
@page_or_post
def copy(request: Request, pk: int) -> HttpResponse:
    desk = Desk(request, None)
    if request.method == "POST":
        return desk.submit(posted_sheet(request.POST, None))
    original = get_object_or_404(Roster, pk=pk)
    return desk.show(sheet_of(original, original.units.filter(removed=False), copy=True))


@open_to(Role.REFEREE)
@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    roster = get_object_or_404(Roster, pk=pk)
    roster.archived = "restore" not in request.POST
    roster.save(update_fields=["archived"])
    if not roster.archived:
        Player.objects.filter(pk=roster.player_id).update(archived=False)
    return redirect("rosters:detail", pk)


@open_to(Role.PLAYER)
@page_or_post
def import_list(request: Request, pk: int | None = None) -> HttpResponse:
    """The box, then the preview. With `pk`, the list is a newer one for that roster."""
    roster = None if pk is None else get_object_or_404(Roster, pk=pk)
    if roster and not request.visitor.is_referee and roster.player_id != request.visitor.player_id:
        raise PermissionDenied("This roster is another player's.")
    desk = Desk(request, roster)
    if "form_id" in request.POST:
        return _confirm(desk)
    pasted, error = request.POST.get("text", ""), ""
    if request.method == "POST":
        file = request.FILES.get("file")
        try:
            data = file.read(MAX_BYTES + 1) if file else pasted
            listing = _read(data, roster, roster.system if roster else ARMY, None)
        except Unreadable as refusal:
            error = str(refusal)
        else:
            sheet = preview(listing, roster, desk.saved)
            sheet.player = sheet.player or request.GET.get("player", "")
            return desk.show(sheet)
    context = {"roster": roster, "pasted": visible(pasted), "error": error, "most_bytes": MAX_BYTES}
    return render(request, "rosters/import.html", context, status=422 if error else 200)


def _read(
    data: bytes | str, roster: Roster | None, system: str, columns: dict[str, int] | None
) -> Listing:
    listing = read(data, system=system, columns=columns)
    if roster and listing.system != roster.system:
        raise Unreadable(
            f"This list is {_SYSTEMS[listing.system]}, and {roster.name} is "
            f"{_SYSTEMS[roster.system]}. Add it as a new roster instead."
        )
    return listing


def _confirm(desk: Desk) -> HttpResponse:
    """Save the preview, or read its list again as the other game or with other columns."""
    post = desk.request.POST
    sheet = posted_sheet(post, desk.roster)
    if "reread" not in post or sheet.reading is None:
        return desk.submit(sheet)
    picks = {field: whole_number(post.get(f"column-{field}", "")) for field in _PICKED}
    columns = {field: pick for field, pick in picks.items() if pick is not None}
    if "cost" not in columns and "each" in sheet.reading.columns:
        columns["each"] = sheet.reading.columns["each"]
    system = post["reread"] if post["reread"] in _SYSTEMS else sheet.system
    try:
        listing = _read(sheet.reading.text, desk.roster, str(system), columns or None)
    except Unreadable as refusal:
        sheet.errors["columns"] = str(refusal)
        sheet.reading.columns = columns
        return desk.show(sheet)
    again = preview(listing, desk.roster, desk.saved)
    again.player, again.new_player, again.faction = sheet.player, sheet.new_player, sheet.faction
    if sheet.name != f"New {sheet.system}":
        again.name = sheet.name
    return desk.show(again)
