"""What the referee does to make a round: who is here, the draft, and the start."""

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import ledger_of
from games.campaigns.standings import Ledger
from games.live.streams import stream
from games.models import Campaign, Round
from games.notices import ROOM, SEATING, announce
from games.rounds import drafting, starting
from games.rounds.attendance import AttendanceForm
from games.rounds.draft_form import DraftForm
from games.rounds.limits import Limits
from games.rounds.scenarios import lineups
from games.rounds.sheets import ROUNDS, Sheet, sheet_of, sheets
from games.web.errors import trouble
from games.web.ids import whole_number
from games.web.submissions import saves_once
from scoring.engine.taps import Refused


def lock_campaign(**which: int) -> None:
    """Every change to a campaign's rounds holds this lock."""
    get_object_or_404(Campaign.objects.select_for_update(no_key=True, of=["self"]), **which)


def locked_round(pk: int) -> Round:
    lock_campaign(rounds=pk)
    return get_object_or_404(ROUNDS, pk=pk)


def _archived(request: Request) -> HttpResponse:
    return trouble(request, 409, "This campaign is archived", "Bring it back to play a round.")


@open_to(Role.REFEREE)
@saves_once
def new(request: Request, pk: int) -> HttpResponse:
    posted = request.method == "POST"
    if posted:
        lock_campaign(pk=pk)
    ledger = ledger_of(pk)
    if ledger.campaign.archived:
        return _archived(request)
    # A page for a round that another device has since started must not draft the next one.
    meant = whole_number(request.POST.get("number", ""))
    if started := next((each for each in ledger.rounds if each.number == meant), None):
        return redirect("rounds:round", started.pk)
    form = AttendanceForm(ledger, request.POST if posted else None)
    if not form.is_valid():
        context = {"ledger": ledger, "form": form}
        return render(request, "rounds/new.html", context, status=422 if posted else 200)
    rosters = form.save()
    announce(ROOM)
    if "stay" in request.POST:
        form.round.pairings.all().delete()
        return redirect("rounds:new", pk)
    drafting.draft(ledger_of(pk) if form.cleaned_data["joining"] else ledger, form.round, rosters)
    return redirect("rounds:round", form.round.pk)


@open_to(Role.REFEREE)
def check_ins_stream(request: Request, pk: int) -> HttpResponseBase:
    def check_ins() -> tuple[int, str]:
        return 0, render_to_string("rounds/_check_ins.html", {"ledger": ledger_of(pk)})

    get_object_or_404(Campaign, pk=pk)
    return stream(request, SEATING, ("check-ins", pk), check_ins)


def _warnings(ledger: Ledger, sheet: Sheet) -> list[str]:
    found = list(drafting.changes_since(ledger, sheet))
    for last in sheets(ROUNDS.filter(pk=ledger.rounds[-1].pk) if ledger.rounds else ()):
        if waiting := [str(table.number or "?") for table in last.tables if table.playing]:
            tables = f"table{'s' if waiting[1:] else ''} {', '.join(waiting)}"
            found.append(f"{last.round} has no result yet at {tables}. Pair again once it has.")
    if ledger.campaign.trench_crusade:
        found += Limits(ledger.campaign, lineups([t.pairing for t in sheet.tables])).warnings()
    return found


def draft_page(
    request: Request, sheet: Sheet, form: DraftForm | None = None, refusal: str = ""
) -> HttpResponse:
    if not sheet.tables:
        return redirect("rounds:new", sheet.round.campaign_id)
    ledger, chosen = ledger_of(sheet.round.campaign_id), whole_number(request.GET.get("swap", ""))
    context = {
        "ledger": ledger,
        "sheet": sheet,
        "form": form or DraftForm(sheet),
        "notes": drafting.unavoided(ledger, sheet),
        "warnings": _warnings(ledger, sheet),
        "chosen": chosen if chosen in drafting.seats_of(sheet) else None,
        "refused": refusal,
    }
    return render(request, "rounds/draft.html", context, status=422 if form or refusal else 200)


def _pick(request: Request, sheet: Sheet) -> HttpResponse:
    """The first name that is tapped is remembered in the address, and the second swaps with it."""
    page, seats = reverse("rounds:round", args=[sheet.round.pk]), drafting.seats_of(sheet)
    first, picked = (whole_number(request.POST.get(name, "")) for name in ("chosen", "pick"))
    if picked is None or picked not in seats:
        return redirect(page)
    place = f"#pair-{seats[picked][0].pk}"
    if first is None or first not in seats:
        return redirect(f"{page}?swap={picked}{place}")
    if first != picked:
        drafting.swap(sheet, first, picked)
    return redirect(page + place)


@open_to(Role.REFEREE)
@saves_once
def change_draft(request: Request, pk: int) -> HttpResponse:
    if request.method != "POST" or (round := locked_round(pk)).started:
        return redirect("rounds:round", pk)
    if "discard" in request.POST:
        round.delete()
        announce(ROOM)
        return redirect("campaigns:detail", round.campaign_id)
    if round.campaign.archived:
        return _archived(request)
    sheet = sheet_of(round)
    form = DraftForm(sheet, request.POST)
    if not form.is_valid():
        if form.stale:
            return draft_page(request, sheet, refusal=form.changed_elsewhere)
        return draft_page(request, sheet, form)
    form.save()
    if "print" in request.POST:
        return redirect("rounds:print", pk)
    if "start" not in request.POST:
        return _pick(request, sheet)
    try:
        starting.start(round)
    except Refused as refusal:
        # What the form saved is undone, so it is shown over the draft as it is stored.
        return draft_page(request, sheet, form, refusal.message)
    return redirect("rounds:round", pk)
