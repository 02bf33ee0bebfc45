"""A campaign's standings. They are worked out when asked for, so a correction shows at once."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from games.history.charts import Chart, Series, chart
from games.models import Attendance, Campaign
from rosters.folding import fold
from scoring.engine.words import figure
from scoring.rounds.ranking import TIE_BREAKS, Figure, Record, TieBreak, placings
from scoring.rounds.scales import share_a_scale

MOST_CHARTED = 8
MOST_RIVALS = 20


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, outcomes: list[str]) -> "Results":
        return cls(outcomes.count("win"), outcomes.count("draw"), outcomes.count("loss"))


class Earned(NamedTuple):
    """Campaign points, from a game if there is an opponent."""

    points: int
    day: date
    round: int | None = None
    opponent: int | None = None


class Adjusted(NamedTuple):
    """An `Adjustment`, with its player's name."""

    pk: int
    player_id: int
    name: str
    points: int
    reason: str
    made_on: date
    reverses_id: int | None


class ListedRound(NamedTuple):
    pk: int
    number: int
    day: date | None  # None for a draft.


class Line(NamedTuple):
    """A `Standing` as plain values, so that its row is `remembered`: 3 ms less for 64 rows."""

    player_id: int
    name: str
    place: int
    has_left: bool
    rosters: tuple[tuple[int, str], ...]
    last_five: tuple[str, ...]
    results: Results
    glory: int
    points: int
    adjusted: int
    byes: int
    tie_breaks: tuple[str, ...]


@dataclass
class Standing:
    """One player's line in the standings."""

    player_id: int
    name: str
    place: int = 0
    outcomes: list[str] = field(default_factory=list)  # Oldest first.
    glory: int = 0
    margin: Decimal = Decimal(0)
    adjusted: int = 0
    byes: int = 0
    attendance: str = ""  # One of `Attendance`'s states.
    brings: int | None = None  # The roster that they last had for a round.
    rosters: dict[int, str] = field(default_factory=dict)  # The names of those entered, by id.
    earned: list[Earned] = field(default_factory=list)
    figures: tuple[Figure, ...] = ()  # One for each of the ledger's tie-breaks.
    # Outcomes again, by the opponent's id.
    against: dict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    @cached_property
    def points(self) -> int:
        return sum([each.points for each in self.earned])

    @property
    def results(self) -> Results:
        return Results.of(self.outcomes)

    @property
    def tie_breaks(self) -> list[str]:
        """`figures`, to be shown."""
        return [f"{n:.2f}" if isinstance(n, float) else figure(Decimal(n)) for n in self.figures]

    def meetings(self, rivals: list["Standing"]) -> tuple[tuple[int, Results | None], ...]:
        """Each rival's id, and the results against them if there are any."""
        met = {opponent: Results.of(outcomes) for opponent, outcomes in self.against.items()}
        return tuple([(rival.player_id, met.get(rival.player_id)) for rival in rivals])

    def line(self) -> Line:
        return Line(
            player_id=self.player_id,
            name=self.name,
            place=self.place,
            has_left=self.attendance == Attendance.LEFT,
            rosters=tuple(self.rosters.items()),
            last_five=tuple(self.outcomes[-5:]),
            results=self.results,
            glory=self.glory,
            points=self.points,
            adjusted=self.adjusted,
            byes=self.byes,
            tie_breaks=tuple(self.tie_breaks),
        )

    def record(self) -> Record:
        games = [(each.opponent, each.points) for each in self.earned if each.opponent]
        return Record(self.points, games, self.byes, self.margin, self.glory)

    def by_game(self) -> list[tuple[int, int]]:
        """Each lot of points, after how many games they had played by then."""
        earned = sorted(self.earned, key=lambda each: (each.day, not each.opponent))
        played = accumulate(1 if each.opponent else 0 for each in earned)
        return [(games, each.points) for games, each in zip(played, earned, strict=True)]


@dataclass
class Ledger:
    """One campaign's standings, and what went into them. `games.campaigns.ledgers` fills it."""

    campaign: Campaign
    players: dict[int, Standing] = field(default_factory=dict)
    adjustments: list[Adjusted] = field(default_factory=list)  # Newest first.
    rounds: list[ListedRound] = field(default_factory=list)  # Those that have started, in order.
    draft: ListedRound | None = None
    scales: set[tuple[str, str]] = field(default_factory=set)  # Its games' systems and scales.
    standings: list[Standing] = field(default_factory=list)

    def standing_of(self, player_id: int, name: str) -> Standing:
        if player_id not in self.players:
            self.players[player_id] = Standing(player_id, name)
        return self.players[player_id]

    def add_adjustments(self) -> None:
        """A player who has left the campaign comes back only for an adjustment that is in force."""
        for adjustment in self.in_force:
            self.standing_of(adjustment.player_id, adjustment.name)
        for adjustment in self.adjustments:
            if standing := self.players.get(adjustment.player_id):
                standing.adjusted += adjustment.points
                standing.earned.append(Earned(adjustment.points, adjustment.made_on))

    def rank(self) -> None:
        records = {player: standing.record() for player, standing in self.players.items()}
        for player, placing in placings(records, self.tie_breaks).items():
            self.players[player].place, self.players[player].figures = placing
        self.standings = sorted(
            self.players.values(), key=lambda s: (s.place, -s.results.won, -s.glory, fold(s.name))
        )

    @property
    def has_margins(self) -> bool:
        return share_a_scale(self.scales)

    @property
    def tie_breaks(self) -> dict[str, TieBreak]:
        """Those in force, in order."""
        chosen = self.campaign.tie_breaks
        return {key: TIE_BREAKS[key] for key in chosen if key != "margin" or self.has_margins}

    @property
    def system(self) -> str:
        """Empty if its games are of both systems, or it is too early to say."""
        if self.campaign.trench_crusade:
            return "warband"
        systems = {system for system, _ in self.scales}
        return systems.pop() if len(systems) == 1 else ""

    @property
    def played(self) -> int:
        return sum(len(standing.outcomes) for standing in self.standings) // 2

    @cached_property
    def days(self) -> list[date]:
        return sorted({each.day for standing in self.standings for each in standing.earned})

    @property
    def in_force(self) -> set[Adjusted]:
        """The adjustments that have not been taken back, and that take none back."""
        taken_back = {adjustment.reverses_id for adjustment in self.adjustments}
        return {a for a in self.adjustments if not a.reverses_id and a.pk not in taken_back}

    def rivals(self) -> list[Standing]:
        """Who is in the head-to-head table: the leaders among those who have played."""
        return [standing for standing in self.standings if standing.outcomes][:MOST_RIVALS]

    def _by_round(self, standing: Standing) -> list[tuple[int, int]]:
        """Points that belong to no round go with the last one that had started by their day."""
        return [
            (e.round or sum(1 for r in self.rounds if r.day and r.day <= e.day), e.points)
            for e in standing.earned
        ]

    def chart(self) -> Chart | None:
        """The leaders' points after each round, or else after each of their games."""
        if not self.days:
            return None
        leaders = self.standings[:MOST_CHARTED]
        steps = len(self.rounds) or max(1, *(len(standing.outcomes) for standing in leaders))
        series = []
        for look, standing in enumerate(leaders):
            gained = [0] * (steps + 1)
            for step, points in self._by_round(standing) if self.rounds else standing.by_game():
                gained[max(step, 1)] += points
            series.append(Series(standing.name, look, tuple(accumulate(gained))))
        name = "Round" if self.rounds else "Game"
        return chart(["Start", *(f"{name} {step + 1}" for step in range(steps))], series)
