"""What a campaign's other pages want to know of its warbands."""

from collections import Counter
from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from games.models import Campaign, StepsSummary, Warband
from games.warbands import queries
from games.warbands.battles import outings
from games.warbands.reading import read_all
from rosters.models import Roster
from scoring.warbands.log import Log
from scoring.warbands.sheet import Sheet

_POINTS = StepsSummary.objects.exclude(points=0).values_list(
    *("warband__campaign", "warband__roster__player", "warband__roster__player__name"),
    *("game__played_on", "points"),
)


class SheetLink(NamedTuple):
    campaign_id: int
    campaign: str
    roster_id: int


def points_from_finds(campaign_ids: Collection[int]) -> list[tuple[int, int, str, date, int]]:
    """Each is a campaign, a player's id and name, a day and some campaign points."""
    return list(_POINTS.filter(warband__campaign__in=campaign_ids)) if campaign_ids else []


def games_played(campaign: Campaign, roster_ids: Collection[int]) -> dict[int, int]:
    """With any game that is in progress, and a latecomer's head start."""
    found = outings(campaign.pk, roster_ids)
    played = Counter(outing.roster for outing in found if outing.counts or outing.is_playing)
    late = campaign.warbands.filter(roster__in=roster_ids, head_start__gt=0)
    played.update(dict(late.values_list("roster", "head_start")))
    return {roster_id: played[roster_id] for roster_id in roster_ids}


def logs_of(campaign: Campaign) -> dict[int, Log]:
    """By roster id."""
    warbands = queries.warbands(campaign.pk)
    return {w.roster_id: each.log for w, each in zip(warbands, read_all(warbands), strict=True)}


def warbands_of(campaign: Campaign) -> dict[int, Sheet]:
    """The sheets that have been opened, by roster id."""
    return {id: log.sheet for id, log in logs_of(campaign).items() if log.sheet.opened}


def sheets_of(roster: Roster) -> list[SheetLink]:
    if roster.system != "warband":
        return []
    campaigns = roster.campaigns.filter(trench_crusade=True, steps__isnull=False)
    return [SheetLink(pk, name, roster.pk) for pk, name in campaigns.values_list("pk", "name")]


def _sheets(roster: Roster) -> list[Sheet]:
    logs = read_all(Warband.objects.filter(roster=roster)) if roster.system == "warband" else []
    return [stored.log.sheet for stored in logs]


def fallen(roster: Roster) -> set[int]:
    """The ids of its units that have died, in any campaign."""
    return {fighter.id for sheet in _sheets(roster) for fighter in sheet.fallen}


def elites(roster: Roster) -> set[int]:
    """The ids of its units that are Elites in any campaign, whatever its last list said."""
    return {fighter.id for sheet in _sheets(roster) for fighter in sheet.elites}
