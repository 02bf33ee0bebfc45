"""A campaign's standings. They are worked out when asked for, so a correction shows at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from games.history.charts import Chart, Series, chart
from games.history.tallies import of_opponent
from games.models import Adjustment, Campaign, Seat
from games.models.games import counts
from rosters.folding import fold

MOST_CHARTED = 8
MOST_RIVALS = 20
_RESULTS = (
    Seat.objects.filter(counts("game__"))
    .order_by("game__played_on", "game")
    .values_list(
        *("game__campaign", "game__played_on", "player", "player__name", "outcome", "glory"),
        of_opponent("id"),
    )
)


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, outcomes: list[str]) -> "Results":
        return cls(outcomes.count("win"), outcomes.count("draw"), outcomes.count("loss"))


@dataclass
class Standing:
    """One player's line in the standings."""

    player_id: int
    name: str
    place: int = 0
    outcomes: list[str] = field(default_factory=list)  # Oldest first.
    glory: int = 0
    adjusted: int = 0
    points_by_day: Counter[date] = field(default_factory=Counter)
    # Outcomes again, by the opponent's id.
    against: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    @property
    def points(self) -> int:
        return self.points_by_day.total()

    @property
    def results(self) -> Results:
        return Results.of(self.outcomes)

    def results_against(self, other: "Standing") -> Results:
        return Results.of(self.against.get(other.player_id, []))

    def running_totals(self, days: Sequence[date]) -> tuple[int, ...]:
        return tuple(accumulate([self.points_by_day.get(day, 0) for day in days], initial=0))


@dataclass
class Ledger:
    """One campaign's standings, and the adjustments that went into them."""

    campaign: Campaign
    players: dict[int, Standing] = field(default_factory=dict)
    adjustments: list[Adjustment] = field(default_factory=list)  # Newest first.
    standings: list[Standing] = field(default_factory=list)

    def standing_of(self, player_id: int, name: str) -> Standing:
        if player_id not in self.players:
            self.players[player_id] = Standing(player_id, name)
        return self.players[player_id]

    def add_adjustments(self) -> None:
        """A player who has left the campaign comes back only for an adjustment that is in force."""
        for adjustment in self.in_force:
            self.standing_of(adjustment.player_id, adjustment.player.name)
        for adjustment in self.adjustments:
            if standing := self.players.get(adjustment.player_id):
                standing.adjusted += adjustment.points
                standing.points_by_day[adjustment.made_on] += adjustment.points

    def rank(self) -> None:
        """Equal points share a place."""
        self.standings = sorted(
            self.players.values(), key=lambda s: (-s.points, -s.results.won, -s.glory, fold(s.name))
        )
        places: dict[int, int] = {}
        for place, standing in enumerate(self.standings, 1):
            standing.place = places.setdefault(standing.points, place)

    @property
    def played(self) -> int:
        return sum(len(standing.outcomes) for standing in self.standings) // 2

    @property
    def days(self) -> list[date]:
        return sorted({day for standing in self.standings for day in standing.points_by_day})

    @property
    def in_force(self) -> set[Adjustment]:
        """The adjustments that have not been taken back, and that take none back."""
        taken_back = {adjustment.reverses_id for adjustment in self.adjustments}
        return {a for a in self.adjustments if not a.reverses_id and a.pk not in taken_back}

    def rivals(self) -> list[Standing]:
        """Who is in the head-to-head table: the leaders among those who have played."""
        return [standing for standing in self.standings if standing.outcomes][:MOST_RIVALS]

    def chart(self) -> Chart | None:
        """The leaders' points after each day on which any changed."""
        if not (days := self.days):
            return None
        leaders = enumerate(self.standings[:MOST_CHARTED])
        series = [Series(s.name, look, s.running_totals(days)) for look, s in leaders]
        return chart(["Start", *(f"{day.day} {day:%b}" for day in days)], series)


def ledgers(campaigns: Sequence[Campaign]) -> list[Ledger]:
    """Three queries, however many campaigns and games there are.

    A player who has a result has a place, whether or not they were entered.
    """
    found = {campaign.pk: Ledger(campaign) for campaign in campaigns}
    entered = Campaign.players.through.objects.filter(campaign__in=found)
    for campaign, player, name in entered.values_list("campaign", "player", "player__name"):
        found[campaign].standing_of(player, name)

    results = _RESULTS.filter(game__campaign__in=found)
    for campaign, day, player, name, outcome, glory, opponent in results:
        standing = found[campaign].standing_of(player, name)
        standing.outcomes.append(outcome)
        standing.against[opponent].append(outcome)
        standing.glory += glory
        standing.points_by_day[day] += found[campaign].campaign.points[outcome]

    adjustments = Adjustment.objects.filter(campaign__in=found).select_related("player")
    for adjustment in adjustments.order_by("-made_on", "-id"):
        found[adjustment.campaign_id].adjustments.append(adjustment)

    for ledger in found.values():
        ledger.add_adjustments()
        ledger.rank()
    return list(found.values())


def ledger_of(campaign: Campaign) -> Ledger:
    return ledgers([campaign])[0]
