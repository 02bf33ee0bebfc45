"""Wins, draws and losses in the games that count, broken down by topic."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from django.contrib.postgres.aggregates import ArrayAgg
from django.db.models import Case, Count, F, IntegerField, Max, Q, Sum, When
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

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


_RESULTS = Seat.objects.filter(counts("game__")).values(
    *("outcome", "glory", "feats", "roster", "roster__name"),
    *("game__scenario", "game__scenario_title"),
    opponent=of_opponent("id"),
    opponent_name=of_opponent("name"),
)


def record_of(**whose: int) -> Record:
    """Give a `player` or a `roster`, by id."""
    rows = _RESULTS.filter(**whose)
    titles = present_titles((row["game__scenario"], row["game__scenario_title"]) for row in rows)
    total, scenarios, opponents, rosters = Tally(), Tallies(), Tallies(), Tallies()
    for row in rows:
        outcome, scenario = row["outcome"], row["game__scenario"]
        total.outcomes[outcome] += 1
        total.glory += row["glory"]
        for kind, count in row["feats"].items():
            total.feats[kind] += count
        scenarios.add(scenario, titles[scenario], outcome)
        opponents.add(row["opponent"], row["opponent_name"], outcome)
        if row["roster"]:
            rosters.add(row["roster"], row["roster__name"], outcome)
    return Record(total, *(topic.most_played_first() for topic in (scenarios, opponents, rosters)))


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
