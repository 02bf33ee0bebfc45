"""The form on which the referee changes the built-in scenarios' values for the whole club."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS
from django.utils.datastructures import MultiValueDict
from msgspec.structs import replace

from games.house.fields import SettingField, overlaid, same_text
from games.house.values import club_values, offered, store_club_values, stored_key
from games.web.forms import EditForm
from scoring.engine.forces import SYSTEMS
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.settings import Setting, changed, settings_of
from scoring.mechanics import CATALOGUE
from scoring.scenarios import BUILT_IN

ALL = "all"


class Group(NamedTuple):
    title: str
    house: bool  # Whether it holds house values, rather than one scenario's Deeds and options.
    settings: dict[str, Setting]  # With their usual values, by the keys that they are stored under.


@cache
def groups() -> list[Group]:
    """House values by mechanic, and then each scenario's own."""
    shared = {i.key: i for s in BUILT_IN for i in offered(s) if i.standing == "house"}
    found = [
        Group(m.title, True, {i.key: shared[i.key] for i in settings_of(m) if i.key in shared})
        for m in CATALOGUE
    ]
    for scenario in BUILT_IN:
        suits_both = sum(other.key == scenario.key for other in BUILT_IN) > 1
        title = scenario.title + (f", for {SYSTEMS[scenario.system]}" if suits_both else "")
        own = {stored_key(scenario, i): i for i in offered(scenario) if i.key not in shared}
        found.append(Group(title, False, own))
    return [group for group in found if group.settings]


def usual_values(group_title: str = ALL) -> dict[str, str]:
    chosen = (group for group in groups() if group_title in (ALL, group.title))
    return {key: item.value for group in chosen for key, item in group.settings.items()}


def _problems(scenario: Scenario, values: Mapping[str, list[str]]) -> list[str]:
    mechanics = Mechanics(changed(mechanic, values) for mechanic in scenario.mechanics)
    return replace(scenario, mechanics=mechanics).problems()


class HouseValuesForm(EditForm, forms.Form):
    """Saving writes only what this form changed, so it needs no lock against other devices."""

    def __init__(self, data: MultiValueDict[str, str] | None = None) -> None:
        initial = usual_values() | club_values()
        super().__init__(None if data is None else overlaid(initial, data), initial=initial)
        for group in groups():
            self.fields.update({key: SettingField(item) for key, item in group.settings.items()})

    def clean(self) -> None:
        """Every built-in scenario must still work."""
        for scenario in BUILT_IN:
            for key, problem in self._faults_in(scenario):
                if problem not in self.errors.get(key or NON_FIELD_ERRORS, ()):
                    self.add_error(key, problem)

    def _faults_in(self, scenario: Scenario) -> Iterator[tuple[str | None, str]]:
        """Each problem, with the field that causes it: putting that field back would cure it."""
        keys = {item.key: stored_key(scenario, item) for item in offered(scenario)}
        good = self.cleaned_data
        values = {name: [good[key]] for name, key in keys.items() if key in good}
        for problem in _problems(scenario, values):
            causes = [
                name
                for name in values
                if problem not in _problems(scenario, {k: values[k] for k in values if k != name})
            ]
            yield from ((keys[name], problem) for name in causes)
            if not causes:
                yield None, f"{scenario.title}: {problem}"

    def unusual(self, group_title: str = ALL) -> list[forms.BoundField]:
        """The fields that now hold something other than their usual value."""
        usual = usual_values(group_title)
        return [self[key] for key in usual if not same_text(self[key].value(), usual[key])]

    def save(self) -> None:
        values = {key: text for key, text in self.cleaned_data.items() if text != self.initial[key]}
        store_club_values(values=values, usual=usual_values())
