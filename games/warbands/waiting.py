"""Steps that wait for somebody, and links to them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, Subquery, Value
from django.db.models.functions import Coalesce
from django.urls import reverse

from games.models import Campaign, Game, Seat, StepsSummary
from games.models.games import counts
from games.warbands.battles import digest, fought
from rosters.models import Roster
from scoring.warbands.ruling import STEPS

NOT_BEGUN = "new"


class Waiting(NamedTuple):
    campaign_id: int
    roster_id: int
    roster: str
    player_id: int
    player: str
    what: str  # Such as "Trauma". Empty if the steps are done.


def _running(through: str) -> Q:
    wanted = {"steps__on": True, "trench_crusade": True, "archived": False}
    return Q(**{f"{through}{name}": value for name, value in wanted.items()})


# A result that was entered again from paper is the same battle, and has the same steps.
_BATTLE = Coalesce("game__first_entry", "game")
_ITS_STEPS = StepsSummary.objects.alias(battle=_BATTLE).filter(
    warband__roster=OuterRef("roster"),
    warband__campaign=OuterRef("game__campaign"),
    battle=OuterRef("battle"),
)
_SEATS = (
    Seat.objects.filter(counts("game__"), _running("game__campaign__"), roster__system="warband")
    .annotate(battle=_BATTLE)
    .annotate(step=Coalesce(Subquery(_ITS_STEPS.values("step")[:1]), Value(NOT_BEGUN)))
    .order_by("game__played_on", "game", "-side")
    .values_list(
        *("game__campaign", "roster", "roster__name", "roster__player", "roster__player__name"),
        "step",
    )
)
_UNFINISHED = _SEATS.exclude(step="").filter(roster__archived=False)
_OFFERS = StepsSummary.objects.filter(_running("warband__campaign__")).values_list(
    "warband__campaign", "captor", "captor__name", "captor__player", "captor__player__name"
)
_STILL_COUNTS = counts("game__") & Q(game__campaign=F("warband__campaign"))
# Most changes of version, such as a new note, leave what the game did as it was.
_PERHAPS_CHANGED = (
    StepsSummary.objects.filter(_running("warband__campaign__"), game_version__isnull=False)
    .annotate(counting=_STILL_COUNTS)
    .filter(
        (_STILL_COUNTS & (~Q(game_version=F("game__version")) | Q(digest="")))
        | (~_STILL_COUNTS & ~Q(digest=""))
    )
    .values_list(
        *("warband__campaign", "warband__roster", "warband__roster__name"),
        *("warband__roster__player", "warband__roster__player__name"),
        *("counting", "digest", "game", "game__version", "game__updated"),
    )
)


def _waiting(row: tuple[Any, ...], what: str) -> Waiting:
    """Each of the queries above begins with the same five columns."""
    return Waiting._make([*row[:5], what])


def _title(step: str) -> str:
    return STEPS[step].title if step in STEPS else "Not begun" if step else ""


def _unfinished() -> Iterator[Waiting]:
    """One for each warband, at its oldest game."""
    rows = [_waiting(row, _title(row[-1])) for row in _UNFINISHED.all()]
    behind = Counter(row[:2] for row in rows)
    for row in rows:
        if games := behind.pop(row[:2], 0):
            yield row if games == 1 else row._replace(what=f"{row.what}; {games} games behind")


def _changed() -> Iterator[Waiting]:
    for row in _PERHAPS_CHANGED.all():
        counting, known, game, version, updated = row[5:]
        now = fought(game, version, updated, row[1]) if counting else None
        if not now or digest(now.battle) != known:
            yield _waiting(row, "A game has changed since its steps")


def waiting(
    campaign_id: int | None = None, player_id: int | None = None, *, changed: bool = False
) -> list[Waiting]:
    """A player is also told of ransoms to answer. `changed` is for the referee, who rules on it."""
    found = [*(dict.fromkeys(_changed()) if changed else ()), *_unfinished()]
    if player_id:
        offers = _OFFERS.filter(captor__player=player_id)
        found = [*(_waiting(row, "A ransom to answer") for row in offers), *found]
    return [
        each
        for each in found
        if campaign_id in (None, each.campaign_id) and player_id in (None, each.player_id)
    ]


def after_game(row: Game) -> list[Waiting]:
    """Both sides' steps, done or not, if the game has any."""
    if not row.campaign_id or row.status != Game.FINISHED or row.system == "army":
        return []
    return [_waiting(seat, _title(seat[-1])) for seat in _SEATS.filter(game=row.pk)]


def quartermaster_address(roster: Roster) -> str | None:
    """Where a newer list is looked over: in the campaign whose steps the roster took last."""
    if roster.system != "warband":
        return None
    campaigns = Campaign.objects.filter(_running(""), warbands__roster=roster)
    latest = campaigns.order_by(F("warbands__updated").desc(nulls_last=True)).first()
    return reverse("warbands:steps", args=[latest.pk, roster.pk]) if latest else None
