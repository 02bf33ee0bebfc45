"""Gathering what a warband's steps need to know from outside their log."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import msgspec
from django.utils.timezone import localdate
from msgspec.structs import replace

from games.log.reading import UnreadableLog
from games.models import Game, Warband
from games.warbands import queries
from games.warbands.battles import Outing, fought_in, outings
from games.warbands.reading import read
from rosters.models import Roster, Unit
from scoring.warbands.facts import Battle, Recruit, Situation, Stated
from scoring.warbands.sheet import Sheet

_GONE = "The game is no longer this warband's, in this campaign."
_NOT_COUNTING = {
    Game.PLAYING: "The game has been reopened. If it is to be finished again, wait for that.",
    Game.ABANDONED: "The game has been abandoned.",
}


def recruit_of(unit: Unit) -> Recruit:
    elite, leader = "elite" in unit.tags, "leader" in unit.tags
    kit = tuple(unit.kit)
    return Recruit(unit.pk, unit.name, unit.cost, unit.glory, elite, leader, unit.profile, kit)


def owed(sheet: Sheet, own: Iterable[Outing]) -> list[Outing]:
    """The games whose steps have not begun."""
    known = sheet.aftermaths.keys() | sheet.passed.keys()
    return [outing for outing in own if outing.counts and outing.key not in known]


def _changed(sheet: Sheet, own: Sequence[Outing]) -> dict[int, Battle | str]:
    # Of a battle's several entries, the one that is not archived comes last.
    by_key = {outing.key: outing for outing in sorted(own, key=lambda o: not o.archived)}
    changed: dict[int, Battle | str] = {}
    for key, steps in sheet.aftermaths.items():
        now, was = by_key.get(key), steps.battle
        if not now:
            changed[key] = _GONE
        elif not now.counts:
            changed[key] = "The game is archived." if now.archived else _NOT_COUNTING[now.status]
        elif not steps.counts or (now.game, now.version) != (was.game, was.version):
            changed[key] = replace(fought_in(now).battle, number=was.number)
    return changed


def _lead(warband: Warband, everybody: Sequence[Outing]) -> int:
    """One game at another table on the same evening makes nobody late."""
    counting = [outing for outing in everybody if outing.counts]
    first = next((outing for outing in counting if outing.roster == warband.roster_id), None)
    before = list(takewhile(lambda outing: not first or outing.game != first.game, counting))
    most = max(Counter(outing.roster or -outing.player for outing in before).values(), default=0)
    day = first.played_on if first else localdate()
    return most if most > 1 or any(outing.played_on < day for outing in before) else 0


def _as_it_was(then: Sequence[Recruit], now: Sequence[Recruit]) -> tuple[Recruit, ...]:
    """A game copies less of a list than the Quartermaster compares."""
    if {(line.id, line.cost) for line in then} == {(line.id, line.cost) for line in now}:
        return tuple(now)
    known = {line.id: line for line in now}
    return tuple(replace(known.get(r.id, r), name=r.name, cost=r.cost) for r in then)


def _died_elsewhere(warband: Warband, sheet: Sheet, units: Sequence[Unit]) -> dict[int, str]:
    """The campaign in which each died, of those who live in this one and are off the list."""
    if not (dropped := {fighter.id for fighter in sheet.living} - {unit.pk for unit in units}):
        return {}
    others = Warband.objects.filter(roster=warband.roster_id).exclude(campaign=warband.campaign_id)
    died: dict[int, str] = {}
    for other in others.select_related("campaign"):
        # Damage to another campaign's log must not stop this one's steps.
        with suppress(UnreadableLog):
            fallen = {fighter.id for fighter in read(other).log.sheet.fallen}
            died |= dict.fromkeys(fallen & dropped, other.campaign.name)
    return died


class Outside(NamedTuple):
    """What is stored about a warband, apart from its log."""

    roster: Roster
    units: list[Unit]
    own: list[Outing]
    lead: int
    died_elsewhere: dict[int, str]

    def situation(self, sheet: Sheet) -> Situation:
        recruits = tuple(map(recruit_of, self.units))
        counting = [outing for outing in self.own if outing.counts]
        waiting = [(fought_in(o), counting.index(o) + 1) for o in owed(sheet, self.own)[:2]]
        battles = [replace(found.battle, number=number) for found, number in waiting]
        return Situation(
            recruits=recruits,
            revision=self.roster.revision,
            stated={u.pk: msgspec.convert(u.stated, Stated) for u in self.units if u.stated},
            banks=self.roster.stated,
            played=len(counting),
            lead=self.lead,
            next_battle=battles[0] if battles else None,
            mustered=_as_it_was(waiting[0][0].mustered, recruits) if waiting else (),
            battle_after=battles[1] if battles[1:] else None,
            changed=_changed(sheet, self.own),
            died_elsewhere=self.died_elsewhere,
        )


def gather(warband: Warband, sheet: Sheet) -> Outside:
    """Other warbands' games matter only until the sheet is opened, in case it is a latecomer."""
    roster = warband.roster
    found = outings(warband.campaign_id, [roster.pk] if sheet.opened else None)
    own = [outing for outing in found if outing.roster == roster.pk]
    units = queries.units(roster.pk)
    return Outside(
        roster, units, own, _lead(warband, found), _died_elsewhere(warband, sheet, units)
    )
