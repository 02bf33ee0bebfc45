"""Checking the editor's rows, and making units of them."""

import re
from collections.abc import Mapping, Sequence
from copy import copy
from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict

from games.roster_pages.packing import unpack
from rosters.fields import NameField
from rosters.importers.listing import ARMY, CENT, MAX_COST, MAX_MODELS
from rosters.importers.values import number, visible
from rosters.models import Unit
from rosters.rows import CHAMPION, ON_HIS_OWN, Particulars, Row
from scoring.engine.forces import CHARACTERS, KEYWORDS, KINDS

_TEXTS = ("unit", "name", "models", "cost", "glory", "kind", "champion", "joins", "particulars")
_ASK_FOR_COST = f"Enter a cost from 0 to {MAX_COST:,}, such as 42.5."


class FigureField(forms.Field):
    """A number as people write it in a list: 42.5, 42,5, 42½ or 1,250."""

    def __init__(self, least: int, most: int, step: Decimal | int, message: str) -> None:
        super().__init__(required=False, error_messages={"invalid": message})
        self.least, self.most, self.step = least, most, step

    def to_python(self, value: Any) -> Decimal | None:
        if not (value or "").strip():
            return None
        figure = number(value)
        if figure is None or not self.least <= figure <= self.most or figure % self.step:
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return figure


class UnitForm(forms.Form):
    """The typed parts of one row."""

    name = NameField(error_messages={"required": "Give it a name, or remove it."})
    models = FigureField(1, MAX_MODELS, 1, f"Enter a whole number from 1 to {MAX_MODELS}.")
    cost = FigureField(0, MAX_COST, CENT, _ASK_FOR_COST)

    def clean(self) -> None:
        # A model that is bought with Glory may cost no ducats.
        if self.cleaned_data.get("cost", 0) is None and not self.cleaned_data.get("glory"):
            self.add_error("cost", _ASK_FOR_COST)


class WarbandUnitForm(UnitForm):
    glory = FigureField(0, MAX_COST, 1, f"Enter a whole number up to {MAX_COST:,}.")


class ArmyUnitForm(UnitForm):
    kind = forms.ChoiceField(
        choices=[*KINDS.items(), (CHAMPION, "Champion")],
        error_messages={"required": "Choose a kind.", "invalid_choice": "Choose a kind."},
    )
    champion = NameField(required=False)

    def clean(self) -> None:
        super().clean()
        several = (self.cleaned_data.get("models") or 1) > 1
        if several and self.cleaned_data.get("kind") in (*CHARACTERS, CHAMPION):
            self.add_error("models", "A character is 1 model. Give each a row.")


def posted_rows(post: QueryDict) -> list[Row]:
    keys = [found[1] for name in post if (found := re.fullmatch(r"r([0-9]{1,6})-name", name))]
    rows = [Row(key) for key in keys]
    for row in rows:
        at = f"r{row.key}-"
        for part in _TEXTS:
            setattr(row, part, visible(post.get(at + part, getattr(row, part))))
        row.keywords = {tag for tag in KEYWORDS if at + tag in post}
        row.standard, row.remove = at + "standard" in post, at + "remove" in post
        row.guessed = post.get(at + "guessed") == row.kind
    return rows


def units_of(rows: Sequence[Row], system: str, saved: Mapping[str, Unit]) -> list[Unit]:
    """The units that these rows make, unsaved. They are sound only if no row has `errors` after.

    `saved` is every unit that the roster has had, by its id. A warband's row makes a unit for each
    of its models, and a champion's row becomes a part of his regiment.
    """
    unclaimed, by_row = dict(saved), {}
    for row in rows:
        was = unclaimed.pop(row.unit, None)
        by_row[row.key] = _unit(row, system, was)
        if row.unit and not was:
            row.errors["unit"] = "Another row is already that unit. Choose again."
    if system != ARMY:
        return [model for unit in by_row.values() for model in _one_each(unit)]
    for row in rows:
        if row.kind == CHAMPION and row.joins != ON_HIS_OWN:
            _join_regiment(row, by_row)
    return list(by_row.values())


def _unit(row: Row, system: str, was: Unit | None) -> Unit:
    form = (ArmyUnitForm if system == ARMY else WarbandUnitForm)(vars(row))
    row.errors = {name: str(errors[0]) for name, errors in form.errors.items()}
    typed, regiment = form.cleaned_data, system == ARMY and row.kind == "regiment"
    unit = copy(was) if was else Unit()
    unit.name = typed.get("name", row.name)
    unit.size, unit.glory = int(typed.get("models") or 1), int(typed.get("glory") or 0)
    unit.cost = typed.get("cost") or Decimal(0)
    unit.tags = row.tags(system)
    unit.champion = typed.get("champion", "") if regiment else ""
    unit.standard = regiment and row.standard
    if row.particulars:
        listed = unpack(row.particulars, Particulars)
        unit.profile, unit.kit, unit.stated = listed.profile, listed.kit, listed.career
        unit.builder_id = listed.builder_id or unit.builder_id
    return unit


def _one_each(stack: Unit) -> list[Unit]:
    """The row gave the cost of one model. The first keeps the row's record and its command."""
    count, stack.size = stack.size, 1
    recruit = copy(stack)
    recruit.pk, recruit.builder_id, recruit.stated = None, "", {}
    recruit.tags = [tag for tag in stack.tags if tag != "leader"]
    return [stack, *(copy(recruit) for _ in range(1, count))]


def _join_regiment(row: Row, by_row: dict[str, Unit]) -> None:
    regiment = by_row.get(row.joins)
    if regiment is None or regiment.tags != ["regiment"]:
        row.errors["joins"] = "Choose his regiment, or make him a character."
    elif regiment.champion:
        row.errors["joins"] = "That regiment already has a champion."
    else:
        champion = by_row.pop(row.key)
        regiment.champion = champion.name
        regiment.cost += champion.cost
        regiment.size += 1
        if regiment.size > MAX_MODELS:
            row.errors["joins"] = f"With him it has over {MAX_MODELS} models."
        if regiment.cost > MAX_COST:
            row.errors["cost"] = f"With his regiment he costs over {MAX_COST:,}."
