"""The one path by which a warband's log is changed."""

from collections.abc import Iterator, Sequence
from copy import copy
from random import SystemRandom
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, Q

from games.log.summary import moment
from games.log.writing import now
from games.models import StepsSwitch, Warband, WarbandEntry
from games.models.statements import Statement, given
from games.notices import ROOM, announce
from games.warbands import queries, summaries
from games.warbands.reading import Stored, keep, read
from games.warbands.situations import Outside, gather
from rosters.models import Roster, Unit
from rosters.saving import replace_units
from scoring.engine.taps import Answers, Values, refuse
from scoring.warbands import lists, ruling
from scoring.warbands.events import Event, Following, Struck
from scoring.warbands.log import Entry, Log, encode
from scoring.warbands.quartermaster import NEW_RECRUIT, PUT_BACK
from scoring.warbands.taps import Actor
from scoring.warbands.trauma import Ransomed, RansomReceived, offer_made

_DICE = SystemRandom()
_LOCK = Statement(
    StepsSwitch.objects.select_for_update(no_key=True)
    .filter(campaign=given("campaign"))
    .values_list("on")
)


class Written(NamedTuple):
    warband: Warband
    repeated: bool = False  # The request had been stored before, and nothing changed.
    outside: Outside | None = None  # What was gathered for the tap, which its answer needs too.


def topic(campaign_id: int, roster_id: int) -> str:
    return f"warband:{campaign_id}:{roster_id}"


def lock_campaign(campaign_id: int) -> bool:
    """Whether its steps are on. A ransom writes two logs, so one lock serves all its warbands."""
    return any(on for (on,) in _LOCK.rows(campaign=campaign_id))


def warband_row(campaign_id: int, roster_id: int) -> Warband:
    """For one who holds the campaign's lock."""
    found = queries.warband(campaign_id, roster_id)
    return found or Warband.objects.create(campaign_id=campaign_id, roster_id=roster_id)


def _game_followed(log: Log, entry: Entry) -> int | None:
    keys = [event.key for event in entry.events if isinstance(event, Following) and event.key]
    return log.sheet.aftermaths[keys[-1]].battle.game if keys else None


def entry_row(warband: Warband, log: Log, entry: Entry, request: str = "") -> WarbandEntry:
    """`log` holds the entry."""
    return WarbandEntry(
        warband=warband,
        number=entry.number,
        request=request,
        at=moment(entry.at),
        by=entry.by,
        game_id=_game_followed(log, entry),
        events=encode(entry.events),
    )


def append(warband: Warband, by: str, events: Sequence[Event]) -> None:
    """For one who holds the campaign's lock."""
    log = read(warband).log
    _store_newest(warband, log.plus(Entry(log.version + 1, by, tuple(events), now())))


def _store_newest(warband: Warband, log: Log, request: str = "") -> None:
    before, entry = read(warband), log.entries[-1]
    warband.version, warband.updated = log.version, moment(entry.at)
    warband.head_start = log.sheet.head_start
    queries.append(entry_row(warband, log, entry, request), warband)
    if summaries.rewrite(warband, before.log.sheet, log.sheet):
        announce(ROOM)
    # The captor's page shows an offer for as long as it waits.
    captors = [s.now.battle.enemy_id for s in (before.log.sheet, log.sheet) if offer_made(s)]
    for roster_id in filter(None, {warband.roster_id, *captors}):
        announce(topic(warband.campaign_id, roster_id))
    keep(warband.pk, Stored(log, {**before.requests, request: entry.number}, warband.updated))


def receipts(log: Log, entry: Entry) -> Iterator[tuple[int, RansomReceived]]:
    """What the entry pays to another roster, or by an undo takes back from it."""
    undo = entry.events[0]
    events, sign = entry.events, 1
    if isinstance(undo, Struck):
        events, sign = log.entries[undo.number - 1].events, -1
    for event in events:
        if isinstance(event, Ransomed) and event.captor and event.ducats:
            yield event.captor, RansomReceived(sign * event.ducats, log.names[event.fighter])


def _part_from_namesake(warband: Warband, dead: Sequence[int], values: Values) -> None:
    """The list's line becomes a new fighter, and the dead one keeps its record."""
    chosen = Answers(values).choice("fighter", map(str, dead), "That line has been settled.")
    unit = Unit.objects.get(pk=chosen)
    elsewhere = Warband.objects.filter(roster=unit.roster_id, campaign__archived=False)
    for other in elsewhere.exclude(pk=warband.pk):
        if unit.pk in [fighter.id for fighter in read(other).log.sheet.living]:
            refuse(
                f"{unit.name} is still alive in {other.campaign}, which shares this list. Send a "
                "list in which the recruit is a line of its own, with another name."
            )
    recruit = copy(unit)
    recruit.pk = None
    Unit.objects.filter(pk=unit.pk).update(removed=True, builder_id="")
    recruit.save(force_insert=True)
    Roster.objects.filter(pk=unit.roster_id).update(revision=F("revision") + 1)
    warband.roster.refresh_from_db(fields=["revision"])
    announce(topic(warband.campaign_id, warband.roster_id))


def _put_back(warband: Warband, dropped: Sequence[int], values: Values) -> None:
    chosen = Answers(values).choice("fighter", map(str, dropped), "That line has been settled.")
    roster = Roster.objects.select_for_update(no_key=True).get(pk=warband.roster_id)
    replace_units(roster, list(roster.units.filter(Q(removed=False) | Q(pk=chosen))))
    warband.roster.revision = roster.revision
    announce(topic(warband.campaign_id, warband.roster_id))


@transaction.atomic
def tap(
    campaign_id: int,
    roster_id: int,
    actor: Actor,
    do: str,
    values: Values,
    *,
    seen: int | None = None,
    request: str = "",
) -> Written:
    """Put a tap to the rules, and append what they decide. Raises `Refused`."""
    if not lock_campaign(campaign_id):
        refuse("This campaign's post-battle steps are switched off.")
    warband = warband_row(campaign_id, roster_id)
    log, requests, _ = read(warband)
    if request and request in requests:
        if requests[request] in log.struck:
            refuse("That was recorded, and has since been undone.")
        return Written(warband, repeated=True)
    outside = gather(warband, log.sheet)
    situation = outside.situation(log.sheet)
    if do == NEW_RECRUIT and actor != "captor":
        dead = [fighter.id for fighter, _ in lists.dead_on_the_list(log.sheet, situation)]
        _part_from_namesake(warband, dead, values)
        return Written(warband)
    if do == PUT_BACK and actor != "captor":
        dropped = [fighter.id for fighter in lists.dropped_for_dead(log.sheet, situation)]
        _put_back(warband, dropped, values)
        return Written(warband)
    log = ruling.decide(log, situation, actor, do, values, random=_DICE, seen=seen, at=now())
    _store_newest(warband, log, request)
    for captor, receipt in receipts(log, log.entries[-1]):
        append(warband_row(campaign_id, captor), actor, [receipt])
    return Written(warband, outside=outside)
