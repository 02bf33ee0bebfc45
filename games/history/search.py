"""Finding past games. The address holds the whole search, so it can be shared."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import BooleanField, Q, QuerySet
from django.db.models.expressions import RawSQL
from django.http import HttpResponse
from django.shortcuts import render

from games.access.visitors import Request, Role, open_to
from games.history.exports import result_rows
from games.history.lists import fetch, listed
from games.models import Game, Seat
from games.web.asking import Asked
from games.web.downloads import csv_download

PER_PAGE = 25
MOST_WORDS = 8
FILTERS = (
    *("q", "campaign", "player", "opponent", "roster", "faction", "scenario"),
    *("from", "to", "result"),
)
ALONE = "none"
RESULTS = {
    "finished": "Any finished game",
    "win": "Won by that player or faction",
    "loss": "Lost by that player or faction",
    "draw": "Drawn",
    "red": "Red won",
    "blue": "Blue won",
    "playing": "Unfinished",
    "abandoned": "Abandoned",
}
ARCHIVED = {"archived": "Archived"}
# PostgreSQL would read every row for a DISTINCT. These hop along an index from value to value.
_OPTIONS = """
WITH RECURSIVE scenarios AS (
    SELECT ''::varchar AS scenario, ''::varchar AS scenario_title
    UNION ALL SELECT next.* FROM scenarios s, LATERAL (
        SELECT scenario, scenario_title FROM games_game WHERE scenario > s.scenario AND NOT archived
        ORDER BY scenario, id DESC LIMIT 1) next
), factions AS (
    SELECT ''::varchar AS faction
    UNION ALL SELECT next.* FROM factions f, LATERAL (
        SELECT faction FROM games_seat WHERE faction > f.faction ORDER BY faction LIMIT 1) next
)
SELECT ARRAY(SELECT ARRAY[scenario, scenario_title] FROM scenarios WHERE scenario > ''
          ORDER BY scenario_title),
    ARRAY(SELECT ARRAY[faction, faction] FROM factions WHERE faction > ''),
    ARRAY(SELECT ARRAY[id::text, name] FROM rosters_player ORDER BY name),
    ARRAY(SELECT ARRAY[id::text, name] FROM games_campaign ORDER BY id DESC)
"""
# `words` has the names on the day, and the subqueries go by the present ones. Every game is read,
# so: strpos is quicker than LIKE, an empty title's case is not folded, and ARRAY keeps PostgreSQL
# to the seats' indexes.
_HAS_WORD = """
strpos(words, %s) > 0 OR title <> '' AND strpos(upper(title), upper(%s)) > 0 OR games_game.id IN (
    SELECT unnest(ARRAY(SELECT id FROM games_game WHERE campaign_id = c.id))
    FROM games_campaign c WHERE strpos(upper(name), upper(%s)) > 0
    UNION ALL SELECT unnest(ARRAY(SELECT game_id FROM games_seat WHERE player_id = p.id))
    FROM rosters_player p WHERE strpos(upper(name), upper(%s)) > 0
    UNION ALL SELECT unnest(ARRAY(SELECT game_id FROM games_seat WHERE roster_id = r.id))
    FROM rosters_roster r WHERE strpos(upper(name || ' ' || faction), upper(%s)) > 0
)
"""
# These find few games and are slow to run, so their ids are read once, to count and to page.
_NARROW = {"q", "player", "opponent", "roster", "faction", "campaign"}


def _results(request: Request) -> dict[str, str]:
    return RESULTS | ARCHIVED if request.visitor.is_referee else RESULTS


def _wanted(request: Request, asked: Asked) -> QuerySet[Game]:
    """Player, roster, faction, win and loss all describe one side of the game."""
    readers: dict[str, Callable[[str], Any]] = {
        "player": asked.id,
        "opponent": asked.id,
        "roster": asked.id,
        "campaign": lambda name: None if asked.get(name) == ALONE else asked.id(name),
        "from": asked.day,
        "to": asked.day,
        "result": lambda name: asked.choice(name, _results(request), "Choose one from the list."),
    }
    given = {n: asked.attempt(readers.get(n, asked.text), n) for n in FILTERS if asked.get(n)}
    result = given.get("result")
    side = {name: value for name, value in given.items() if name in ("player", "roster", "faction")}
    if result in ("win", "loss"):
        if not side:
            asked.errors["result"] = "Won or lost by whom? Choose a player or a faction too."
        side["outcome"] = result
    if asked.errors:
        return Game.objects.none()
    columns = {"campaign": "campaign", "scenario": "scenario"}
    columns |= {"from": "played_on__gte", "to": "played_on__lte"}
    games = Game.objects.filter(
        archived=result in ARCHIVED, **{columns[n]: given[n] for n in columns if n in given}
    )
    if result in ("draw", "red", "blue"):
        games = games.filter(winner=result)
    elif result in (Game.FINISHED, Game.PLAYING, Game.ABANDONED):
        games = games.filter(status=result)
    seats = Seat.objects.filter(**side)
    if opponent := given.get("opponent"):
        games = games.filter(Q(red_player=opponent) | Q(blue_player=opponent))
        seats = seats.exclude(player=opponent)
    if side:
        games = games.filter(pk__in=seats.values("game"))
    for word in str(given.get("q", "")).split()[:MOST_WORDS]:
        values = [word.casefold(), *[word] * (_HAS_WORD.count("%s") - 1)]
        games = games.filter(RawSQL(_HAS_WORD, values, BooleanField()))
    return games


def _read(ids: QuerySet[Game, int]) -> list[int]:
    """As one array, which is quicker to receive than a row for each."""
    sql, values = ids.query.sql_with_params()
    return list(fetch(f"SELECT ARRAY({sql})", *values)[0][0])


def _options(request: Request) -> dict[str, tuple[tuple[str, str], ...]]:
    scenarios, factions, players, campaigns = fetch(_OPTIONS)[0]
    options = {
        "campaign": [(ALONE, "None: stand-alone games"), *campaigns],
        "player": players,
        "result": _results(request).items(),
        "scenario": scenarios,
        "faction": factions,
    }
    return {name: tuple(map(tuple, pairs)) for name, pairs in options.items()}


@open_to(Role.WATCHER)
def games(request: Request) -> HttpResponse:
    asked = Asked(dict(request.GET.lists()))
    given = {name: asked.get(name) for name in FILTERS if asked.get(name)}
    ids = _wanted(request, asked).order_by("-played_on", "-id").values_list("pk", flat=True)
    narrow = any(given[name] != ALONE or name != "campaign" for name in given.keys() & _NARROW)
    found = _read(ids) if narrow and not asked.errors else ids
    page = Paginator(found, PER_PAGE).get_page(asked.get("page"))
    context = {
        "asked": asked,
        "given": given,
        "query": urlencode(given),
        "options": _options(request),
        "page": page,
        "games": listed("id = ANY(%s)", list(page), most=PER_PAGE),
    }
    return render(request, "history/games.html", context, status=422 if asked.errors else 200)


@open_to(Role.WATCHER)
def results(request: Request) -> HttpResponse:
    asked = Asked(dict(request.GET.lists()))
    found = _wanted(request, asked)
    return games(request) if asked.errors else csv_download("results", result_rows(found))
