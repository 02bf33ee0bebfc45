"""Rendering a game for one viewer. Templates get that viewer's view, and never the game."""

from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict
from django.template.loader import render_to_string

from games.models import Game
from games.play.claims import cover, open_to_claims
from scoring.engine import game as rules
from scoring.engine.forces import Side
from scoring.engine.prompts import read_tap
from scoring.engine.taps import Actor
from scoring.engine.view import private, view

LOG_LINES = 8


@dataclass
class Slip:
    """A tap that changed nothing: why, and what was typed."""

    message: str = ""
    field_name: str = ""
    typed: QueryDict = field(default_factory=QueryDict)
    placed: bool = False

    def at(self, form: str) -> bool:
        return bool(self.message) and self.typed.get("form") == form

    def about(self, unit_id: str) -> bool:
        return read_tap(self.typed.get("tap", ""))[1].get("unit") == [unit_id]

    def place(self) -> str:
        """The message goes beside its field or form, or on top if they are no longer shown."""
        self.placed = True
        return self.message


@dataclass
class Screen:
    """What every form on the screen needs."""

    action: str
    seen: int
    token: str
    slip: Slip


def fragment(
    row: Game,
    game: rules.Game,
    actor: Actor | None,
    *,
    token: str = "",
    slip: Slip | None = None,
    private_side: Side | None = None,
) -> str:
    """The live part of the page. A stream's has no `token`: scripts send the page's own."""
    context: dict[str, Any] = {
        "row": row,
        "view": view(game, actor, log=LOG_LINES),
        "screen": Screen(f"/games/{row.pk}/", game.version, token, slip or Slip()),
    }
    if private_side:
        return render_to_string(
            "games/_private.html", context | {"own": private(game, private_side)}
        )
    context["claims"] = claims = bool(actor) and open_to_claims(game.state)
    if claims and (actor == "red" or actor == "blue"):
        context["cover"] = cover(game.state, actor)
    return render_to_string("games/_live.html", context)
