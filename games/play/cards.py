"""A unit's card: the forms on which all that happens to one unit is entered."""

from typing import NamedTuple

from msgspec.structs import replace

from scoring.engine.forces import Unit
from scoring.engine.prompts import Button, Form
from scoring.engine.view import View

KEY_PREFIX = "unit-"  # Of every form on a card.


class Card(NamedTuple):
    unit: Unit
    forms: tuple[Form, ...]


def card(view: View, unit_id: str) -> Card | None:
    unit = view.state.setup.units.get(unit_id)
    return Card(unit, view.unit_forms(unit_id)) if unit else None


def card_asking(view: View, unit_id: str, tap: str, field_name: str) -> Card | None:
    """For a tap on a unit's row that lacks an answer, such as where the treasure goes.

    Each answer is a button that makes the same tap again, complete.
    """
    for form in view.unit_forms(unit_id):
        tapped = next((button for button in form.buttons if button.tap == tap), None)
        question = next((field for field in form.fields if field.name == field_name), None)
        if tapped and question:
            answers = tuple(
                Button(option.label, tapped.do, f"{tap} {field_name}={option.value}")
                for option in question.options
            )
            others = tuple(field for field in form.fields if field is not question)
            label = f"{tapped.label}. {question.label}"
            asking = replace(form, buttons=answers, fields=others, label=label)
            return Card(view.state.setup.units[unit_id], (asking,))
    return None
