"""Rendering a game for one viewer. Templates get that viewer's view, and never the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string
from django.urls import reverse

from games.models import Game
from games.play.claims import Cover, cover, open_to_claims
from scoring.engine import game as rules
from scoring.engine.forces import Side
from scoring.engine.prompts import Field, Form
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


def fragment(
    row: Game,
    game: rules.Game,
    actor: Actor | None,
    *,
    token: str = "",
    refused: RefusedTap = NO_REFUSAL,
    private_side: Side | None = None,
) -> str:
    """The live part of the page. A stream's has no `token`: scripts send the page's own."""
    claims = bool(actor) and open_to_claims(game.state)
    fold = cover(game.state, actor) if claims and (actor == "red" or actor == "blue") else None
    action = reverse("play:game", args=[row.pk])
    context: dict[str, Any] = {
        "row": row,
        "view": view(game, actor, log=LOG_LINES),
        "screen": Screen(action, game.version, token, refused, claims, fold),
    }
    if private_side:
        context["own"] = private(game, private_side)
    return render_to_string(f"games/{'_private' if private_side else '_live'}.html", context)
