"""Importing a list: the box to paste it in, any questions about namesakes, and the preview."""

from dataclasses import replace
from decimal import InvalidOperation

import msgspec
from django import forms
from django.core.exceptions import BadRequest, PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from games.access.visitors import Request, Role, open_to
from games.roster_pages import editor, rereading
from games.roster_pages.namesakes_form import NamesakesForm
from games.roster_pages.packing import pack, unpack
from games.roster_pages.roster_form import RosterForm, Subject
from games.warbands.standings import elites, fallen
from games.web.submissions import saves_once
from rosters.importers import Listing, Unreadable, read
from rosters.importers.listing import ARMY, MAX_BYTES, WARBAND
from rosters.importers.values import visible
from rosters.matching import Matching
from rosters.models import Roster
from rosters.previews import keep_edits, preview_rows
from rosters.readings import Reading, reading_of
from rosters.rows import Row
from scoring.engine.forces import MOST_UNITS

_SYSTEMS = {ARMY: "a Warhammer army", WARBAND: "a Trench Crusade warband"}


class Pending(msgspec.Struct):
    """A list on its way to the preview. The page that asks about namesakes carries it."""

    listing: Listing
    reading: Reading
    # What the preview's fields start with.
    initial: dict[str, str]
    # If it was read again: the rows to keep, by their new index, and those that the person added.
    kept: dict[int, Row] = {}
    added: list[Row] = []


class ListForm(forms.Form):
    # Not a CharField, which refuses the null characters that a paste may hold.
    text = forms.Field(required=False)
    file = forms.FileField(required=False, allow_empty_file=True)

    def __init__(self, request: Request, roster: Roster | None) -> None:
        posted = request.method == "POST"
        super().__init__(request.POST if posted else None, request.FILES if posted else None)
        self.roster = roster

    def clean(self) -> None:
        file = self.cleaned_data.get("file")
        data = file.read(MAX_BYTES + 1) if file else self.cleaned_data["text"] or ""
        try:
            self.listing = read(data, system=self.roster.system if self.roster else ARMY)
            _check_game(self.listing, self.roster)
        except Unreadable as refusal:
            self.add_error("text", str(refusal))


@open_to(Role.PLAYER)
@require_http_methods(["GET", "HEAD", "POST"])
def import_list(request: Request, pk: int | None = None) -> HttpResponse:
    """With `pk`, the list is a newer one for that roster."""
    if "system" in request.POST and "reread" not in request.POST:
        return _save(request, pk)
    subject = _subject(request, pk, saving=False)
    roster = subject.roster
    if "pending" in request.POST:
        return _preview(request, subject, _unpack_pending(request.POST, roster), request.POST)
    if "reread" in request.POST:
        return _read_again(request, editor.posted_form(request, subject))
    box = ListForm(request, roster)
    if box.is_valid():
        return _preview(request, subject, _pending(request, roster, box.listing))
    context = {
        "roster": roster,
        "form": box,
        "pasted": visible(request.POST.get("text", "")),
        "most_bytes": MAX_BYTES,
        "most_units": MOST_UNITS,
    }
    return render(request, "rosters/import.html", context, status=422 if box.errors else 200)


@saves_once
def _save(request: Request, pk: int | None) -> HttpResponse:
    return editor.submit(request, editor.posted_form(request, _subject(request, pk, saving=True)))


def _subject(request: Request, pk: int | None, *, saving: bool) -> Subject:
    subject = editor.subject_of(request, pk, saving=saving)
    roster, visitor = subject.roster, request.visitor
    if roster and not visitor.is_referee and roster.player_id != visitor.player_id:
        raise PermissionDenied("This roster is another player's.")
    return subject


def _check_game(listing: Listing, roster: Roster | None) -> None:
    if roster and listing.system != roster.system:
        raise Unreadable(
            f"This list is {_SYSTEMS[listing.system]}, and {roster.name} is "
            f"{_SYSTEMS[roster.system]}. Add it as a new roster instead."
        )


def _pending(
    request: Request, roster: Roster | None, listing: Listing, before: Reading | None = None
) -> Pending:
    initial = {
        "player": str(roster.player_id) if roster else request.GET.get("player", ""),
        "name": roster.name
        if roster
        else listing.name or listing.faction or _untitled(listing.system),
        "faction": (roster.faction if roster else "") or listing.faction,
    }
    entries_alone = replace(
        listing, stated=None, notes=[], lines=[], text="", encoded=b"", column_choice=None
    )
    return Pending(entries_alone, reading_of(listing, before), initial)


def _untitled(system: str) -> str:
    return f"New {system}"


def _unpack_pending(post: QueryDict, roster: Roster | None) -> Pending:
    """It came back from a browser, so its entries are held to a list's limits again."""
    pending = unpack(post.get("pending", ""), Pending)
    if roster is None or pending.listing.system != roster.system:
        raise BadRequest("This list is for another roster.")
    entries, pending.listing.entries = pending.listing.entries, []
    try:
        for entry in entries:
            pending.listing.add(entry)
    except (Unreadable, InvalidOperation) as error:
        raise BadRequest("The preview is damaged.") from error
    if not all(row.key.isdecimal() for row in [*pending.kept.values(), *pending.added]):
        raise BadRequest("The preview is damaged.")
    return pending


def _preview(
    request: Request, subject: Subject, pending: Pending, answers: QueryDict | None = None
) -> HttpResponse:
    listing, roster = pending.listing, subject.roster
    dead, ranked = (fallen(roster), elites(roster)) if roster else (set(), set())
    matching = Matching(listing, subject.saved, dead, ranked)
    # Until a roster has been in a game, its units have no records to mix up.
    if matching.doubts and roster and roster.seats.exists():
        namesakes = NamesakesForm(matching, answers)
        if not namesakes.is_valid():
            context = {
                "roster": roster,
                "form": namesakes,
                "records": subject.records,
                "fallen": dead,
                "pending": pack(pending),
            }
            status = 422 if namesakes.errors else 200
            return render(request, "rosters/namesakes.html", context, status=status)
        pairs = namesakes.pairs
    else:
        pairs = matching.likeliest()
    rows = keep_edits(preview_rows(listing, pairs, subject.saved), pending.kept, pending.added)
    form = RosterForm(
        subject, listing.system, rows=rows, reading=pending.reading, initial=pending.initial
    )
    return editor.show(request, form)


def _read_again(request: Request, form: RosterForm) -> HttpResponse:
    """Read the preview's list with what the person has just said about it."""
    roster, reading = form.subject.roster, form.reading
    if reading is None:
        raise BadRequest("There is no list to read again.")
    chosen, system = rereading.choices(request.POST, reading, form.system)
    try:
        listing = chosen.read_again(system)
        _check_game(listing, roster)
        before = reading.read_again(form.system)
    except Unreadable as refusal:
        if reading.column_choice and chosen.picked_columns:
            reading.column_choice.columns = chosen.picked_columns
        return editor.redraw(request, form, form.system, form.rows, str(refusal))
    pending = _pending(request, roster, listing, chosen)
    pending.kept, pending.added = rereading.edited_rows(form.rows, before, listing)
    as_read = _pending(request, roster, before).initial
    for name in ("player", "new_player", "name", "faction"):
        if name in request.POST and request.POST[name] != as_read.get(name):
            pending.initial[name] = request.POST.get(name, "")
    return _preview(request, form.subject, pending)
