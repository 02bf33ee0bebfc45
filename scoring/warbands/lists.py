"""Comparing a newer list with the last one accepted, and with the sheet."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from math import ceil
from typing import NamedTuple

from scoring.engine.words import figure, listed
from scoring.warbands import tables
from scoring.warbands.events import Event, FateMet, Gained, Kind, Ranked, add
from scoring.warbands.facts import Recruit, Situation, Stated
from scoring.warbands.opening import set_experience
from scoring.warbands.sheet import LEFT, Fighter, Sheet

WHY = "as the list has it"


class Trade(NamedTuple):
    """One line of the difference between two lists, with what it would cost."""

    name: str
    what: str
    ducats: int = 0  # Below zero for a sale.
    glory: int = 0
    fighter: int = 0  # Set for one who stays, and changes.


def is_newer(sheet: Sheet, situation: Situation) -> bool:
    return situation.revision != sheet.revision


def _changed(fighter: Fighter, old: Recruit, new: Recruit, *, fresh: bool) -> Trade | None:
    words = [f"was {old.name}"] if old.name != new.name else []
    if old.kit and new.kit:
        before, after = Counter(old.kit), Counter(new.kit)
        words += [f"gains {listed(after - before)}"] if after - before else []
        words += [f"gives up {listed(before - after)}"] if before - after else []
    ducats, glory = new.cost - old.cost, new.glory - old.glory
    if ducats:
        words.append(f"{figure(old.cost)} → {figure(new.cost)} ducats")
    if glory:
        words.append(f"{old.glory} → {new.glory} Glory")
    if ducats < 0 and not fresh:
        robbed = fighter.has(tables.ROBBED)
        words.append("robbed, so nothing is sold" if robbed else "sold at half")
        ducats = Decimal(0 if robbed else -ceil(-ducats / 2))
    if not words:
        return None
    glory = glory if fresh else max(glory, 0)
    return Trade(new.name, "; ".join(words), ceil(ducats), glory, new.id)


def trades(sheet: Sheet, situation: Situation) -> Iterator[Trade]:
    """Before its first game a warband is still being recruited, and gets back all that it paid."""
    fresh, now = not situation.played, {recruit.id: recruit for recruit in situation.recruits}
    for id, new in now.items():
        fighter, old = sheet.fighters.get(id), sheet.listed.get(id)
        if fighter and fighter.dead:
            continue
        if not (fighter and old):
            yield Trade(new.name, "joins", ceil(new.cost), new.glory)
        elif trade := _changed(fighter, old, new, fresh=fresh):
            yield trade
    for id, line in sheet.unpaid.items():
        if sheet.fighters[id].dead or id not in now:
            paid = sheet.listed.get(id) or Recruit(id, line.name, Decimal())
            ducats, glory = max(ceil(line.cost - paid.cost), 0), max(line.glory - paid.glory, 0)
            yield Trade(line.name, "was fielded before being paid for", ducats, glory)
    for fighter in leavers(sheet, situation):
        if fresh and (old := sheet.listed.get(fighter.id)):
            yield Trade(fighter.name, "leaves", -ceil(old.cost), -old.glory)
        elif fighter.scars >= tables.SCARS_TO_RETIRE:
            yield Trade(fighter.name, "retires")
        else:
            # A veteran who leaves may only have been mistaken for a namesake.
            record = f"{fighter.experience} experience and " if fighter.experience else ""
            yield Trade(fighter.name, f"leaves, with {record}too few scars to retire")


def leavers(sheet: Sheet, situation: Situation) -> list[Fighter]:
    on_it = {recruit.id for recruit in situation.recruits}
    return [fighter for fighter in sheet.living if fighter.id not in on_it]


def dropped_for_dead(sheet: Sheet, situation: Situation) -> list[Fighter]:
    """Those who live here, but are off a shared list since they died in another campaign."""
    return [each for each in leavers(sheet, situation) if each.id in situation.died_elsewhere]


def dead_on_the_list(sheet: Sheet, situation: Situation) -> list[tuple[Fighter, Recruit]]:
    known = ((sheet.fighters.get(recruit.id), recruit) for recruit in situation.recruits)
    return [(fighter, recruit) for fighter, recruit in known if fighter and fighter.dead]


def returns(sheet: Sheet, situation: Situation) -> Iterator[FateMet]:
    for recruit in situation.recruits:
        if (fighter := sheet.fighters.get(recruit.id)) and fighter.fate == LEFT:
            yield FateMet(fighter.id, "", LEFT)


class Dispute(NamedTuple):
    """The list says one thing of a fighter, and the sheet another."""

    key: str
    about: str
    ours: str
    theirs: str
    events: tuple[Event, ...]  # What taking the list's word would do.


def _names_dispute(fighter: Fighter, kind: Kind, theirs: tuple[str, ...]) -> Iterator[Dispute]:
    ours: list[str] = getattr(fighter, kind)
    known, stated = set(map(tables.plain, ours)), set(map(tables.plain, theirs))
    # Builders list Hardened and its like among the injuries.
    known |= set(map(tables.plain, fighter.traits))
    events = (
        *(Gained(kind, n, fighter.id, lost=True) for n in ours if tables.plain(n) not in stated),
        *(Gained(kind, n, fighter.id) for n in theirs if tables.plain(n) not in known),
    )
    if events:
        about = f"{fighter.name}'s {kind}"
        yield Dispute(f"{kind}-{fighter.id}", about, listed(ours), listed(theirs), events)


def _disputes_over(fighter: Fighter, stated: Stated) -> Iterator[Dispute]:
    id, name = fighter.id, fighter.name
    if (theirs := stated.experience) is not None and theirs != fighter.experience:
        events = tuple(set_experience(fighter, theirs, WHY))
        about = f"{name}'s experience"
        yield Dispute(f"experience-{id}", about, str(fighter.experience), str(theirs), events)
    if (theirs := stated.scars) is not None and theirs != fighter.scars:
        events = tuple(add("scars", theirs - fighter.scars, WHY, id))
        yield Dispute(f"scars-{id}", f"{name}'s scars", str(fighter.scars), str(theirs), events)
    if stated.injuries is not None:
        yield from _names_dispute(fighter, "injuries", stated.injuries)
    if stated.skills is not None:
        yield from _names_dispute(fighter, "skills", stated.skills)


def disputes(sheet: Sheet, situation: Situation) -> Iterator[Dispute]:
    """A list that is silent about a promotion is not in dispute: many cannot show one."""
    for recruit in situation.recruits:
        id = recruit.id
        fighter = sheet.fighters.get(id) or Fighter(id, recruit.name, elite=recruit.elite)
        if fighter.dead:
            continue
        if recruit.elite and not fighter.elite:
            promoted = (Ranked(id, elite=True),)
            yield Dispute(f"rank-{id}", f"{fighter.name}'s rank", "Troop", "Elite", promoted)
        yield from _disputes_over(fighter, situation.stated.get(id, Stated()))
