"""What a warband's progress means for its next game."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass

from games.log.reading import UnreadableLog
from games.models import Campaign
from games.warbands import queries
from games.warbands.battles import Outing, fought_in, outings
from games.warbands.reading import read
from games.warbands.situations import owed
from games.warbands.switch import steps_on
from rosters.models import Roster, Unit
from scoring.campaigns import force_limits
from scoring.engine.words import counted
from scoring.warbands import tables
from scoring.warbands.ruling import step_after
from scoring.warbands.sheet import Fighter, Sheet


@dataclass(frozen=True)
class Fielding:
    """With the steps off its sheet is empty, and only the count of games matters."""

    roster: Roster
    sheet: Sheet
    own: Sequence[Outing]
    has_steps: bool = False
    others_played: int = 0  # The most games of any warband's in the campaign.

    @property
    def played(self) -> int:
        games = sum(outing.counts or outing.is_playing for outing in self.own)
        return games + self.sheet.head_start

    @property
    def limits(self) -> tuple[int, int]:
        return force_limits(self.played + 1)

    def _fighter(self, unit: Unit) -> Fighter:
        return self.sheet.fighters.get(unit.pk) or Fighter(0, "", elite="elite" in unit.tags)

    def as_they_are(self, units: Iterable[Unit]) -> list[Unit]:
        """Without the dead, and with each fighter's rank in this campaign."""
        return [self._ranked(unit) for unit in units if not self._fighter(unit).dead]

    def _ranked(self, unit: Unit) -> Unit:
        """A copy, if its list gives it another rank."""
        if (elite := self._fighter(unit).elite) == ("elite" in unit.tags):
            return unit
        ranked = copy(unit)
        ranked.tags = [tag for tag in unit.tags if tag != "elite"] + (["elite"] if elite else [])
        return ranked

    def resting(self, units: Iterable[Unit]) -> list[Unit]:
        return list(filter(self._sits_out, units))

    def _sits_out(self, unit: Unit) -> bool:
        """It may have served its Minor Wound in a game whose steps have not begun."""
        if not self._fighter(unit).has(tables.MINOR_WOUND):
            return False
        since = (fought_in(outing).battle for outing in owed(self.sheet, self.own))
        return all(unit.pk in battle.took_part for battle in since)

    def treatment(self, unit: Unit) -> int:
        return tables.TREATMENT_DUCATS * self._fighter(unit).has(tables.TREATMENT)

    def reminders(self, taking: Iterable[Unit], enemy: str) -> Iterator[str]:
        for unit in taking:
            fighter, who = self._fighter(unit), f"{self.roster.player}'s {unit.name}"
            for injury, rule in tables.SET_UP_REMINDERS.items():
                if fighter.has(injury):
                    yield f"{who} is {injury}: {rule}."
            for grudge in (tables.DARK_MEMORY, tables.PROMINENT_SCAR):
                if f"{grudge} ({enemy})" in (*fighter.injuries, *fighter.traits):
                    yield f"{who} has a {grudge} from this enemy."

    def warnings(self, taking: Iterable[Unit] = ()) -> Iterator[str]:
        sheet, name = self.sheet, self.roster.name
        if not self.has_steps:
            return
        if sheet.current:
            step = step_after(sheet, sheet.current).title
            yield f"{name}'s last post-battle steps are unfinished, at {step}."
        elif behind := owed(sheet, self.own):
            yield f"{name} has not begun the post-battle steps of {counted(len(behind), 'game')}."
        elif not (sheet.opened or self.played) and self.others_played > 1:
            yield f"{name} is a latecomer. Open its campaign sheet first, for the book's start."
        elif sheet.opened and self.roster.revision != sheet.revision:
            yield f"{name} has a newer list, which its Quartermaster has yet to look over."
        if (bill := sum(map(self.treatment, taking))) > max(sheet.ducats, 0):
            yield f"{name}'s strongbox cannot pay {bill} ducats for {tables.TREATMENT}."


def _sheets(campaign: Campaign, rosters: Sequence[Roster]) -> Iterator[tuple[int, Sheet]]:
    wanted = {roster.pk for roster in rosters}
    for warband in (each for each in queries.warbands(campaign.pk) if each.roster_id in wanted):
        # A damaged log must not keep its warband from playing. Its own page says what is wrong.
        with suppress(UnreadableLog):
            yield warband.roster_id, read(warband).log.sheet


def fieldings(
    campaign: Campaign, rosters: Sequence[Roster], everybody: Sequence[Outing] | None = None
) -> dict[int, Fielding]:
    """By roster id. `everybody` saves a query, for a caller that has the campaign's `outings`."""
    everybody = outings(campaign.pk) if everybody is None else everybody
    on = steps_on(campaign)
    sheets = dict(_sheets(campaign, rosters)) if on else {}
    most = max(Counter(o.roster for o in everybody if o.counts and o.roster).values(), default=0)
    return {
        roster.pk: Fielding(
            roster,
            sheets.get(roster.pk) or Sheet(),
            [outing for outing in everybody if outing.roster == roster.pk],
            on and roster.system == "warband",
            most,
        )
        for roster in rosters
    }


def warnings_for(campaign: Campaign, rosters: Sequence[Roster]) -> list[str]:
    if not steps_on(campaign):
        return []
    return [text for each in fieldings(campaign, rosters).values() for text in each.warnings()]
