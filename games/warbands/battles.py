"""A campaign's games, as its warbands' steps see them."""

from collections.abc import Iterable
from datetime import date, datetime
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from games.log.reading import UnreadableLog, load
from games.log.sql import game_row
from games.models import Game, Seat
from games.models.statements import Statement, given, given_ids
from scoring.engine.forces import SIDES
from scoring.warbands.battles import battle_of, mustered
from scoring.warbands.facts import Battle, Recruit


class Outing(NamedTuple):
    """One side of one of a campaign's games, whether or not that game counts."""

    roster: int | None
    player: int
    game: int
    first_entry: int | None
    status: str
    archived: bool
    version: int
    updated: datetime
    played_on: date
    title: str
    outcome: str
    glory: int

    @property
    def key(self) -> int:
        return self.first_entry or self.game

    @property
    def counts(self) -> bool:
        return self.status == Game.FINISHED and not self.archived

    @property
    def is_playing(self) -> bool:
        return self.status == Game.PLAYING and not self.archived


_OF_THE_GAME = ("first_entry", "status", "archived", "version", "updated", "played_on")
_OUTINGS = Seat.objects.order_by("game__played_on", "game").values_list(
    "roster",
    "player",
    "game",
    *(f"game__{name}" for name in _OF_THE_GAME),
    "game__scenario_title",
    "outcome",
    "glory",
)
_IN_CAMPAIGN = _OUTINGS.filter(game__campaign=given("campaign"))
_EVERYBODY = Statement(_IN_CAMPAIGN)
_SOME = Statement(_IN_CAMPAIGN.filter(roster__in=given_ids("rosters")))


def outings(campaign_id: int, rosters: Iterable[int] | None = None) -> list[Outing]:
    """Oldest first, for those rosters or else for all."""
    statement = _EVERYBODY if rosters is None else _SOME
    return list(
        map(Outing._make, statement.rows(campaign=campaign_id, rosters=list(rosters or ())))
    )


class Fought(NamedTuple):
    battle: Battle
    mustered: tuple[Recruit, ...]


@lru_cache(maxsize=1024)
def fought(game: int, version: int, updated: datetime, roster: int | None) -> Fought | None:
    """None if the game has no result for that roster, or cannot be read.

    The version and its moment only tell the cache when the game has changed.
    """
    if not (row := game_row(game)):
        return None
    try:
        state = load(row).state
    except UnreadableLog:
        return None
    side = next((side for side in SIDES if state.setup.force(side).roster_id == roster), None)
    if not (side and state.result):
        return None
    battle = battle_of(state, side, key=row.first_entry_id or game, game=game, version=row.version)
    return Fought(battle, mustered(state, side))


def fought_in(outing: Outing) -> Fought:
    """A game whose log is damaged is taken as one from paper, so that the steps can go on."""
    if found := fought(outing.game, outing.version, outing.updated, outing.roster):
        return found
    named = outing.key, outing.game, outing.version, 0, outing.title, "the enemy", None
    return Fought(Battle(*named, outing.outcome, outing.glory, paper=True), ())


def digest(battle: Battle) -> str:
    return blake2b(repr(battle.doings).encode(), digest_size=12).hexdigest()
