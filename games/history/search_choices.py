"""The club's players, campaigns, factions and scenarios, for the filters of a search."""

import json
from collections.abc import Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from django.db import connection

from games.history.scenario_titles import present_titles
from rosters.folding import fold

# For a DISTINCT, PostgreSQL reads every game and seat. This steps along their indexes from one
# value to the next, which the ORM cannot do. With 5,000 games that saves 3 ms a page.
_CHOICES = """
WITH RECURSIVE scenarios (key, title) AS (
    SELECT ''::varchar, ''::varchar
    UNION ALL SELECT next.* FROM scenarios, LATERAL (
        SELECT scenario, scenario_title FROM games_game WHERE scenario > key
        ORDER BY scenario, id DESC LIMIT 1) next
), factions (name) AS (
    SELECT ''::varchar
    UNION ALL SELECT next.* FROM factions, LATERAL (
        SELECT faction FROM games_seat WHERE faction > name ORDER BY faction LIMIT 1) next
)
SELECT (SELECT json_agg(ARRAY[key, title])::text FROM scenarios WHERE key > ''),
    (SELECT json_agg(ARRAY[name, name])::text FROM factions WHERE name > ''),
    (SELECT json_agg(ARRAY[id::text, name])::text FROM rosters_player),
    (SELECT json_agg(ARRAY[id::text, name] ORDER BY id DESC)::text FROM games_campaign)
"""
Pairs = tuple[tuple[str, str], ...]


class Names(NamedTuple):
    choices: Pairs  # Keys, each with its present name.
    folded: Pairs

    @classmethod
    def of(cls, pairs: Iterable[Sequence[str]], *, by_name: bool = True) -> "Names":
        named = [(key, name, fold(name)) for key, name in pairs]
        if by_name:
            named.sort(key=itemgetter(2))
        return cls(tuple(map(itemgetter(0, 1), named)), tuple(map(itemgetter(0, 2), named)))


def club_choices() -> dict[str, Names]:
    """Campaigns are newest first, and the rest by name."""
    with connection.cursor() as cursor:
        cursor.execute(_CHOICES)
        lists = [json.loads(column or "[]") for column in cursor.fetchone()]
    scenarios, factions, players, campaigns = lists
    return {
        "scenario": Names.of(present_titles(scenarios).items()),
        "faction": Names.of(factions),
        "player": Names.of(players),
        "campaign": Names.of(campaigns, by_name=False),
    }
