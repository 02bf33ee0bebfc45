"""Form fields for the mechanics' settings. The rules decide which values are good."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from scoring.engine.settings import Setting, changed, settings_of
from scoring.engine.taps import Refused
from scoring.mechanics import CATALOGUE

_MECHANICS = {mechanic.key: mechanic for mechanic in CATALOGUE}
_SWITCH = {"yes": "Yes", "no": "No"}


class SettingField(forms.Field):
    """One setting. It cleans to tidy text, which is how `scoring.engine.settings` takes values."""

    def __init__(self, setting: Setting, *, initial: str | None = None) -> None:
        self.setting = setting
        self.choices = list((_SWITCH if setting.kind == "switch" else setting.choices).items())
        widget: forms.Widget
        if self.choices:
            widget = forms.Select()
        elif setting.kind == "lines":
            widget = forms.Textarea({"rows": 4})
        else:
            widget = forms.TextInput({"inputmode": "numeric"} if setting.kind == "number" else {})
        initial = setting.value if initial is None else initial
        super().__init__(label=setting.label, initial=initial, required=False, widget=widget)

    def to_python(self, value: Any) -> str:
        key, text = self.setting.key, value or ""
        if text == self.setting.value:
            return str(text)
        try:
            mechanic = changed(_MECHANICS[key.partition(".")[0]], {key: [text]})
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        return next(item.value for item in settings_of(mechanic) if item.key == key)

    def in_words(self, text: str) -> str:
        """A value on one line, as a person would read it."""
        return dict(self.choices).get(text) or "; ".join(_lines(text)) or "none"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]


def same_text(one: str, other: str) -> bool:
    """Whether two values of a setting differ only in blank lines and the spaces around lines."""
    return _lines(one) == _lines(other)


def overlaid(*layers: Mapping[str, Any]) -> MultiValueDict[str, str]:
    """Data for a form, from dictionaries of texts or lists of texts. Later layers win."""
    data: MultiValueDict[str, str] = MultiValueDict()
    for layer in layers:
        for name, value in layer.lists() if isinstance(layer, MultiValueDict) else layer.items():
            data.setlist(name, [value] if isinstance(value, str) else list(value))
    return data
