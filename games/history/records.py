"""The record of a player, a roster, a unit and a scenario."""

from collections import Counter
from functools import lru_cache
from itertools import groupby
from typing import Any

from django.db.models import Count, Max, Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.access.visitors import Request, Role, open_to
from games.history.lists import COUNTING, RECENT, fetch, listed
from games.history.tallies import FEATS, SUMS, Tally, Whose, breakdown, findings, together
from games.house.values import playable
from games.models import Game
from rosters.models import Player, Roster, Unit

_KEPT = "f.game_id NOT IN (SELECT id FROM games_game WHERE archived)"
_HONOURS = f"""
    WITH units AS (SELECT id, name, removed, position FROM rosters_unit WHERE roster_id = %s)
    SELECT name, removed, done.* FROM units JOIN (
        SELECT unit_id, count(*), {SUMS} FROM games_feat f
        WHERE unit_id = ANY(ARRAY(SELECT id FROM units)) AND {_KEPT} GROUP BY 1
    ) done ON unit_id = id ORDER BY removed, position
"""
_FIELDED = f"""
    SELECT f.game_id, outcome, {", ".join(f"f.{name}" for name in FEATS)}
    FROM games_feat f LEFT JOIN games_seat s ON s.game_id = f.game_id AND roster_id = %s
    WHERE unit_id = %s AND {_KEPT}
"""


def _record(whose: Whose, pk: int, *topics: str) -> dict[str, Any]:
    found = breakdown(whose, pk, "scenario", "opponent", *topics)
    seated = f"id IN (SELECT game_id FROM games_seat WHERE {whose}_id = %s)"
    return {
        "feats": FEATS,
        "total": together(found["scenario"]),
        "scenarios": found["scenario"],
        "opponents": found["opponent"],
        "rosters": found["roster"],
        "games": listed(f"{COUNTING} AND {seated}", pk),
    }


@open_to(Role.WATCHER)
def player(request: Request, pk: int) -> HttpResponse:
    context = {"player": get_object_or_404(Player, pk=pk)} | _record("player", pk, "roster")
    return render(request, "history/player.html", context)


@open_to(Role.WATCHER)
def roster(request: Request, pk: int) -> HttpResponse:
    force = get_object_or_404(Roster.objects.select_related("player"), pk=pk)
    context = _record("roster", pk) | {"roster": force, "units": fetch(_HONOURS, pk)}
    return render(request, "history/roster.html", context)


@open_to(Role.WATCHER)
def unit(request: Request, pk: int) -> HttpResponse:
    who = get_object_or_404(Unit.objects.select_related("roster__player"), pk=pk)
    rows = fetch(_FIELDED, who.roster_id, pk)
    done, outcomes = {row[0]: row[2:] for row in rows}, Counter(row[1] for row in rows)
    games = listed("id = ANY(%s)", list(done), most=2 * RECENT)
    won, drawn, beaten = (outcomes[outcome] for outcome in ("win", "draw", "loss"))
    context = {
        "unit": who,
        "feats": FEATS,
        "total": Tally(
            "", "", won, drawn, beaten, 0, tuple(map(sum, zip(*done.values(), strict=True)))
        ),
        "games": games,
        "done": {g.id: tuple(zip(FEATS.values(), done[g.id], strict=True)) for g in games},
    }
    return render(request, "history/unit.html", context)


def _in_order(tally: Tally) -> tuple[str, int, str]:
    """Speeds run 2, 3 ... 11, and words by the alphabet."""
    return tally.key, int(tally.label) if tally.label.isdecimal() else 0, tally.label


@lru_cache(maxsize=64)
def _learned(key: str, *state: object) -> dict[str, Any]:
    """Slow in a large club, so it is kept until the `state` of the games that count changes."""
    found = findings(key)
    topics = groupby(sorted(found["finding"], key=_in_order), lambda tally: tally.key)
    return {
        "red": together([tally for tally in found["side"] if tally.label == "red"]),
        "findings": [(topic, list(tallies)) for topic, tallies in topics],
        "factions": [tally for tally in found["faction"] if tally.label],
    }


def _last_title(key: str) -> str | None:
    played = Game.objects.filter(scenario=key, archived=False).order_by("-id")
    return played.values_list("scenario_title", flat=True).first()


@open_to(Role.WATCHER)
def scenario(request: Request, key: str) -> HttpResponse:
    if "\0" in key:
        raise Http404
    declared = next((s for s in playable() if s.key == key), None)
    title = declared.title if declared else _last_title(key)
    if not title:
        raise Http404
    counting = f"{COUNTING} AND scenario = %s"
    ((ids, changed),) = fetch(
        f"SELECT array_agg(id), max(updated) FROM games_game WHERE {counting}", key
    )
    context = _learned(key, frozenset(ids or ()), changed) | {
        "key": key,
        "title": title,
        "summary": declared.summary if declared else "",
        "games": listed(counting, key),
    }
    return render(request, "history/scenario.html", context)


@open_to(Role.WATCHER)
def scenarios(request: Request) -> HttpResponse:
    red, draw, blue = (Count("id", filter=Q(winner=winner)) for winner in ("red", "draw", "blue"))
    rows = Game.objects.filter(status=Game.FINISHED, archived=False).values_list("scenario")
    rows = rows.annotate(name=Max("scenario_title"), red=red, draw=draw, blue=blue)
    tallies = sorted((Tally(*row) for row in rows), key=lambda t: (-t.played, t.label))
    return render(request, "history/scenarios.html", {"scenarios": tallies})
