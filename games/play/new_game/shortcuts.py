"""The buttons that fill in part of the New game form."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db.models import QuerySet

from games.house.values import variant_key
from games.log.reading import UnreadableLog, load
from games.models import Game
from games.web.ids import whole_number
from scoring.campaigns import scenario_row
from scoring.engine.prompts import ROLL_FOR_ME
from scoring.engine.settings import settings_of
from scoring.engine.words import figure


def games_at_tables() -> QuerySet[Game]:
    return Game.objects.filter(archived=False).exclude(table_number=None)


def _like(game_id: int | None) -> dict[str, str]:
    """The terms of that game, or else of the table that was started last."""
    games = Game.objects.filter(pk=game_id) if game_id else games_at_tables()
    if not (row := games.order_by("id").last()):
        return {}
    try:
        setup = load(row).state.setup
    except UnreadableLog:
        return {}
    settings = {i.key: i.value for m in setup.scenario.mechanics for i in settings_of(m)}
    return settings | {
        "scenario": setup.scenario.key,
        "settings_for": variant_key(setup.scenario),
        "chosen": "",
        "campaign": str(row.campaign_id or ""),
        "limit": "" if setup.limit is None else figure(setup.limit),
        "players_score": "yes" if setup.players_score else "",
    }


def filled_in(sent: Mapping[str, Any]) -> dict[str, str]:
    """The fields that the pressed button fills in, if it is a shortcut."""
    if "like" in sent:
        return _like(whole_number(sent["like"]))
    if pair := sent.get("pair"):
        red, _, blue = pair.partition(" ")
        return {"red": red, "blue": blue}
    if die := sent.get("die"):
        die = str(secrets.randbelow(6) + 1) if die == ROLL_FOR_ME else die
        # The page says how many games the warbands had played, which picks the row.
        row = dict(
            zip("12345", scenario_row(whole_number(sent.get("played", "")) or 0), strict=True)
        )
        return {"rolled": die, "scenario": row.get(die, "")}
    return {}
