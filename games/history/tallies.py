"""Wins, draws and losses in the games that count, broken down by topic."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from heapq import nlargest
from typing import Any, NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Case, Count, F, IntegerField, Max, Q, Sum, TextField, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from games.history.game_lists import RECENT
from games.history.scenario_titles import present_titles
from games.models import Game, Seat
from games.models.games import counts
from rosters.folding import fold


@dataclass
class Tally:
    key: str | int = ""  # What its link leads to.
    label: str = ""
    outcomes: Counter[str] = field(default_factory=Counter)  # By win, draw and loss.
    glory: int = 0
    feats: Counter[str] = field(default_factory=Counter)

    @property
    def played(self) -> int:
        return sum(self.outcomes.values())


class Tallies(dict[str | int, Tally]):
    """One topic's tallies, by key."""

    def add(self, key: str | int, label: str, outcome: str, times: int = 1) -> Tally:
        if key not in self:
            self[key] = Tally(key, label)
        self[key].outcomes[outcome] += times
        return self[key]

    def most_played_first(self) -> list[Tally]:
        return sorted(self.values(), key=lambda tally: (-tally.played, fold(tally.label)))


class Record(NamedTuple):
    """A player's or a roster's."""

    total: Tally
    scenarios: list[Tally]
    opponents: list[Tally]
    rosters: list[Tally]
    latest: list[int]  # Games' ids.


class ScenarioFigures(NamedTuple):
    red: Tally
    findings: dict[str, list[Tally]]  # By topic, such as "March speed".
    factions: list[Tally]


def of_opponent(column: str) -> Case:
    """For a query on seats: a column of the player on the other side."""
    return Case(
        When(side="red", then=F(f"game__blue_player__{column}")),
        default=F(f"game__red_player__{column}"),
    )


_RESULTS = Seat.objects.filter(counts("game__")).values_list(
    *("game", "game__played_on", "outcome", "glory", Cast("feats", TextField())),
    *("game__scenario", "game__scenario_title", "roster", "roster__name"),
    *(of_opponent("id"), of_opponent("name")),
)


def _by_topic(keys: Iterable[Any], labels: Iterable[str], outcomes: Iterable[str]) -> list[Tally]:
    topic = Tallies()
    for (key, label, outcome), times in Counter(zip(keys, labels, outcomes, strict=True)).items():
        if key:
            topic.add(key, label, outcome, times)
    return topic.most_played_first()


def record_of(**whose: int) -> Record:
    """Give a `player` or a `roster`, by id."""
    if not (rows := _RESULTS.filter(**whose)):
        return Record(Tally(), [], [], [], [])
    games, days, outcomes, glory, feats, *topics = zip(*rows, strict=True)
    scenarios, stored_titles, rosters, roster_names, opponents, opponent_names = topics
    titles = present_titles(zip(scenarios, stored_titles, strict=True))
    total = Tally(outcomes=Counter(outcomes), glory=sum(glory))
    # As one document, 500 rows are decoded in 0.2 ms and not 0.9.
    for of_one_game in json.loads(f"[{','.join(feats)}]"):
        for kind, count in of_one_game.items():
            total.feats[kind] += count
    return Record(
        total,
        _by_topic(scenarios, map(titles.__getitem__, scenarios), outcomes),
        _by_topic(opponents, opponent_names, outcomes),
        _by_topic(rosters, roster_names, outcomes),
        [game for _, game in nlargest(RECENT, zip(days, games, strict=True))],
    )


def scenario_figures(key: str) -> ScenarioFigures:
    """The only feat in these tallies is `lost`, for stragglers."""
    games = Game.objects.counting().filter(scenario=key)
    now = games.aggregate(ids=ArrayAgg("id", default=[]), updated=Max("updated"))
    return _scenario_figures(key, frozenset(now["ids"]), now["updated"])


@lru_cache(maxsize=64)
def _scenario_figures(key: str, ids: frozenset[int], updated: datetime | None) -> ScenarioFigures:
    """Kept until one of these games changes. With 5,000 games in the club, that halves the page."""
    seats = Seat.objects.filter(counts("game__"), game__scenario=key)
    red, factions = Tally(), Tallies()
    for side, faction, outcome, times in seats.values_list("side", "faction", "outcome").annotate(
        times=Count("*")
    ):
        if side == "red":
            red.outcomes[outcome] += times
        if faction:
            factions.add(faction, faction, outcome, times)

    topics: dict[str, Tallies] = defaultdict(Tallies)
    stragglers = Sum(Cast(KT("feats__lost"), IntegerField()), default=0)
    alike = seats.values_list("findings", "outcome").annotate(times=Count("*"), lost=stragglers)
    for findings, outcome, times, lost in alike:
        for topic, choice in findings.items():
            topics[topic].add(choice, choice, outcome, times).feats["lost"] += lost
    by_topic = {topic: _in_order(topics[topic].values()) for topic in sorted(topics, key=fold)}
    return ScenarioFigures(red, by_topic, factions.most_played_first())


def _in_order(tallies: Iterable[Tally]) -> list[Tally]:
    """Numbers run 2, 3 ... 11, and words by the alphabet."""
    return sorted(
        tallies, key=lambda t: (int(t.label) if t.label.isdecimal() else 0, fold(t.label))
    )


def scenarios_played() -> list[Tally]:
    """Each scenario's results, as Red had them."""
    rows = (
        Game.objects.counting()
        .values_list("scenario")
        .annotate(
            stored_title=Max("scenario_title"),
            win=Count("id", filter=Q(winner="red")),
            draw=Count("id", filter=Q(winner="draw")),
            loss=Count("id", filter=Q(winner="blue")),
        )
    )
    titles = present_titles(row[:2] for row in rows)
    return Tallies(
        (key, Tally(key, titles[key], Counter(win=win, draw=draw, loss=loss)))
        for key, _, win, draw, loss in rows
    ).most_played_first()
