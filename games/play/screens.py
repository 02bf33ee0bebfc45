"""Rendering a game for one viewer. Templates get that viewer's view, and never the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse

from games.models import Game
from games.play import cards
from games.play.layout import layout
from games.warbands.waiting import after_game
from scoring.engine import game as rules
from scoring.engine.claims import Cover, cover, open_to_claims
from scoring.engine.correcting import offered
from scoring.engine.events import Event
from scoring.engine.forces import Side
from scoring.engine.log_lines import LogLine
from scoring.engine.prompts import Button, Field, Form, Panel
from scoring.engine.story import Corrected
from scoring.engine.taps import Actor
from scoring.engine.view import private, view

LOG_LINES = 8


@dataclass(frozen=True)
class RefusedTap:
    """A tap that changed nothing: why, and where on the page it was made. Empty if none was."""

    message: str = ""
    form: str = ""
    field_name: str = ""
    unit_id: str = ""
    typed: QueryDict | None = None  # None if the form should go back to its present values.
    # For a correction that does more than it names: what it would do, and the button that saves it.
    preview: Panel | None = None
    agree: Button | None = None

    @property
    def tap(self) -> str:
        return self.typed.get("tap", "") if self.typed else ""

    def at(self, form: str) -> bool:
        return self.form == form

    def among(self, forms: Iterable[Form]) -> bool:
        return any(self.at(form.key) for form in forms)

    def values(self, field: Field) -> Sequence[str]:
        return field.present if self.typed is None else self.typed.getlist(field.name)


NO_REFUSAL = RefusedTap()


@dataclass(frozen=True)
class Screen:
    """What every form on the screen needs."""

    action: str
    seen: int
    token: str
    refused: RefusedTap
    claims: bool = False
    cover: Cover | None = None


def correction_links(
    row: Game, game: rules.Game, actor: Actor | None, lines: Iterable[LogLine]
) -> dict[int, str]:
    """By entry number, the address at which this viewer can correct that line of the log."""
    if actor != "referee" or not (corrections := offered(game.state).values()):
        return {}
    kinds: tuple[type[Event], ...] = (Corrected, *(k for c in corrections for k in c.kinds))
    page = reverse("play:game", args=[row.pk])
    return {
        line.number: f"{page}?correct={line.number}"
        for line in lines
        if not line.struck
        and any(isinstance(event, kinds) for event in game.entries[line.number - 1].events)
    }


def fragment(
    row: Game,
    game: rules.Game,
    actor: Actor | None,
    *,
    token: str = "",
    refused: RefusedTap = NO_REFUSAL,
    private_side: Side | None = None,
    unit_id: str = "",
) -> str:
    """The live part of the page. A stream's has no `token`: scripts send the page's own."""
    seen = view(game, actor, log=LOG_LINES)
    context: dict[str, Any] = {"row": row, "view": seen}
    if private_side:
        screen = _screen(row, game, actor, token, refused)
        context |= {"screen": screen, "own": private(game, private_side)}
        return render_to_string("games/_private.html", context)
    if refused.form.startswith(cards.KEY_PREFIX):
        card = cards.card(seen, refused.unit_id)
    elif card := cards.card_asking(seen, refused.unit_id, refused.tap, refused.field_name):
        refused = NO_REFUSAL
    else:
        card = cards.card(seen, unit_id)
    context |= {
        "screen": _screen(row, game, actor, token, refused),
        "layout": layout(seen),
        "links": correction_links(row, game, actor, seen.log),
        "card": card,
        "steps": after_game(row),
    }
    return render_to_string("games/_live.html", context)


def unit_card(row: Game, game: rules.Game, actor: Actor | None, unit_id: str) -> str:
    """The card alone, for a page that is already open. Empty if the game has no such unit."""
    card = cards.card(view(game, actor, log=1), unit_id)
    context = {"card": card, "screen": _screen(row, game, actor, "", NO_REFUSAL)}
    return render_to_string("games/_unit.html", context) if card else ""


def _screen(
    row: Game, game: rules.Game, actor: Actor | None, token: str, refused: RefusedTap
) -> Screen:
    claims = bool(actor) and open_to_claims(game.state)
    fold = cover(game.state, actor) if claims and (actor == "red" or actor == "blue") else None
    return Screen(reverse("play:game", args=[row.pk]), game.version, token, refused, claims, fold)
