"""How the scenario editor lays the mechanics out: a card for each, under its part of the game."""

import inspect
from functools import cache
from typing import NamedTuple

from django.forms import BoundField

from games.house.editor import SETTINGS, ScenarioForm, label
from scoring.engine.mechanic import Mechanic
from scoring.engine.settings import changed, settings_of
from scoring.mechanics import CATALOGUE

PHASES = BEFORE, EVERY_TURN, SUMS = "Before the battle", "Every turn", "Casualties and points"


class Card(NamedTuple):
    key: str
    title: str
    blurb: str
    phase: str
    on: bool
    hidden: bool  # A hidden card still sends its values, so nothing typed into it is lost.
    fields: list[BoundField]
    unused: set[str]  # The names of house values that make no difference, given the other settings.


# This and the blurb never change while the app runs.
@cache
def _phase(mechanic: Mechanic) -> str:
    """Found from its steps. Some mechanics have steps under only some choices, so all are tried."""
    choices = ({item.key: [one]} for item in SETTINGS[mechanic.key] for one in item.choices)
    variants = (mechanic, *(changed(mechanic, choice) for choice in choices))
    steps = [step for variant in variants for step in variant.steps()]
    if not steps:
        return SUMS
    return EVERY_TURN if any(step.each_turn for step in steps) else BEFORE


@cache
def _blurb(kind: type[Mechanic]) -> str:
    """The first line of the mechanic's module, less any repeat of its title."""
    line = (inspect.getdoc(inspect.getmodule(kind)) or "").partition("\n")[0]
    line = line.removeprefix(f"{kind.title}: ").removeprefix(f"{kind.title}.")
    return line[:1].upper() + line[1:]


def cards_of(form: ScenarioForm) -> list[Card]:
    cards, spares = [], set()
    for usual, mechanic in zip(CATALOGUE, form.mechanics, strict=True):
        kind, on = type(mechanic), mechanic.key in form.on
        # A mechanic that can be used several times shows only one card that is switched off.
        hidden = not on and (kind in spares or not form.suits(mechanic))
        if not on:
            spares.add(kind)
        items = list(settings_of(mechanic))
        card = Card(
            key=mechanic.key,
            title=label(mechanic),
            blurb=_blurb(kind),
            phase=_phase(usual),
            on=on,
            hidden=hidden,
            fields=[form[item.key] for item in items],
            unused={item.key for item in items if item.standing == "house" and not item.offered},
        )
        cards.append(card)
    return cards
