"""A warband's campaign sheet, its whole log, and its worksheet."""

from django.http import HttpResponse
from django.shortcuts import render

from games.access.visitors import Request, Role, open_to
from games.models import Warband
from games.warband_pages.loading import Loaded, actor_of, with_warband
from games.warbands.reading import read
from games.web.ids import whole_number
from scoring.warbands import revising, tables, telling
from scoring.warbands.events import enlisted
from scoring.warbands.log import apply
from scoring.warbands.sheet import LEFT, Sheet
from scoring.warbands.worksheet import owed, supposing

LOG_PAGE = 100


@open_to(Role.WATCHER)
@with_warband
def sheet(request: Request, warband: Warband) -> HttpResponse:
    loaded = Loaded.of(warband)
    shown, situation, unstored = loaded.now
    battles = {key: steps.battle for key, steps in shown.aftermaths.items()}
    stories = {
        id: [(battles[key] if key else None, " ".join(told)) for key, told in story.items()]
        for id, story in telling.stories(loaded.log, shown, unstored).items()
    }
    if not shown.opened:
        shown = Sheet(glory_earned=shown.glory_earned)
        apply(shown, map(enlisted, situation.recruits))
    context = {
        "it": loaded,
        "sheet": shown,
        "actor": actor_of(request.visitor, warband),
        "step": loaded.now.step if loaded.on else None,
        "changed": loaded.on and any(revising.revisions(loaded.now.sheet, situation)),
        "listed": shown.listed | {recruit.id: recruit for recruit in situation.recruits},
        "former": [fighter for fighter in shown.fighters.values() if fighter.fate == LEFT],
        "stories": stories,
        "days": {outing.game: outing.played_on for outing in loaded.outings},
        "tables": tables,
    }
    return render(request, "warbands/sheet.html", context)


@open_to(Role.WATCHER)
@with_warband
def log(request: Request, warband: Warband) -> HttpResponse:
    stored = read(warband).log
    last = min(whole_number(request.GET.get("to", "")) or stored.version, stored.version)
    first = max(last - LOG_PAGE, 0)
    lines = [telling.line(stored, entry) for entry in reversed(stored.entries[first:last])]
    return render(
        request, "warbands/log.html", {"warband": warband, "lines": lines, "older": first}
    )


@open_to(Role.WATCHER)
@with_warband
def worksheet(request: Request, warband: Warband) -> HttpResponse:
    loaded = Loaded.of(warband)
    shown = supposing(loaded.log, loaded.now) if loaded.on else Sheet()
    context = {"it": loaded, "sheet": shown, "parts": owed(shown), "tables": tables}
    return render(request, "warbands/worksheet.html", context)
