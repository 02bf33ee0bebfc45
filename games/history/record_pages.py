"""The pages for the record of a player, a roster, a unit and a scenario."""

from collections import Counter
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.access.visitors import Request, Role, open_to
from games.history import tallies
from games.history.game_lists import RECENT, latest_games, listed_games
from games.history.scenario_titles import present_titles
from games.house.values import playable
from games.log.records import feat_labels, unit_records
from games.models import Game
from games.models.games import counts
from rosters.models import Player, Roster, Unit

MOST_FOES = 10


def _record(**whose: int) -> dict[str, Any]:
    record = tallies.record_of(**whose)
    return {
        "record": record,
        "feat_labels": feat_labels(record.total.feats),
        "games": listed_games(record.latest),
    }


@open_to(Role.WATCHER)
def player(request: Request, pk: int) -> HttpResponse:
    context = {"player": get_object_or_404(Player, pk=pk)} | _record(player=pk)
    return render(request, "history/player.html", context)


@open_to(Role.WATCHER)
def roster(request: Request, pk: int) -> HttpResponse:
    force = get_object_or_404(Roster.objects.select_related("player"), pk=pk)
    units = force.units.order_by("removed", "position").values("id", "name", "removed")
    records = unit_records(unit["id"] for unit in units)
    context = _record(roster=pk) | {
        "roster": force,
        "accent": force.system,
        "units": [(unit, records[unit["id"]]) for unit in units if records[unit["id"]].games],
    }
    return render(request, "history/roster.html", context)


def _foes(lists: dict[str, Counter[str]]) -> dict[str, list[tuple[Any, int]]]:
    """Under each title, the enemy units that it counts most often, and how often."""
    most = {title: counted.most_common(MOST_FOES) for title, counted in lists.items() if counted}
    units = Unit.objects.filter(pk__in=[id for pairs in most.values() for id, _ in pairs])
    named = {str(unit["id"]): unit for unit in units.values("id", "name", "roster__name")}
    return {title: [(named[id], times) for id, times in pairs] for title, pairs in most.items()}


@open_to(Role.WATCHER)
def unit(request: Request, pk: int) -> HttpResponse:
    unit = get_object_or_404(Unit.objects.select_related("roster__player"), pk=pk)
    counting = unit.appearances.filter(counts("game__")).order_by("-game__played_on", "-game")
    total, feats_by_game = tallies.Tally(), {}
    victims, killers = Counter[str](), Counter[str]()
    for game, outcome, feats, took_out, fell_to in counting.values_list(
        "game", "outcome", "feats", "victims", "killers"
    ):
        total.outcomes[outcome] += 1
        total.feats.update(feats)
        victims.update(took_out)
        killers.update(fell_to)
        feats_by_game[game] = feats
    context = {
        "unit": unit,
        "accent": unit.roster.system,
        "total": total,
        "feat_labels": feat_labels(total.feats),
        "feats_by_game": feats_by_game,
        "foes": _foes({"Took out": victims, "Fell to": killers}),
        "games": listed_games(list(feats_by_game)[: 2 * RECENT]),
    }
    return render(request, "history/unit.html", context)


def _title_and_summary(key: str) -> tuple[str, str]:
    """A scenario that cannot be played here, such as a paper game's, is known from its games."""
    for declared in playable():
        if declared.key == key:
            return declared.title, declared.summary
    games = Game.objects.filter(scenario=key, archived=False).order_by("-id")
    if "\0" in key or not (newest := games.values_list("scenario", "scenario_title").first()):
        raise Http404
    return present_titles([newest])[key], ""


@open_to(Role.WATCHER)
def scenario(request: Request, key: str) -> HttpResponse:
    title, summary = _title_and_summary(key)
    context = {
        "key": key,
        "title": title,
        "summary": summary,
        "results": tallies.scenario_figures(key),
        "games": latest_games(Game.objects.counting().filter(scenario=key)),
    }
    return render(request, "history/scenario.html", context)


@open_to(Role.WATCHER)
def scenarios(request: Request) -> HttpResponse:
    return render(request, "history/scenarios.html", {"scenarios": tallies.scenarios_played()})
