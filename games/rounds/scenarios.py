"""Which scenario each table plays."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import cached_property
from random import Random

from games.house.values import club_values, playable, with_club_values
from games.models import Pairing, Round
from games.play.starting import Lineup, setup_of
from games.warbands.standings import games_played
from games.warbands.switch import length_of
from rosters.models import Roster
from scoring.campaigns import FINALE, is_finale, scenario_row
from scoring.engine.scenario import Scenario
from scoring.engine.taps import Refused, refuse

UNNAMED = "A game on paper"


class Scenarios:
    """The scenarios that can be played, with the club's own values."""

    def __init__(self) -> None:
        self.declared = {(scenario.key, str(scenario.system)): scenario for scenario in playable()}
        self._ready: dict[tuple[str, str], Scenario] = {}

    @cached_property
    def _club(self) -> dict[str, str]:
        return club_values()

    def titles(self, *systems: str) -> dict[str, str]:
        """By key, those for any of these systems."""
        found = {key: s.title for (key, system), s in self.declared.items() if system in systems}
        return dict(sorted(found.items(), key=lambda item: item[1]))

    def ready(self, key: str, system: str) -> Scenario:
        """Raises `Refused`."""
        if (key, system) not in self.declared:
            refuse("That scenario cannot be played with these forces.")
        if (key, system) not in self._ready:
            self._ready[key, system] = with_club_values(self.declared[key, system], self._club)
        return self._ready[key, system]


def lineups(pairings: list[Pairing]) -> dict[int | None, Lineup]:
    """Each of their rosters whole, by its id."""
    ids = [pk for pairing in pairings for pk in (pairing.red_roster_id, pairing.blue_roster_id)]
    rosters = Roster.objects.filter(pk__in=filter(None, ids)).select_related("player")
    return {
        roster.pk: Lineup(roster, [unit for unit in roster.units.all() if not unit.removed], [])
        for roster in rosters.prefetch_related("units")
    }


class Chooser:
    """Gives some of a draft's pairs a scenario each. One that can play none goes on paper."""

    def __init__(self, round: Round, pairings: list[Pairing], random: Random) -> None:
        self.round, self.random = round, random
        self.scenarios, self.lineups = Scenarios(), lineups(pairings)

    @cached_property
    def played(self) -> Mapping[int, int]:
        return games_played(self.round.campaign, [each.roster.pk for each in self.lineups.values()])

    @cached_property
    def length(self) -> int:
        return length_of(self.round.campaign)

    def choose(self, pairing: Pairing, key: str = "") -> None:
        """With a `key`, that scenario is tried first."""
        key = key or self.round.scenario
        pairing.scenario, pairing.scenario_title = "", UNNAMED
        pairing.on_paper, pairing.note = True, ""
        if key == Pairing.ON_PAPER:
            return
        red, blue = map(self.lineups.get, (pairing.red_roster_id, pairing.blue_roster_id))
        if not red or not blue:
            pairing.note = f"On paper, since {pairing.blue if red else pairing.red} has no roster."
            return
        reason = ""
        for candidate, note in self._candidates(key, red.roster, blue.roster):
            try:
                scenario = self.scenarios.ready(candidate, red.roster.system)
                setup_of(scenario=scenario, red=red, blue=blue)
            except Refused as refusal:
                reason = reason or refusal.message
                continue
            pairing.scenario, pairing.scenario_title = scenario.key, scenario.title
            pairing.on_paper = False
            pairing.note = f"In place of the first choice. {reason}" if reason else note
            return
        pairing.note = f"On paper. {reason}"

    def _candidates(self, key: str, red: Roster, blue: Roster) -> Iterator[tuple[str, str]]:
        """Keys, best first, each with a note for the referee."""
        if key:
            yield key, ""
        if self.round.campaign.trench_crusade and red.system == blue.system == "warband":
            yield from self._rolled(red, blue)
        yield from ((key, "") for key, system in self._least_played if system == red.system)

    def _rolled(self, red: Roster, blue: Roster) -> Iterator[tuple[str, str]]:
        played = self.played.get(red.pk, 0), self.played.get(blue.pk, 0)
        if is_finale(*played, length=self.length):
            yield FINALE, "The campaign's last game."
        row, die = scenario_row(*played), self.random.randint(1, 6)
        if die <= len(row):
            yield row[die - 1], f"Rolled {die}."
        fewer = (red if played[0] < played[1] else blue).player.name
        who = "the players" if played[0] == played[1] else fewer
        titles = self.scenarios.titles("warband")
        options = ", ".join(titles[key] for key in row if key in titles)
        note = f"Rolled {die}, so {who} may choose: {options}."
        yield from ((key, note) for key in self.random.sample(row, len(row)) if key in titles)

    @cached_property
    def _least_played(self) -> list[tuple[str, str]]:
        """One order for the whole round, so that its tables play the same scenario if they can."""
        earlier = Pairing.objects.filter(
            round__campaign=self.round.campaign, round__number__lt=self.round.number
        )
        uses = Counter(earlier.values_list("scenario", flat=True))
        lots = Random(self.round.pk)
        return sorted(self.scenarios.declared, key=lambda each: (uses[each[0]], lots.random()))
