"""Each force that fought in a campaign, with what its units did there and what became of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from games.models import Appearance, Campaign, Seat
from games.models.games import counts
from games.warbands.standings import warbands_of
from rosters.folding import fold
from rosters.models import Roster, Unit
from scoring.warbands.sheet import Fighter, Sheet


@dataclass
class Member:
    """A unit. One that was enlisted and never fielded has no games."""

    name: str
    games: int = 0
    feats: Counter[str] = field(default_factory=Counter)
    fighter: Fighter | None = None  # If the warband takes post-battle steps.


@dataclass
class Force:
    roster: Roster
    outcomes: Counter[str] = field(default_factory=Counter)
    members: list[Member] = field(default_factory=list)
    sheet: Sheet | None = None


def forces(campaign: Campaign) -> list[Force]:
    """By their players' names."""
    played, sheets = counts("game__"), warbands_of(campaign)
    outcomes: dict[int | None, Counter[str]] = defaultdict(Counter)
    for seat in Seat.objects.filter(played, game__campaign=campaign):
        outcomes[seat.roster_id][seat.outcome] += 1
    rosters = Roster.objects.filter(pk__in=[*filter(None, outcomes), *sheets])
    found = {
        roster.pk: Force(roster, outcomes[roster.pk], sheet=sheets.get(roster.pk))
        for roster in rosters.select_related("player")
    }

    feats: dict[int, list[dict[str, int]]] = defaultdict(list)
    appearances = Appearance.objects.filter(played, game__campaign=campaign)
    for unit_id, in_one_game in appearances.values_list("unit", "feats"):
        feats[unit_id].append(in_one_game)
    for unit in Unit.objects.filter(roster__in=found).order_by("position", "pk"):
        force = found[unit.roster_id]
        fighter = force.sheet.fighters.get(unit.pk) if force.sheet else None
        if fighter or unit.pk in feats:
            done: Counter[str] = sum(map(Counter, feats[unit.pk]), Counter())
            force.members.append(Member(unit.name, len(feats[unit.pk]), done, fighter))
    return sorted(found.values(), key=lambda force: fold(force.roster.player.name))
