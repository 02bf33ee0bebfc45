"""Putting a tap from a game's page to the rules, and working out what to show in answer."""

from contextlib import suppress
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from django.http import QueryDict

from games.log import writing
from games.log.reading import load
from games.models import Game
from games.play.screens import NO_REFUSAL, RefusedTap
from games.web.ids import whole_number
from scoring.engine import game as rules
from scoring.engine.asides import HIDE, LOOK, Looked
from scoring.engine.correcting import Unconfirmed
from scoring.engine.forces import Side
from scoring.engine.mechanic import Who
from scoring.engine.prompts import Button, read_tap
from scoring.engine.ruling import find_command, looking
from scoring.engine.taps import Actor, Answers, Refused, Values

CLOSE = "close"
# How long one logged look covers a private screen. Without scripts, the screen then gives way.
PRIVATE_SECONDS = 90


class Outcome(NamedTuple):
    row: Game
    game: rules.Game
    refused: RefusedTap = NO_REFUSAL
    private_side: Side | None = None  # Whose private screen the laptop shows next.


def tap(row: Game, actor: Actor, posted: QueryDict, *, resent: bool = False) -> Outcome:
    """A tap is `resent` if it got no answer. Finding it already stored is then a success."""
    do, arguments = read_tap(posted.get("tap", ""))
    values = dict(posted.lists()) | arguments
    answers, game = Answers(values), load(row)
    if do == CLOSE:
        return _close(row, actor, answers.get("side"))
    secret = actor == "referee" and _is_private(game, do)
    if secret or (actor == "referee" and do == LOOK and resent):
        _renew_look(row, game, answers.get("side"))
    seen, form = whole_number(answers.get("seen")) or 0, answers.get("form")
    request, refused = _request_id(actor, do, values, secret=secret), NO_REFUSAL
    try:
        row, game, repeated = writing.tap(row.pk, actor, do, values, seen=seen, request=request)
        if repeated and not resent:
            refused = RefusedTap("That tap is already recorded, and counts once.", form)
    except Refused as refusal:
        row.refresh_from_db()
        game = load(row)
        refused = RefusedTap(refusal.message, form, refusal.field, answers.get("unit"), posted)
        if isinstance(refusal, Unconfirmed):
            same_tap = f"{posted['tap']} agreed={refusal.preview.digest}"
            agree = Button("Save the correction", do, same_tap, tone="main")
            refused = replace(refused, preview=refusal.preview.panel, agree=agree)
    if secret or (do == LOOK and not refused.message):
        if (side := looking(game)) == answers.get("side"):
            return Outcome(row, game, refused, side)
        # What was typed on a private screen must not come back on the shared one.
        refused = RefusedTap(refused.message)
    return Outcome(row, game, refused)


def _is_private(game: rules.Game, do: str) -> bool:
    found = find_command(game.state.setup, do)
    return found is not None and found[1].who is Who.PRIVATE


def _request_id(actor: Actor, do: str, values: Values, *, secret: bool) -> str:
    """The same tap on the same screen is the same request.

    On the laptop a secret's value is left out, or a repeated guess would tell whether it was right.
    """
    names = ("seen", "side") if secret else sorted(values.keys() - {"csrfmiddlewaretoken"})
    content = repr([actor, do, [values.get(name) for name in names]])
    return blake2b(content.encode(), digest_size=12).hexdigest()


def _close(row: Game, actor: Actor, side: str) -> Outcome:
    """Hide a private screen. Its look may have ended already, or given way to the other side's."""
    game = load(row)
    if (opened := looking(game)) and side in (opened, ""):
        with suppress(Refused):
            row, game, _ = writing.tap(row.pk, actor, HIDE, {})
    return Outcome(row, game)


def _renew_look(row: Game, game: rules.Game, side: str) -> None:
    """Log an old look again before it shows anything more.

    A private screen that was reloaded or left, rather than hidden, leaves its look open.
    """
    if looking(game) != side:
        return
    look = next(e for e in reversed(game.entries) if Looked(looking(game)) in e.events)
    if writing.now() - look.at > PRIVATE_SECONDS:
        with suppress(Refused):
            writing.tap(row.pk, "referee", LOOK, {"side": [side]})
