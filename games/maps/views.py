"""Briefings, and the page on which a game's map becomes the club's."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render

from games.access.visitors import Request, Role, open_to
from games.house.places import keep_places, with_places
from games.house.values import as_the_club_plays
from games.log.reading import load
from games.models import Game
from games.play.loading import with_game
from games.web.submissions import saves_once
from scoring.engine.battlefield import map_for, map_of, unplayed
from scoring.engine.briefing import briefing
from scoring.engine.forces import SYSTEMS
from scoring.engine.state import State
from scoring.engine.taps import Refused
from scoring.mechanics.terrain import as_arranged


def _briefing(request: Request, state: State, row: Game | None = None) -> HttpResponse:
    """The state is the public one, so every pass reads the same page."""
    scenario = state.setup.scenario
    context = {
        "row": row,
        "setup": state.setup,
        "system": SYSTEMS[scenario.system],
        "accent": scenario.system,
        "map": map_of(state),
        "parts": briefing(state),
    }
    return render(request, "maps/briefing.html", context)


@open_to(Role.WATCHER)
def scenario_briefing(request: Request, key: str, system: str) -> HttpResponse:
    if not (scenario := as_the_club_plays(key, system)):
        raise Http404
    return _briefing(request, unplayed(scenario))


@open_to(Role.WATCHER)
@with_game
def game_briefing(request: Request, row: Game) -> HttpResponse:
    return _briefing(request, load(row).state, row)


@open_to(Role.REFEREE)
@saves_once
@with_game
def keep(request: Request, row: Game) -> HttpResponse:
    """It shows what would be replaced, since the club's places cannot be brought back by Undo."""
    state = load(row).state
    played = state.setup.scenario
    context = {"row": row, "played": played, "accent": played.system}
    scenario, places = as_the_club_plays(played.key, played.system), as_arranged(state)
    try:
        if not scenario:
            raise Refused("The club no longer plays this scenario, so there is nothing to change.")
        if not places:
            raise Refused("This map has no markers to keep.")
        context |= {"now": map_for(scenario), "kept": map_for(with_places(scenario, places))}
    except Refused as refusal:
        context["problem"] = refusal.message
        status = 422 if request.method == "POST" else 200
        return render(request, "maps/keep.html", context, status=status)
    if request.method != "POST":
        return render(request, "maps/keep.html", context)
    keep_places(scenario, places)
    return redirect("play:game", row.pk)
