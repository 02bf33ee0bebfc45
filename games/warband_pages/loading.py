"""Loading a warband with its log and its situation, for any of its pages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Self

from django.http import Http404
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404

from games.access.visitors import Request, Visitor
from games.log.reading import UnreadableLog
from games.models import Campaign, Seat, Warband
from games.warbands import queries
from games.warbands.battles import Outing
from games.warbands.reading import read
from games.warbands.situations import Outside, gather
from games.warbands.switch import length_of, steps_on
from games.web.errors import trouble
from rosters.models import Roster
from scoring.campaigns import force_limits
from scoring.warbands.log import Log
from scoring.warbands.ruling import Position, position
from scoring.warbands.taps import Actor

CAMPAIGNS = Campaign.objects.filter(trench_crusade=True).select_related("steps")


@dataclass(frozen=True)
class Loaded:
    warband: Warband
    log: Log
    now: Position
    outings: list[Outing]

    @classmethod
    def of(cls, warband: Warband, outside: Outside | None = None) -> Self:
        log = read(warband).log
        # An undo may have closed the sheet again, and more is gathered for one that is not open.
        if not (outside and log.sheet.opened):
            outside = gather(warband, log.sheet)
        situation, own = outside.situation(log.sheet), outside.own
        on = steps_on(warband.campaign)
        return cls(
            warband, log, position(log, situation) if on else Position(log.sheet, situation), own
        )

    @property
    def on(self) -> bool:
        return steps_on(self.warband.campaign)

    @property
    def ids(self) -> tuple[int, int]:
        """What its addresses are made of."""
        return self.warband.campaign_id, self.warband.roster_id

    @property
    def next_game(self) -> int | None:
        """Its number, unless the warband has played its last."""
        number = self.now.situation.played + self.now.sheet.head_start + 1
        return number if number <= length_of(self.warband.campaign) else None

    @property
    def limits(self) -> tuple[int, int]:
        return force_limits(self.next_game or 1)


def find(campaign_id: int, roster_id: int) -> Warband:
    """A warband with no log yet has no row, and looking does not make one."""
    if warband := queries.warband(campaign_id, roster_id):
        return warband
    campaign = get_object_or_404(CAMPAIGNS, pk=campaign_id)
    roster = get_object_or_404(
        Roster.objects.select_related("player"), pk=roster_id, system="warband"
    )
    played = Seat.objects.filter(game__campaign=campaign, roster=roster)
    if not (campaign.rosters.filter(pk=roster_id).exists() or played.exists()):
        raise Http404
    return Warband(campaign=campaign, roster=roster)


def actor_of(visitor: Visitor, warband: Warband) -> Actor | None:
    if visitor.is_referee:
        return "referee"
    return "player" if visitor.player_id == warband.roster.player_id else None


WarbandView = Callable[[Request, Warband], HttpResponseBase]


def with_warband(view: WarbandView) -> Callable[[Request, int, int], HttpResponseBase]:
    @wraps(view)
    def loaded(request: Request, pk: int, roster: int) -> HttpResponseBase:
        try:
            return view(request, find(pk, roster))
        except UnreadableLog:
            text = "It is damaged, and the rest of the club is not. A backup can restore it."
            return trouble(request, 410, "This warband's log cannot be read", text)

    return loaded
