"""One game's own settings, which stay chosen while the referee tries other scenarios."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from django import forms

from games.house.fields import SettingField, same_text
from games.house.values import offered, starting_values, variant_key, with_values
from scoring.engine.scenario import Scenario
from scoring.engine.settings import Setting
from scoring.engine.taps import Refused


class Change(NamedTuple):
    """In words, for the page."""

    label: str
    value: str
    instead_of: str = ""


def choice_key(scenario: Scenario, item: Setting) -> str:
    """A number or an option carries over to other scenarios. Words, such as Deeds, do not."""
    return f"{scenario.key}/{item.key}" if item.kind in ("text", "lines") else item.key


def chosen_settings(
    sent: Mapping[str, Any], *, scenarios: list[Scenario], club: Mapping[str, str]
) -> dict[str, str]:
    """All that the referee has changed, under any scenario, by `choice_key`.

    The page's hidden field `chosen` holds the earlier changes, and `settings_for` names the
    scenario whose settings it showed, which may not be the one that is now picked.
    """
    chosen = dict(parse_qsl(sent.get("chosen", ""), keep_blank_values=True))
    shown = next((s for s in scenarios if variant_key(s) == sent.get("settings_for")), None)
    if not shown:
        return chosen
    initial = starting_values(shown, club)
    for item in offered(shown):
        key, text = choice_key(shown, item), sent.get(item.key)
        if text is None or same_text(text, chosen.get(key, initial[item.key])):
            continue
        if same_text(text, initial[item.key]):
            del chosen[key]
        else:
            chosen[key] = text
    return chosen


class GameSettingsForm(forms.Form):
    """The settings that a scenario offers: as the club has them, unless chosen otherwise."""

    def __init__(
        self, *, scenario: Scenario, chosen: Mapping[str, str], club: Mapping[str, str]
    ) -> None:
        self.scenario, self.chosen = scenario, chosen
        self.adapted: Scenario | None = None  # The scenario with these settings, once valid.
        items, initial = offered(scenario), starting_values(scenario, club)
        super().__init__(
            {i.key: chosen.get(choice_key(scenario, i), initial[i.key]) for i in items}
        )
        self.fields.update({i.key: SettingField(i, initial=initial[i.key]) for i in items})

    def clean(self) -> None:
        if not self.errors:
            try:
                self.adapted = with_values(self.scenario, self.cleaned_data)
            except Refused as refusal:
                self.add_error(None, refusal.message)

    @property
    def settings_for(self) -> str:
        return variant_key(self.scenario)

    @property
    def changes(self) -> dict[str, Change]:
        """How this game differs from what the club would play, by setting."""
        return {
            name: Change(field.setting.label, field.in_words(text), field.in_words(field.initial))
            for name, field in self.fields.items()
            if isinstance(field, SettingField)
            and not same_text(text := self.data[name], field.initial)
        }

    def set_aside(self, scenarios: list[Scenario]) -> list[Change]:
        """What was chosen under another scenario, and does not apply to this one."""
        here = {choice_key(self.scenario, item) for item in offered(self.scenario)}
        if not (unused := [key for key in self.chosen if key not in here]):
            return []
        items = {choice_key(s, item): item for s in scenarios for item in offered(s)}
        return [
            Change(items[key].label, SettingField(items[key]).in_words(self.chosen[key]))
            for key in unused
            if key in items
        ]
