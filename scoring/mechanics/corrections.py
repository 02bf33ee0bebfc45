"""Putting an older mistake right: the referee's form, and which facts give way."""

from collections.abc import Sequence
from typing import TypeVar

from scoring.engine.events import InTurn
from scoring.engine.prompts import REASON, Field, Form, Option, button
from scoring.engine.state import State

Fact = TypeVar("Fact", bound=InTurn)
AS_RECORDED = "As recorded, or else this turn"


def turn_field(state: State, blank: str = "", first: int = 1, last: int | None = None) -> Field:
    turns = range(first, (state.turn if last is None else last) + 1)
    options = tuple(Option(str(turn), f"Turn {turn}") for turn in turns)
    return Field("turn", "In turn", "select", options, blank=blank)


def correction(do: str, label: str, *fields: Field) -> Form:
    return Form(do, (button("Correct it", do),), label, (*fields, REASON), "fold")


def overruled(story: Sequence[Fact], turn: int, *, latest_too: bool) -> list[Fact]:
    """Which of the facts about one thing give way to a correction that is dated `turn`.

    A correction says how things stand now, and since when, so all that came later gives way.
    """
    wrong = [fact for fact in story if fact.turn >= turn]
    if latest_too and not wrong:
        return list(story[-1:])
    return wrong
