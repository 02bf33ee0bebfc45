"""Switching a campaign's post-battle steps on and off."""

from datetime import UTC, datetime

from django.db import transaction
from django.utils.timezone import now

from games.models import Campaign, StepsSwitch
from games.notices import ROOM, announce
from games.warbands.battles import outings
from games.warbands.reading import read
from games.warbands.situations import owed
from games.warbands.writing import append, warband_row
from rosters.models import Roster
from scoring.campaigns import LENGTH
from scoring.warbands.beginning import Passed
from scoring.warbands.events import add

NEVER = datetime.fromtimestamp(0, UTC)  # When steps that have never been on were switched off.


def switch_of(campaign: Campaign) -> StepsSwitch | None:
    """No query if the campaign was fetched with `select_related("steps")`."""
    return getattr(campaign, "steps", None) if campaign.trench_crusade else None


def steps_on(campaign: Campaign | None) -> bool:
    return bool(campaign and (found := switch_of(campaign)) and found.on)


def length_of(campaign: Campaign) -> int:
    return found.length if (found := switch_of(campaign)) else LENGTH


@transaction.atomic
def switch(campaign: Campaign, *, on: bool, length: int | None = None) -> None:
    """Games that were finished while the steps were off are never owed any."""
    switches = StepsSwitch.objects.select_for_update(no_key=True)
    row, _ = switches.get_or_create(campaign=campaign, defaults={"on": False, "switched": NEVER})
    if on and not row.on:
        _pass_over(campaign, since=row.switched)
    if on != row.on:
        row.on, row.switched = on, now()
    row.length = length or row.length
    row.save()
    campaign.steps = row
    announce(ROOM)


def _pass_over(campaign: Campaign, since: datetime) -> None:
    played = [outing for outing in outings(campaign.pk) if outing.updated > since]
    rosters = Roster.objects.filter(pk__in={o.roster or 0 for o in played}, system="warband")
    for roster_id in rosters.values_list("pk", flat=True):
        warband = warband_row(campaign.pk, roster_id)
        for outing in owed(read(warband).log.sheet, (o for o in played if o.roster == roster_id)):
            glory = add("glory_earned", outing.glory, "from the game")
            append(warband, "referee", [Passed(outing.key, outing.game, outing.title), *glory])
