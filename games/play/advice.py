"""What a campaign has to say about a new game: who has not met, and how large a force may be."""

from collections.abc import Iterator
from itertools import combinations

from django.db.models import Count, QuerySet

from games.models import Campaign, Game, Seat
from rosters.models import Roster
from scoring.campaigns import force_limits
from scoring.engine.forces import SIDES
from scoring.engine.state import Setup
from scoring.engine.words import figure

SUGGESTED = 4


def _counting(campaign: Campaign) -> QuerySet[Game]:
    return Game.objects.filter(campaign=campaign, archived=False).exclude(status=Game.ABANDONED)


def pairings(campaign: Campaign, rosters: list[Roster]) -> list[tuple[Roster, Roster]]:
    """Pairs of free players who have not met, those with the fewest games first."""
    met, busy, played = set(), set(), dict[int, int]()
    pairs = _counting(campaign).values_list("red_player", "blue_player", "status")
    for red, blue, status, count in pairs.annotate(Count("id")):
        met.add(frozenset((red, blue)))
        for player in (red, blue):
            played[player] = played.get(player, 0) + count
            if status == Game.PLAYING:
                busy.add(player)
    entered = set(campaign.rosters.values_list("pk", flat=True))
    free = [roster for roster in rosters if roster.pk in entered and roster.player_id not in busy]
    free.sort(key=lambda roster: played.get(roster.player_id, 0))
    found: list[tuple[Roster, Roster]] = []
    for one, other in combinations(free, 2):
        pair = frozenset((one.player_id, other.player_id))
        if len(pair) == 2 and one.system == other.system and pair not in met and not pair & busy:
            found.append((one, other))
            busy |= pair
    return found[:SUGGESTED]


def games_played(campaign: Campaign, rosters: list[int]) -> dict[int | None, int]:
    seats = Seat.objects.filter(game__in=_counting(campaign), roster__in=rosters)
    return dict(seats.values_list("roster").annotate(Count("id")))


def limit_warnings(setup: Setup, played: dict[int | None, int]) -> Iterator[str]:
    for side in SIDES:
        force = setup.force(side)
        number = played.get(force.roster_id, 0) + 1
        ducats, models = force_limits(number)
        limit = f"the limit for its game {number} of the campaign"
        if force.cost > ducats:
            yield f"{side.title()} is worth {figure(force.cost)} ducats; {limit} is {ducats:,}."
        if len(force.units) > models:
            yield f"{side.title()} has {len(force.units)} models; {limit} is {models}."
