"""Steps that wait for somebody, and links to them."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db import connection
from django.db.models import F
from django.urls import reverse

from games.models import Campaign, Game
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


# These are SQL, with subqueries where the ORM would join, since planning the joins took most of
# the time. The Warbands page, which makes two of them, costs PostgreSQL 3.5 ms instead of 6.9.
_RUNNING = """ANY(ARRAY(
    SELECT campaign_id FROM games_stepsswitch JOIN games_campaign c ON c.id = campaign_id
    WHERE "on" AND trench_crusade AND NOT c.archived
        AND (%(campaign)s IS NULL OR c.id = %(campaign)s)
))"""
_COUNTS = f"(game.status = '{Game.FINISHED}' AND NOT game.archived)"
_WHOSE = """roster.id, roster.name, roster.player_id,
    (SELECT name FROM rosters_player WHERE id = roster.player_id)"""
_ITS_STEPS = """SELECT step FROM games_stepssummary steps WHERE warband_id = (
    SELECT id FROM games_warband WHERE campaign_id = game.campaign_id AND roster_id = seat.roster_id
)"""
# A result that was entered again from paper is the same battle, and has the same steps.
_SEATS = f"""
    WITH seats AS MATERIALIZED (
        SELECT campaign_id, roster_id, played_on, game_id, side, coalesce(
            ({_ITS_STEPS} AND steps.game_id = game.id),
            ({_ITS_STEPS} AND coalesce(game.first_entry_id, game.id) = (
                SELECT coalesce(first_entry_id, id) FROM games_game WHERE id = steps.game_id
            ) LIMIT 1),
            '{NOT_BEGUN}'
        ) AS step
        FROM games_seat seat JOIN games_game game ON game.id = game_id
        WHERE campaign_id = {_RUNNING} AND {_COUNTS} AND (%(game)s IS NULL OR game.id = %(game)s)
    )
    SELECT campaign_id, {_WHOSE}, step
    FROM seats JOIN rosters_roster roster ON roster.id = roster_id
    WHERE system = 'warband' AND (%(game)s IS NOT NULL OR (step <> '' AND NOT archived))
    ORDER BY played_on, game_id, side DESC
"""
_OFFERS = f"""
    SELECT campaign_id, {_WHOSE}
    FROM games_stepssummary JOIN games_warband warband ON warband.id = warband_id
    JOIN rosters_roster roster ON roster.id = captor_id
    WHERE campaign_id = {_RUNNING} AND player_id = %(player)s
"""
_STILL_COUNTS = f"({_COUNTS} AND game.campaign_id IS NOT DISTINCT FROM warband.campaign_id)"
# Most changes of version, such as a new note, leave what the game did as it was.
_PERHAPS_CHANGED = f"""
    WITH changed AS MATERIALIZED (
        SELECT warband.campaign_id, roster_id, {_STILL_COUNTS} AS counting, digest, game_id,
            game.version, game.updated
        FROM games_stepssummary JOIN games_warband warband ON warband.id = warband_id
        JOIN games_game game ON game.id = game_id
        WHERE warband.campaign_id = {_RUNNING} AND game_version IS NOT NULL AND CASE
            WHEN {_STILL_COUNTS} THEN game_version <> game.version OR digest = ''
            ELSE digest <> ''
        END
    )
    SELECT campaign_id, {_WHOSE}, counting, digest, game_id, version, updated
    FROM changed JOIN rosters_roster roster ON roster.id = roster_id
"""


def _rows(statement: str, values: dict[str, int | None]) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall())


def _waiting(row: tuple[Any, ...], what: str) -> Waiting:
    """Each of the queries above begins with the same five columns."""
    return Waiting._make([*row[:5], what])


def _title(step: str) -> str:
    return STEPS[step].title if step in STEPS else "Not begun" if step else ""


def _seats(campaign_id: int | None, game_id: int | None = None) -> list[Waiting]:
    """Both of that game's, or else all whose steps are unfinished."""
    found = _rows(_SEATS, {"campaign": campaign_id, "game": game_id})
    return [_waiting(row, _title(row[-1])) for row in found]


def _unfinished(campaign_id: int | None) -> Iterator[Waiting]:
    """One for each warband, at its oldest game."""
    rows = _seats(campaign_id)
    behind = Counter(row[:2] for row in rows)
    for row in rows:
        if games := behind.pop(row[:2], 0):
            yield row if games == 1 else row._replace(what=f"{row.what}; {games} games behind")


def _changed(campaign_id: int | None) -> Iterator[Waiting]:
    for row in _rows(_PERHAPS_CHANGED, {"campaign": campaign_id}):
        counting, known, game, version, updated = row[5:]
        now = fought(game, version, updated, row[1]) if counting else None
        if not now or digest(now.battle) != known:
            yield _waiting(row, "A game has changed since its steps")


def waiting(
    campaign_id: int | None = None, player_id: int | None = None, *, changed: bool = False
) -> list[Waiting]:
    """A player is also told of ransoms to answer. `changed` is for the referee, who rules on it."""
    found = [*(dict.fromkeys(_changed(campaign_id)) if changed else ()), *_unfinished(campaign_id)]
    if player_id:
        offers = _rows(_OFFERS, {"campaign": campaign_id, "player": player_id})
        found = [*(_waiting(row, "A ransom to answer") for row in offers), *found]
    return [each for each in found if player_id in (None, each.player_id)]


def after_game(row: Game) -> list[Waiting]:
    """Both sides' steps, done or not, if the game has any."""
    if not row.campaign_id or row.status != Game.FINISHED or row.system == "army":
        return []
    return _seats(row.campaign_id, row.pk)


def quartermaster_address(roster: Roster) -> str | None:
    """Where a newer list is looked over: in the campaign whose steps the roster took last."""
    if roster.system != "warband":
        return None
    campaigns = Campaign.objects.filter(
        steps__on=True, trench_crusade=True, archived=False, warbands__roster=roster
    )
    latest = campaigns.order_by(F("warbands__updated").desc(nulls_last=True)).first()
    return reverse("warbands:steps", args=[latest.pk, roster.pk]) if latest else None
