"""Building the sample club: worked games, campaigns, and a game of each scenario in progress."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import count, islice
from random import Random

from django.db import connection, transaction
from django.utils.timezone import localtime
from msgspec.structs import replace

from games.demo import lists
from games.demo.warbands import WARBANDS, Season
from games.demo.worked import WORKED, played
from games.log.bulk import store_many
from games.log.summary import moment, summary
from games.models import Adjustment, Campaign, Game
from games.play.starting import force_of
from rosters.models import Player, Roster, Unit
from scoring import autoplay
from scoring.campaigns import HOUSE_POINTS, LENGTH, TRENCH_CRUSADE_POINTS
from scoring.engine import game as rules
from scoring.engine.forces import System
from scoring.engine.ruling import start
from scoring.engine.scenario import Scenario
from scoring.engine.settings import adapted
from scoring.engine.state import Setup
from scoring.scenarios import BUILT_IN, built_in

PACE = 150  # Seconds between taps.
CAMPAIGN_PLAYERS, ROUNDS = 8, 6
CAMPAIGN_GAMES = CAMPAIGN_PLAYERS // 2 * ROUNDS
WEEKS_UNDER_WAY = 4
GAMES_WITH_STEPS = WARBANDS // 2 * (LENGTH + WEEKS_UNDER_WAY)
_CAMPAIGNS: dict[System, str] = {"warband": "The Autumn Salient", "army": "The Badlands Run"}
Stored = tuple[Game, rules.Game]


@dataclass
class List:
    roster: Roster
    units: list[Unit]


def enlist(player: Player, name: str, faction: str, system: str, units: list[Unit]) -> List:
    roster = Roster.objects.create(player=player, name=name, faction=faction, system=system)
    for position, unit in enumerate(units):
        unit.roster, unit.position = roster, position
    return List(roster, Unit.objects.bulk_create(units))


def worked_rosters(red: Player, blue: Player) -> dict[str, List]:
    return {
        key: enlist(red if key.startswith("red") else blue, name, faction, key.split()[1], units)
        for key, (name, faction, units) in lists.worked_lists().items()
    }


def opened(
    scenario: Scenario, red: List, blue: List, at: float, in_campaign: bool = False
) -> rules.Game:
    setup = Setup(
        scenario,
        force_of("red", scenario.system, red.roster, red.units),
        force_of("blue", scenario.system, blue.roster, blue.units),
        in_campaign=in_campaign,
    )
    return rules.replay([start(setup, at)])


class _Club:
    def __init__(self) -> None:
        self.random, self.origins = Random(1914), count()
        self.players = [Player.objects.get_or_add(name) for name in lists.PLAYERS]
        self.lists: dict[System, list[List]] = {"army": [], "warband": []}
        for n, (player, epithet) in enumerate(zip(self.players, lists.EPITHETS, strict=True)):
            faction, body, characters, regiments, machine = lists.ARMIES[n % len(lists.ARMIES)]
            units = list(lists.army(characters, regiments, machine, self.random))
            self.lists["army"].append(
                enlist(player, f"The {epithet} {body}", faction, "army", units)
            )
            faction, body, elites, troops = lists.WARBANDS[n % len(lists.WARBANDS)]
            units, name = (
                list(lists.warband(elites, troops, self.random)),
                f"The {lists.EPITHETS[-n]} {body}",
            )
            self.lists["warband"].append(enlist(player, name, faction, "warband", units))

    def _evening(self, days_ago: int) -> float:
        day: datetime = localtime() - timedelta(days=days_ago)
        return day.replace(
            hour=18, minute=self.random.randrange(40), second=0, microsecond=0
        ).timestamp()

    def _row(self, game: rules.Game, **filed: object) -> Stored:
        played_on = localtime(moment(game.entries[0].at)).date()
        return Game(
            origin=f"sample-{next(self.origins)}", played_on=played_on, **filed, **summary(game)
        ), game

    def worked(self) -> Iterator[Stored]:
        rosters = worked_rosters(*self.players[:2])
        for place, (title, worked) in enumerate(WORKED.items()):
            scenario = adapted(built_in(worked.scenario, worked.system), worked.settings)
            red, blue = (rosters[f"{side} {worked.system}"] for side in ("red", "blue"))
            game = opened(scenario, red, blue, self._evening(1 + place // 2))
            yield self._row(played(game, worked.taps, PACE), title=title)

    def _campaign(self, system: System, season: int) -> Iterator[Stored]:
        """Six weekly rounds in which nobody meets twice."""
        win, draw, loss = TRENCH_CRUSADE_POINTS if system == "warband" else HOUSE_POINTS
        campaign = Campaign.objects.create(
            name=_CAMPAIGNS[system] + (f", season {season + 1}" if season else ""),
            win=win,
            draw=draw,
            loss=loss,
            trench_crusade=system == "warband",
        )
        entrants = self.random.sample(self.lists[system], CAMPAIGN_PLAYERS)
        campaign.rosters.set(entry.roster for entry in entrants)
        campaign.players.set(entry.roster.player for entry in entrants)
        Adjustment.objects.create(
            campaign=campaign,
            player=entrants[0].roster.player,
            points=1,
            reason="A fully painted force",
            made_on=localtime().date() - timedelta(weeks=3 + season * ROUNDS),
        )
        scenarios = [scenario for scenario in BUILT_IN if scenario.system == system]
        for round_ in range(ROUNDS):
            entrants.insert(1, entrants.pop())
            for table in range(CAMPAIGN_PLAYERS // 2):
                at = self._evening(7 * (ROUNDS * (season + 1) - round_))
                game = opened(
                    self.random.choice(scenarios), entrants[table], entrants[-1 - table], at, True
                )
                game = autoplay.play_out(game, self.random, pace=PACE)
                yield self._row(game, campaign=campaign, table_number=table + 1)

    def campaigns(self) -> Iterator[Stored]:
        for season in count():
            for system in reversed(_CAMPAIGNS):
                yield from self._campaign(system, season)

    def campaigns_with_steps(self) -> None:
        random = Random(1918)
        weeks = [self._evening(7 * n + 2) for n in reversed(range(LENGTH + WEEKS_UNDER_WAY))]
        Season("The Winter Salient", self.players[12:16], random).play(weeks[:LENGTH], self._row)
        spring = Season("The Spring Offensive", self.players[16:20], random)
        spring.play(weeks[LENGTH:], self._row, last_taps=(None, 4, 0, 0))

    def in_progress(self) -> Iterator[Stored]:
        for n, scenario in enumerate({s.key: s for s in reversed(BUILT_IN)}.values()):
            red, blue = (
                self.lists[scenario.system][(2 * n + k) % len(self.players)] for k in (0, 1)
            )
            whole = autoplay.play_out(opened(scenario, red, blue, 0), self.random, pace=PACE)
            entries = whole.entries[: whole.version * 2 // 3]
            began = int(time.time()) - entries[-1].at - 40 * n
            game = rules.replay(replace(entry, at=entry.at + began) for entry in entries)
            yield self._row(game, table_number=n + 1)


@transaction.atomic
def build(games: int | None = None) -> None:
    """Fill an empty club. With `games`, older campaigns make it up to that many."""
    club = _Club()
    recent = [*club.worked(), *club.in_progress()]
    older = max(games - len(recent), 0) if games else CAMPAIGN_GAMES + GAMES_WITH_STEPS
    with_steps = older >= GAMES_WITH_STEPS
    past = islice(club.campaigns(), older - GAMES_WITH_STEPS * with_steps)
    while batch := list(islice(past, 200)):
        store_many(batch)
    if with_steps:
        club.campaigns_with_steps()
    store_many(recent)
    connection.cursor().execute("ANALYZE")
