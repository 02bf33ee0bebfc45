"""The sample club's campaigns with post-battle steps: one fought to its end, and one under way."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from games.demo import lists
from games.log.bulk import store_many
from games.log.summary import moment
from games.models import Campaign, Game, StepsSummary, Warband, WarbandEntry
from games.play.starting import Lineup, setup_of
from games.warbands import summaries
from games.warbands.fielding import Fielding
from games.warbands.situations import recruit_of
from games.warbands.switch import switch
from games.warbands.writing import entry_row, receipts
from rosters.models import Player, Roster, Unit
from scoring import autoplay
from scoring.campaigns import FINALE, TRENCH_CRUSADE_POINTS, force_limits, is_finale, scenario_row
from scoring.engine import game as rules
from scoring.engine.forces import SIDES
from scoring.engine.ruling import start
from scoring.engine.taps import Refused
from scoring.scenarios import BUILT_IN
from scoring.warbands.autoplay import take_steps
from scoring.warbands.battles import battle_of
from scoring.warbands.facts import Battle, Situation
from scoring.warbands.log import Entry, Log

PACE, WARBANDS = 150, 4
_SCENARIOS = {scenario.key: scenario for scenario in BUILT_IN if scenario.system == "warband"}


@dataclass
class _Entrant:
    warband: Warband
    kinds: tuple[str, str]  # Of its Elites and its Troops, as `lists.WARBANDS` has them.
    names: Iterator[str]
    units: list[Unit] = field(default_factory=list)
    log: Log = field(default_factory=Log)

    @property
    def serving(self) -> list[Unit]:
        return [unit for unit in self.units if not unit.removed]

    def situation(self, played: int, battle: Battle | None = None) -> Situation:
        recruits, revision = tuple(map(recruit_of, self.serving)), self.warband.roster.revision
        return Situation(recruits, revision, played=played, next_battle=battle)

    def lineup(self, game: int) -> Lineup:
        """The newest Troops stay behind, until the force is within its limits."""
        roster, (ducats, models) = self.warband.roster, force_limits(game)
        lineup = Lineup(roster, self.serving, []).in_campaign(Fielding(roster, self.log.sheet, []))
        lineup.taking.sort(key=lambda unit: "elite" not in unit.tags)
        while len(lineup.taking) > models or sum(unit.cost for unit in lineup.taking) > ducats:
            lineup.left_out.append(lineup.taking.pop())
        return lineup

    def enlist(self, recruits: list[Unit]) -> None:
        for position, unit in enumerate(recruits, len(self.units)):
            unit.roster, unit.position = self.warband.roster, position
            unit.profile = unit.name.rstrip(" 0123456789")
            unit.name = f"{unit.profile} {next(self.names)}"
            unit.kit = list(lists.ELITE_KIT if "elite" in unit.tags else lists.TROOP_KIT)
        self.units += Unit.objects.bulk_create(recruits)

    def shop(self, played: int, random: Random) -> None:
        """What a player does in a list builder: strike off the dead, recruit, and buy kit."""
        sheet, recruits = self.log.sheet, []
        purse = sheet.now.allowance if sheet.now.reinforced else sheet.ducats
        for unit in self.serving:
            unit.removed = sheet.fighters[unit.pk].dead
        elites, troops = (kinds.split("/") for kinds in self.kinds)
        if len(sheet.elites) < 3 and purse >= 90:
            recruits.append(lists.unit(random.choice(elites[1:]), 90, "elite"))
        room = force_limits(played + 1)[1] - len(self.serving) - len(recruits)
        purse -= 90 * len(recruits)
        for _ in range(min(room, purse // 55)):
            recruits.append(lists.unit(random.choice(troops), 45))
            purse -= 45
        self.enlist(recruits)
        for unit in random.sample(self.serving, min(purse // 30 + 1, len(self.serving))):
            item, price = random.choice(lists.PURCHASES)
            if price <= purse and item not in unit.kit:
                unit.kit, unit.cost, purse = [*unit.kit, item], unit.cost + price, purse - price
        ranking = [unit for unit in self.serving if "elite" in unit.tags] or self.serving
        if not any("leader" in unit.tags for unit in self.serving):
            ranking[0].tags = [*ranking[0].tags, "leader"]
        self.warband.roster.revision += 1


class Season:
    """Four warbands who meet in turn, once a week."""

    def __init__(self, name: str, players: list[Player], random: Random) -> None:
        win, draw, loss = TRENCH_CRUSADE_POINTS
        self.random = random
        self.campaign = Campaign.objects.create(
            name=name, win=win, draw=draw, loss=loss, trench_crusade=True
        )
        switch(self.campaign, on=True)
        epithets = random.sample(lists.VETERANS, WARBANDS)
        self.entrants = list(map(self._enter, players, epithets, lists.WARBANDS))
        self.campaign.players.set(players)
        self.campaign.rosters.set(entrant.warband.roster for entrant in self.entrants)

    def _enter(self, player: Player, epithet: str, kind: tuple[str, str, str, str]) -> _Entrant:
        faction, body, elites, troops = kind
        roster = Roster.objects.create(
            player=player, name=f"The {epithet} {body}", faction=faction, system="warband"
        )
        names = cycle(self.random.sample(lists.FIGHTERS, len(lists.FIGHTERS)))
        entrant = _Entrant(self.campaign.warbands.create(roster=roster), (elites, troops), names)
        entrant.enlist(list(lists.warband(elites, troops, self.random)))
        return entrant

    def _fight(self, pair: tuple[_Entrant, _Entrant], number: int, at: float) -> rules.Game:
        row = scenario_row(number - 1)
        keys = [FINALE] * is_finale(number - 1) + self.random.sample(row, len(row))
        red, blue = (entrant.lineup(number) for entrant in pair)
        for scenario in filter(None, map(_SCENARIOS.get, [*keys, *_SCENARIOS])):
            # A scenario may need more Elites than a battered warband has.
            with suppress(Refused):
                setup = setup_of(scenario=scenario, red=red, blue=blue, campaign=self.campaign)
                return autoplay.play_out(rules.replay([start(setup, at)]), self.random, pace=PACE)
        raise AssertionError("No scenario suits the two warbands.")

    def _take_steps(
        self, entrant: _Entrant, situation: Situation, at: float, most: int | None
    ) -> None:
        steps = take_steps(entrant.log, situation, self.random, at)
        for log in islice(steps, most):
            entrant.log = log
            for captor, receipt in receipts(log, log.entries[-1]):
                other = next(e for e in self.entrants if e.warband.roster_id == captor)
                other.log = other.log.plus(Entry(other.log.version + 1, "referee", (receipt,), at))

    def play(
        self,
        evenings: list[float],
        filed: Callable[..., tuple[Game, rules.Game]],
        last_taps: tuple[int | None, ...] = (None,) * WARBANDS,
    ) -> None:
        """`last_taps` is how far each warband gets with the steps of the last evening."""
        entrants = list(self.entrants)
        for number, at in enumerate(evenings, 1):
            entrants.insert(1, entrants.pop())
            pairs = (entrants[0], entrants[3]), (entrants[1], entrants[2])
            games = [
                filed(self._fight(pair, number, at), campaign=self.campaign, table_number=table)
                for table, pair in enumerate(pairs, 1)
            ]
            store_many(games)
            taps = iter(last_taps if number == len(evenings) else (None,) * WARBANDS)
            for pair, (row, game) in zip(pairs, games, strict=True):
                for side, entrant in zip(SIDES, pair, strict=True):
                    battle = battle_of(
                        game.state, side, key=row.pk, game=row.pk, version=row.version
                    )
                    situation = entrant.situation(number, replace(battle, number=number))
                    ended, most = game.entries[-1].at, next(taps)
                    self._take_steps(entrant, situation, ended, most)
                    if most is None:
                        entrant.shop(number, self.random)
                        self._take_steps(entrant, entrant.situation(number), ended + 3600, None)
        for entrant in self.entrants:
            _store(entrant)


def _store(entrant: _Entrant) -> None:
    warband, log = entrant.warband, entrant.log
    warband.version, warband.updated = log.version, moment(log.entries[-1].at)
    warband.save()
    warband.roster.save()
    Unit.objects.bulk_create(
        entrant.units,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["removed", "kit", "cost", "tags"],
    )
    WarbandEntry.objects.bulk_create(entry_row(warband, log, entry) for entry in log.entries)
    StepsSummary.objects.bulk_create(summaries.rows(warband, summaries.summaries(log.sheet)))
