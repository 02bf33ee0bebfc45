"""The battle report: as a page, one step at a time, and as a file to keep."""

import re
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from markupsafe import Markup

from games.access.visitors import Request, Role, open_to
from games.history import report_parts
from games.log.reading import load
from games.models import Game
from games.play.loading import with_game
from games.web.downloads import download
from games.web.ids import whole_number
from scoring.engine import game as rules
from scoring.engine.forces import SIDES
from scoring.engine.records import glory
from scoring.engine.view import told, view
from scoring.paper import is_paper


def _report(row: Game, game: rules.Game) -> dict[str, Any]:
    """A report is printed and passed around, so even the referee's shows only what all may see."""
    seen = view(game, None, log=1)
    return {
        "row": row,
        "view": seen,
        "chart": report_parts.score_chart(seen),
        "landmarks": report_parts.landmarks(game),
        "corrections": report_parts.corrections(game),
        "glory": {side: glory(seen.state, side) for side in SIDES if seen.state.result},
        "on_paper": is_paper(seen.state),
    }


def _step(request: Request, game: rules.Game) -> report_parts.Step:
    return report_parts.step_at(game, whole_number(request.GET.get("at", "")) or 1)


@open_to(Role.WATCHER)
@with_game
def report(request: Request, row: Game) -> HttpResponse:
    game = load(row)
    return render(
        request, "history/report.html", _report(row, game) | {"step": _step(request, game)}
    )


@open_to(Role.WATCHER)
@with_game
def step(request: Request, row: Game) -> HttpResponse:
    game = load(row)
    context = {"row": row, "step": _step(request, game), "landmarks": report_parts.landmarks(game)}
    return render(request, "history/_step.html", context)


def _styles() -> Markup:
    """The stylesheets, without the typeface and pictures that they would fetch from the laptop."""
    paths = (Path(str(finders.find(name))) for name in ("app.css", "game.css", "history.css"))
    styles = "".join(path.read_text("utf-8") for path in paths)
    return Markup(re.sub(r"url\([^)]*\)", "none", styles))


@open_to(Role.WATCHER)
@with_game
def saved(request: Request, row: Game) -> HttpResponse:
    """Rendered without the request, so that nothing of the visitor's can get into the file."""
    game = load(row)
    whole = {"steps": report_parts.saved_steps(game), "lines": told(game), "styles": _styles()}
    page = render_to_string("history/saved.html", _report(row, game) | whole)
    return download(f"{row.played_on} {row}", "html", page, "text/html")
