"""Reading campaigns' standings from the database, in the same few queries however many."""

from collections.abc import Sequence
from datetime import date
from typing import Any

from django.contrib.postgres.expressions import ArraySubquery
from django.db.models import F, OuterRef, QuerySet
from django.db.models.functions import JSONArray, TruncDate
from django.http import Http404

from games.campaigns.standings import Adjusted, Earned, Ledger, ListedRound
from games.history.tallies import of_opponent
from games.models import Adjustment, Attendance, Campaign, Pairing, Round, Seat
from games.models.games import battle, counts
from games.warbands.standings import points_from_finds


def _rows(rows: QuerySet[Any], *columns: Any, through: str = "") -> ArraySubquery:
    """A campaign's rows of another table, as one more column of the campaign's own."""
    own = rows.filter(**{f"{through}campaign": OuterRef("pk")})
    return ArraySubquery(own.values(row=JSONArray(*columns)))


CAMPAIGNS = Campaign.objects.annotate(
    entered_rows=_rows(Campaign.players.through.objects.all(), "player", "player__name"),
    roster_rows=_rows(
        Campaign.rosters.through.objects.order_by("roster__name"),
        *("roster__player", "roster", "roster__name"),
    ),
    attendance_rows=_rows(Attendance.objects.all(), "player", "state", "said_on", "roster"),
    adjustment_rows=_rows(
        Adjustment.objects.order_by("-made_on", "-id"),
        *("id", "player", "player__name", "points", "reason", "made_on", "reverses"),
    ),
    round_rows=_rows(Round.objects.order_by("number"), "id", "number", TruncDate("started")),
    pairing_rows=_rows(
        Pairing.objects.filter(round__started__isnull=False),
        *("round__number", "game", "red", "red__name", "blue"),
        through="round__",
    ),
)
_RESULTS = (
    Seat.objects.filter(counts("game__"))
    .order_by("game__played_on", "game")
    .values_list(
        *("game__campaign", "game__played_on", "game__how", "game__system", "game__scale"),
        *("side", "player", "player__name", "outcome", "glory"),
        F("game__red_vp") - F("game__blue_vp"),
        of_opponent("id"),
        battle("game__"),
    )
)


def _opened(campaign: Any) -> Ledger:
    """The ledger of one of `CAMPAIGNS`, with everything but its games."""
    ledger = Ledger(campaign)
    for player, name in campaign.entered_rows:
        ledger.standing_of(player, name)
    for pk, player, name, points, reason, day, reverses in campaign.adjustment_rows:
        made_on = date.fromisoformat(day)
        ledger.adjustments.append(Adjusted(pk, player, name, points, reason, made_on, reverses))
    for pk, number, day in campaign.round_rows:
        if day:
            ledger.rounds.append(ListedRound(pk, number, date.fromisoformat(day)))
        else:
            ledger.draft = ListedRound(pk, number, None)
    days = {each.number: each.day for each in ledger.rounds if each.day}
    for number, _, player, name, opponent in campaign.pairing_rows:
        if not opponent:
            standing = ledger.standing_of(player, name)
            standing.byes += 1
            standing.earned.append(Earned(campaign.bye_points, days[number], number))
    return ledger


def ledgers_of(campaigns: Sequence[Any]) -> list[Ledger]:
    """For some of `CAMPAIGNS`. A player who has a result has a place, entered or not."""
    found = {campaign.pk: _opened(campaign) for campaign in campaigns}
    rounds = {(c.pk, game): number for c in campaigns for number, game, *_ in c.pairing_rows}
    for pk, day, how, system, scale, *seat in _RESULTS.filter(game__campaign__in=found):
        side, player, name, outcome, glory, reds_lead, opponent, game = seat
        ledger, margin = found[pk], reds_lead if side == "red" else -reds_lead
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

    for campaign in campaigns:
        ledger = found[campaign.pk]
        ledger.add_adjustments()
        for player, roster, name in campaign.roster_rows:
            if player in ledger.players:
                ledger.players[player].rosters[roster] = name
        for player, state, said_on, roster in campaign.attendance_rows:
            if player in ledger.players:
                ledger.players[player].attendance = Attendance.today(state, said_on)
                ledger.players[player].brings = roster
        ledger.rank()
    return list(found.values())


def ledger_of(campaign_id: int) -> Ledger:
    """Raises `Http404`."""
    for ledger in ledgers_of(list(CAMPAIGNS.filter(pk=campaign_id))):
        return ledger
    raise Http404
