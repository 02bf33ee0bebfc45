"""The page on which a warband takes its post-battle steps: its taps, and its stream."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import NamedTuple

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse
from markupsafe import Markup

from games.access.visitors import Request, Role, open_to
from games.live.streams import stream
from games.models import Warband
from games.play.screens import NO_REFUSAL, RefusedTap, Screen
from games.warband_pages.loading import Loaded, actor_of, find, with_warband
from games.warbands import queries, writing
from games.warbands.reading import read
from games.web.ids import whole_number
from scoring.engine.prompts import Panel, read_tap
from scoring.engine.taps import Answers, Refused, refuse
from scoring.warbands import finds, overruling, revising, ruling, telling
from scoring.warbands.taps import Actor
from scoring.warbands.trauma import ask_captor

LOG_LINES = 6
_STAGES = tuple(dict.fromkeys(step.title for step in ruling.AFTER_A_GAME))


class Stage(NamedTuple):
    title: str
    place: str  # past, now or later


def _stages(now: ruling.Position) -> list[Stage]:
    if not (now.sheet.current and now.step):
        return []
    here = _STAGES.index(now.step.title) if now.step.title in _STAGES else -1
    places = ("past" if n < here else "now" if n == here else "later" for n in range(len(_STAGES)))
    return list(map(Stage, _STAGES, places))


def _offers(warband: Warband) -> Iterator[Panel]:
    for roster_id in queries.payers(warband):
        payer = find(warband.campaign_id, roster_id)
        sheet = read(payer).log.sheet
        if panel := ask_captor(sheet, payer.roster.name, payer.roster_id, payer.version):
            yield panel


def fragment(
    loaded: Loaded, actor: Actor | None, token: str = "", refused: RefusedTap = NO_REFUSAL
) -> str:
    """The live part of the page. A stream's has no `token`: scripts send the page's own."""
    log, (sheet, situation, unstored), step = loaded.log, loaded.now, loaded.now.step
    actor, names = actor if loaded.on else None, log.names
    referee = actor == "referee"
    if unstored:
        names = names | {id: fighter.name for id, fighter in sheet.fighters.items()}
    revisions = revising.revisions(sheet, situation) if loaded.on else ()
    context = {
        "it": loaded,
        "actor": actor,
        "step": step,
        "stages": _stages(loaded.now),
        "prompt": step.ask(sheet, situation, actor) if step and actor else None,
        "offers": list(_offers(loaded.warband)) if actor else [],
        "revisions": [revising.panel(sheet, each, referee=referee) for each in revisions],
        "cures": list(finds.cure_forms(sheet)) if actor else [],
        "rulings": list(overruling.forms(sheet, situation)) if referee else [],
        "beginning": telling.sentences(unstored, names),
        "lines": [telling.line(log, entry) for entry in log.entries[: -LOG_LINES - 1 : -1]],
        "undo": log.undoable
        and actor
        and ruling.may_undo(log, actor)
        and telling.last_tap(log, log.undoable),
        "screen": Screen(reverse("warbands:steps", args=loaded.ids), log.version, token, refused),
    }
    return render_to_string("warbands/_steps.html", context)


def _write(warband: Warband, actor: Actor, posted: QueryDict) -> writing.Written:
    do, arguments = read_tap(posted.get("tap", ""))
    values = dict(posted.lists()) | arguments
    values.pop("csrfmiddlewaretoken", None)
    # The same tap on the same screen is the same request.
    request = blake2b(
        repr([actor, do, sorted(values.items())]).encode(), digest_size=12
    ).hexdigest()
    answers, campaign = Answers(values), warband.campaign_id
    if payer := whole_number(answers.get("payer")):
        if payer not in queries.payers(warband):
            refuse("That offer has been answered, or no longer stands.")
        seen = whole_number(answers.get("version")) or 0
        written = writing.tap(campaign, payer, "captor", do, values, seen=seen, request=request)
        return writing.Written(find(campaign, warband.roster_id), written.repeated)
    seen = whole_number(answers.get("seen")) or 0
    return writing.tap(campaign, warband.roster_id, actor, do, values, seen=seen, request=request)


def _tapped(request: Request, warband: Warband, actor: Actor) -> HttpResponse:
    form, refused = request.POST.get("form", ""), NO_REFUSAL
    try:
        warband, repeated, outside = _write(warband, actor, request.POST)
        if repeated and "Tap-Resent" not in request.headers:
            refused = RefusedTap("That tap is already recorded, and counts once.", form)
    except Refused as refusal:
        warband, outside = find(warband.campaign_id, warband.roster_id), None
        refused = RefusedTap(refusal.message, form, refusal.field, typed=request.POST)
    status = 422 if refused.message else 200
    if request.htmx:
        return HttpResponse(
            fragment(Loaded.of(warband, outside), actor, refused=refused), status=status
        )
    if not refused.message:
        return redirect(request.path)
    return _page(
        request, warband, fragment(Loaded.of(warband), actor, get_token(request), refused), status
    )


def _page(request: Request, warband: Warband, live: str, status: int = 200) -> HttpResponse:
    context = {"warband": warband, "live": Markup(live)}
    return render(request, "warbands/steps.html", context, status=status)


@open_to(Role.WATCHER)
@with_warband
def steps(request: Request, warband: Warband) -> HttpResponse:
    actor = actor_of(request.visitor, warband)
    if request.method != "POST":
        token = get_token(request) if actor else ""
        return _page(request, warband, fragment(Loaded.of(warband), actor, token))
    if not actor:
        raise PermissionDenied
    return _tapped(request, warband, actor)


@open_to(Role.WATCHER)
@with_warband
def steps_stream(request: Request, warband: Warband) -> HttpResponseBase:
    actor, ids = actor_of(request.visitor, warband), (warband.campaign_id, warband.roster_id)

    def update() -> tuple[int, str]:
        fresh = find(*ids)
        return fresh.version, fragment(Loaded.of(fresh), actor)

    return stream(request, writing.topic(*ids), actor, update)
