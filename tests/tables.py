"""Stored games for tests, built through real commands, and taps over HTTP."""

import re
import uuid
from datetime import date
from html import unescape

from games.demo.club import opened, worked_rosters
from games.demo.worked import WORKED, as_form, played
from games.log import writing
from games.log.reading import load
from scoring.engine.settings import adapted
from scoring.scenarios import built_in
from tests.factories import PlayerFactory

EVENING = 1_798_000_000.0


def rosters(red=None, blue=None):
    """The worked games' four lists, as "red army", "blue warband" and so on."""
    return worked_rosters(red or PlayerFactory(name="Maud"), blue or PlayerFactory(name="Otto"))


def begun(scenario, lists, **options):
    red, blue = (lists[f"{side} {scenario.system}"] for side in ("red", "blue"))
    return opened(scenario, red, blue, EVENING, **options)


def stored(game, **filed):
    """Store a game that was played in memory."""
    filed.setdefault("played_on", date(2027, 1, 2))
    return writing.store(game, origin=uuid.uuid4().hex, **filed)


def worked(title, /, lists=None, *, until=None, **filed):
    """Store a worked game: all of it, its first `until` taps, or those before that command."""
    plan = WORKED[title]
    if isinstance(until, str):
        until = [do for do, _ in plan.taps].index(until)
    scenario = adapted(built_in(plan.scenario, plan.system), plan.settings)
    game = begun(scenario, lists or rosters(), in_campaign=bool(filed.get("campaign")))
    return stored(played(game, plan.taps[:until], pace=60), **{"title": title, **filed})


def game_of(row):
    row.refresh_from_db()
    return load(row)


def post(client, row, do, seen=None, form="", **values):
    """A tap as htmx sends it, from an up-to-date screen unless `seen` says otherwise."""
    game = game_of(row)
    data = {"tap": do, "seen": seen or game.version, "form": form}
    data |= as_form(game.state.setup, values)
    return client.post(f"/games/{row.pk}/", data, headers={"hx-request": "true"})


def refusal(response):
    """The message of a tap that changed nothing."""
    assert response.status_code == 422
    return unescape(re.search(r'class="refusal"[^>]*>(.*?)</p>', response.text, re.DOTALL)[1])
