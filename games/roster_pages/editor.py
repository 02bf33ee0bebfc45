"""Showing and saving the roster editor, for typed rosters and for previews alike."""

from django.core.exceptions import BadRequest
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.access.visitors import Request
from games.roster_pages.packing import pack, unpack
from games.roster_pages.roster_form import MOST_CHOICES, RosterForm, Subject
from games.warbands.waiting import quartermaster_address
from rosters import rows
from rosters.importers.listing import ARMY, WARBAND
from rosters.models import Player, Roster
from rosters.readings import Reading
from scoring.engine.forces import KEYWORDS, KINDS


def subject_of(request: Request, pk: int | None, *, saving: bool = True) -> Subject:
    """A roster that is being saved stays locked until the request ends."""
    lock = saving and request.method == "POST"
    rosters = Roster.objects.select_for_update() if lock else Roster.objects
    return Subject(request.visitor, None if pk is None else get_object_or_404(rosters, pk=pk))


def posted_form(request: Request, subject: Subject) -> RosterForm:
    post = request.POST
    system = subject.roster.system if subject.roster else post.get("system")
    if system not in (ARMY, WARBAND):
        raise BadRequest("A roster is an army or a warband.")
    reading = unpack(post.get("reading", ""), Reading) if "reading" in post else None
    return RosterForm(subject, system, post, reading=reading)


def submit(request: Request, form: RosterForm) -> HttpResponse:
    """Save the form, unless its button asked for more rows or for the other game."""
    if "more" in request.POST:
        return redraw(request, form, form.system, rows.with_spare(form.rows, 3))
    if "switch" in request.POST and not form.subject.roster:
        other = WARBAND if form.system == ARMY else ARMY
        for row in form.rows:
            row.convert(other)
        return redraw(request, form, other, form.rows)
    if not form.is_valid():
        return show(request, form)
    roster = form.save()
    quartermaster = quartermaster_address(roster) if form.subject.roster else None
    return redirect(quartermaster or reverse("rosters:detail", args=[roster.pk]) + "?saved")


def redraw(
    request: Request, form: RosterForm, system: str, typed: list[rows.Row], reread_error: str = ""
) -> HttpResponse:
    """Show what was typed again, without checking it."""
    # The new page must not pass for one that has seen another device's changes.
    if form.data.get("shown") != form.shown and not form.is_valid():
        return show(request, form, reread_error)
    initial = request.POST.dict()
    again = RosterForm(form.subject, system, rows=typed, reading=form.reading, initial=initial)
    return show(request, again, reread_error)


def show(request: Request, form: RosterForm, reread_error: str = "") -> HttpResponse:
    subject, changes = form.subject, form.changes()
    gone = [*changes.removed, *reversed(subject.former)] if changes else []
    # Who a row that looks like a recruit might really be.
    might_be = [
        (str(unit.pk), f"Was {unit.name} ({subject.records.get(unit.pk, 'no games')})")
        for unit in gone[:MOST_CHOICES]
    ]
    visitor = request.visitor
    context = {
        "form": form,
        "roster": subject.roster,
        "owner": None if visitor.is_referee else Player.objects.get(pk=visitor.player_id or 0),
        "packed_reading": pack(form.reading),
        "reread_error": reread_error,
        "changes": changes,
        "might_be": dict(might_be),
        "kinds": {**KINDS, rows.CHAMPION: "Champion"},
        "keywords": KEYWORDS,
        "spare": rows.Row("KEY"),
    }
    status = 422 if form.errors or reread_error else 200
    return render(request, "rosters/editor.html", context, status=status)
