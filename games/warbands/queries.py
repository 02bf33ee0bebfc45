"""The rows that every tap and page of a warband reads and writes.

As statements that are built once, they halve a tap's time in Python, from 14 ms to 7.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connection

from games.models import Campaign, StepsSwitch, Warband, WarbandEntry
from games.models.statements import Statement, columns, given, instance
from rosters.models import Player, Roster, Unit

_IN_CAMPAIGN = Warband.objects.filter(campaign=given("campaign"))
_WARBANDS = Statement(_IN_CAMPAIGN.values_list(*columns(Warband)))
_PARTS = (
    (Warband, ""),
    (Campaign, "campaign__"),
    (StepsSwitch, "campaign__steps__"),
    (Roster, "roster__"),
    (Player, "roster__player__"),
)
_WARBAND = Statement(
    _IN_CAMPAIGN.filter(roster=given("roster"), campaign__steps__isnull=False).values_list(
        *(name for model, through in _PARTS for name in columns(model, through))
    )
)
_PAYERS = Statement(_IN_CAMPAIGN.filter(summaries__captor=given("roster")).values_list("roster"))
_ENTERED = Campaign.rosters.through.objects.filter(campaign=given("campaign")).values("roster")
_WITH_PLAYERS = Roster.objects.values_list(*columns(Roster), *columns(Player, "player__"))
_ROSTERS = Statement(
    _WITH_PLAYERS.filter(pk__in=_ENTERED.union(_IN_CAMPAIGN.values("roster")), system="warband")
)
_UNITS = Statement(
    Unit.objects.filter(roster=given("roster"), removed=False).values_list(*columns(Unit))
)


def roster_with_player(row: Sequence[Any]) -> Roster:
    roster = instance(Roster, row)
    roster.player = instance(Player, row[len(columns(Roster)) :])
    return roster


def warband(campaign_id: int, roster_id: int) -> Warband | None:
    """With its campaign and roster, and their switch and player. None until it has a row."""
    if not (rows := _WARBAND.rows(campaign=campaign_id, roster=roster_id)):
        return None
    found, rest = instance(Warband, rows[0]), rows[0][len(columns(Warband)) :]
    found.campaign, rest = instance(Campaign, rest), rest[len(columns(Campaign)) :]
    found.campaign.steps, rest = instance(StepsSwitch, rest), rest[len(columns(StepsSwitch)) :]
    found.roster = roster_with_player(rest)
    return found


def warbands(campaign_id: int) -> list[Warband]:
    return [instance(Warband, row) for row in _WARBANDS.rows(campaign=campaign_id)]


def payers(captor: Warband) -> list[int]:
    """The rosters that have offered this warband a ransom."""
    return [pk for (pk,) in _PAYERS.rows(campaign=captor.campaign_id, roster=captor.roster_id)]


def rosters(campaign_id: int) -> list[Roster]:
    """The warbands that are entered in the campaign or have a log in it, with their players."""
    return list(map(roster_with_player, _ROSTERS.rows(campaign=campaign_id)))


def units(roster_id: int) -> list[Unit]:
    """Those on the roster now."""
    return [instance(Unit, row) for row in _UNITS.rows(roster=roster_id)]


def append(entry: WarbandEntry, owner: Warband) -> None:
    """Store an entry, with what it has changed in its warband's row."""
    stored = owner.pk, entry.number, entry.request, entry.at, entry.by, entry.game_id, entry.events
    with connection.cursor() as cursor:
        cursor.execute(
            "WITH entry AS (INSERT INTO games_warbandentry "
            '(warband_id, number, request, at, "by", game_id, events) '
            "VALUES (%s, %s, %s, %s, %s, %s, %s)) "
            "UPDATE games_warband SET version = %s, updated = %s, head_start = %s WHERE id = %s",
            [*stored, owner.version, owner.updated, owner.head_start, owner.pk],
        )
