"""Reading campaigns' standings from the database, in the same few queries however many."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from typing import Any

import msgspec
from django.db.models import F, OuterRef, QuerySet, Subquery, TextField
from django.db.models.functions import JSONArray
from django.http import Http404
from django.utils.timezone import localdate

from games.campaigns.standings import Adjusted, Earned, Ledger, ListedRound
from games.models import Adjustment, Attendance, Campaign, Game, Pairing, Round, Seat
from games.models.games import battle, counts
from games.models.statements import Statement, columns, given, given_ids, instance
from games.warbands.standings import points_from_finds


def rows_as_json(rows: QuerySet[Any], *names: str) -> Subquery:
    """Many rows as one column of another query."""
    template = "array_to_json(ARRAY(%(subquery)s))::text"
    return Subquery(rows.values(row=JSONArray(*names)), TextField(), template=template)


def _rows(rows: QuerySet[Any], *names: str, through: str = "") -> Subquery:
    """A campaign's rows of another table."""
    return rows_as_json(rows.filter(**{f"{through}campaign": OuterRef("pk")}), *names)


_PARTS = {
    "entered_rows": _rows(Campaign.players.through.objects.all(), "player", "player__name"),
    "roster_rows": _rows(
        Campaign.rosters.through.objects.order_by("roster__name"),
        *("roster__player", "roster", "roster__name"),
    ),
    "attendance_rows": _rows(Attendance.objects.all(), "player", "state", "said_on", "roster"),
    "adjustment_rows": _rows(
        Adjustment.objects.order_by("-made_on", "-id"),
        *("id", "player", "player__name", "points", "reason", "made_on", "reverses"),
    ),
    "round_rows": _rows(Round.objects.order_by("number"), "id", "number", "started"),
    "pairing_rows": _rows(
        Pairing.objects.filter(round__started__isnull=False).order_by("round__number"),
        *("round__number", "game", "red", "red__name", "blue"),
        through="round__",
    ),
}
CAMPAIGNS = Campaign.objects.annotate(**_PARTS).values_list(*columns(Campaign), *_PARTS)
_NEWEST = Game.objects.filter(campaign=OuterRef("pk")).order_by("-played_on").values("played_on")
# New campaigns come first, and then those that were played most lately.
LATELY_PLAYED = Subquery(_NEWEST[:1]).desc(nulls_first=True), "-id"
_ONE = Statement(CAMPAIGNS.filter(pk=given("campaign")))
_RESULTS = Statement(
    Seat.objects.filter(counts("game__"), game__campaign__in=given_ids("campaigns"))
    .order_by("game__played_on", "game")
    .values_list(
        *("game__campaign", "game__played_on", "game__how", "game__system", "game__scale"),
        *("side", "player", "player__name", "outcome", "glory"),
        F("game__red_vp") - F("game__blue_vp"),
        *("game__red_player", "game__blue_player"),
        battle("game__"),
    )
)


def _campaign(row: Sequence[Any]) -> Any:
    campaign = instance(Campaign, row, list(_PARTS))
    for name in _PARTS:
        setattr(campaign, name, msgspec.json.decode(getattr(campaign, name)))
    return campaign


def _opened(campaign: Any) -> Ledger:
    """The ledger of one of `CAMPAIGNS`, with everything but its games."""
    ledger = Ledger(campaign)
    for player, name in campaign.entered_rows:
        ledger.standing_of(player, name)
    for pk, player, name, points, reason, day, reverses in campaign.adjustment_rows:
        made_on = date.fromisoformat(day)
        ledger.adjustments.append(Adjusted(pk, player, name, points, reason, made_on, reverses))
    for pk, number, started in campaign.round_rows:
        if started:
            day = localdate(datetime.fromisoformat(started))
            ledger.rounds.append(ListedRound(pk, number, day))
        else:
            ledger.draft = ListedRound(pk, number, None)
    days = {each.number: each.day for each in ledger.rounds if each.day}
    for number, _, player, name, opponent in campaign.pairing_rows:
        if not opponent:
            standing = ledger.standing_of(player, name)
            standing.byes += 1
            standing.earned.append(Earned(campaign.bye_points, days[number], number))
    return ledger


def ledgers_of(rows: Sequence[Sequence[Any]]) -> list[Ledger]:
    """From a `Statement` of `CAMPAIGNS`. A player who has a result has a place, entered or not."""
    campaigns = [_campaign(row) for row in rows]
    found = {campaign.pk: _opened(campaign) for campaign in campaigns}
    rounds = {(c.pk, game): number for c in campaigns for number, game, *_ in c.pairing_rows}
    results = _RESULTS.rows(campaigns=list(found)) if found else []
    for pk, day, how, system, scale, *seat in results:
        side, player, name, outcome, glory, reds_lead, red, blue, game = seat
        margin, opponent = (reds_lead, blue) if side == "red" else (-reds_lead, red)
        ledger = found[pk]
        ledger.scales.add((system, scale))
        standing = ledger.standing_of(player, name)
        standing.outcomes.append(outcome)
        standing.against[opponent].append(outcome)
        standing.glory += glory
        standing.margin += margin
        points = ledger.campaign.points_for(outcome, margin, how)
        standing.earned.append(Earned(points, day, rounds.get((pk, game)), opponent))

    with_finds = [campaign.pk for campaign in campaigns if campaign.trench_crusade]
    for pk, player, name, day, points in points_from_finds(with_finds):
        found[pk].standing_of(player, name).earned.append(Earned(points, day))

    today = cache(Attendance.today)  # Most players have said the same, on the same day.
    for campaign in campaigns:
        ledger = found[campaign.pk]
        ledger.add_adjustments()
        for player, roster, name in campaign.roster_rows:
            if player in ledger.players:
                ledger.players[player].rosters[roster] = name
        for player, state, said_on, roster in campaign.attendance_rows:
            if player in ledger.players:
                ledger.players[player].attendance = today(state, said_on)
                ledger.players[player].brings = roster
        ledger.rank()
    return list(found.values())


def ledger_of(campaign_id: int) -> Ledger:
    """Raises `Http404`."""
    for ledger in ledgers_of(_ONE.rows(campaign=campaign_id)):
        return ledger
    raise Http404
