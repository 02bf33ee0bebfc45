"""The battle report: as a page, one step at a time, and as a file to keep."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from games.access.visitors import Request, Role, open_to
from games.history import accounts, report_parts
from games.history.standalone import REPORT_STYLES, styles
from games.log.reading import load
from games.models import Game
from games.play.loading import with_game
from games.warbands.waiting import after_game
from games.web.downloads import download
from games.web.ids import whole_number
from scoring.engine import game as rules
from scoring.engine.view import told


def _report(row: Game, game: rules.Game) -> dict[str, Any]:
    return {
        "row": row,
        "report": report_parts.Report(game, accounts.accounts_of(row)),
        "accent": game.state.setup.scenario.system,
        "landmarks": report_parts.landmarks(game),
        "corrections": report_parts.corrections(game),
    }


def _step(request: Request, game: rules.Game) -> report_parts.Step:
    return report_parts.step_at(game, whole_number(request.GET.get("at", "")) or 1)


@open_to(Role.WATCHER)
@with_game
def report(request: Request, row: Game) -> HttpResponse:
    game = load(row)
    own = {
        "step": _step(request, game),
        "writes": accounts.may_write(request.visitor, row),
        "post_battle": after_game(row),
    }
    return render(request, "history/report.html", _report(row, game) | own)


@open_to(Role.WATCHER)
@with_game
def step(request: Request, row: Game) -> HttpResponse:
    game = load(row)
    context = {"row": row, "step": _step(request, game), "landmarks": report_parts.landmarks(game)}
    return render(request, "history/_step.html", context)


@open_to(Role.WATCHER)
@with_game
def saved(request: Request, row: Game) -> HttpResponse:
    """Rendered without the request, so that nothing of the visitor's can get into the file."""
    game = load(row)
    whole = {
        "steps": report_parts.saved_steps(game),
        "lines": told(game),
        "styles": styles(*REPORT_STYLES),
    }
    page = render_to_string("history/saved.html", _report(row, game) | whole)
    return download(f"{row.played_on} {row}", "html", page, "text/html")
