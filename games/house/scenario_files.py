"""A house scenario as a small file for another club. Every value that comes in is checked."""

import json
from typing import NoReturn

import msgspec
from django import forms
from msgspec import Struct

from games.house.editor import ScenarioForm, label
from games.house.fields import overlaid
from scoring.engine.scenario import Scenario
from scoring.engine.settings import settings_of
from scoring.mechanics import CATALOGUE

FORMAT, VERSION = "tablemarshal-scenario", 1
# In bytes. The largest file that the editor can make is under half of this.
LARGEST = 500_000
Value = bool | int | str | list[str]


class _Stamp(Struct):
    format: str
    version: int


class _File(_Stamp, forbid_unknown_fields=True):
    title: str
    system: str
    mechanics: dict[str, dict[str, Value]]
    summary: str = ""
    reminders: list[str] = []


def written(scenario: Scenario) -> str:
    mechanics = {
        m.key: {item.name: getattr(m, item.name) for item in settings_of(m)}
        for m in scenario.mechanics
    }
    shared = _File(
        FORMAT,
        VERSION,
        scenario.title,
        scenario.system,
        mechanics,
        scenario.summary,
        list(scenario.reminders),
    )
    return msgspec.json.format(msgspec.json.encode(shared)).decode() + "\n"


def _refuse(message: str) -> NoReturn:
    raise forms.ValidationError(message)


def _parsed(data: bytes) -> _File:
    foreign = "That is not a scenario file. Ask the other club to press Share on theirs."
    if len(data) > LARGEST:
        _refuse(f"That is over {LARGEST // 1000} KB, and no scenario file is so large.")
    try:
        text = data.decode(json.detect_encoding(data))
        stamp = msgspec.json.decode(text, type=_Stamp)
    except (ValueError, RecursionError):
        ours = FORMAT.encode() in data
        _refuse("That file is damaged or cut off. Ask for it again." if ours else foreign)
    if stamp.format != FORMAT:
        _refuse(foreign)
    if stamp.version > VERSION:
        _refuse("That file is from a newer Table Marshal. Update this one, and try again.")
    try:
        return msgspec.json.decode(text, type=_File)
    except ValueError as error:
        _refuse(f"That file is damaged ({str(error)[:120]}). Ask for it again.")


def _as_typed(value: Value) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "\n".join(value) if isinstance(value, list) else " ".join(str(value).splitlines())


def read(data: bytes) -> ScenarioForm:
    """The editor, filled in. Raises `ValidationError` unless it accepts every value."""
    shared = _parsed(data)
    names = {"title": "its name", "system": "its system", "summary": "its summary"}
    texts = {name: getattr(shared, name) for name in names}
    texts["reminders"], names["reminders"] = _as_typed(shared.reminders), "its reminders"
    for m in CATALOGUE:
        names |= {item.key: f"{label(m)}, “{item.label}”" for item in settings_of(m)}
    given = {
        f"{key}.{name}": _as_typed(value)
        for key, settings in shared.mechanics.items()
        for name, value in settings.items()
    }
    unknown = [*shared.mechanics.keys() - {m.key for m in CATALOGUE}, *given.keys() - names.keys()]
    if unknown:
        _refuse(
            f"That file uses {unknown[0][:40]!r}, which this Table Marshal does not have. "
            "It may be from a newer one."
        )
    form = ScenarioForm(overlaid({"on": list(shared.mechanics)}, texts, given))
    for field, messages in form.errors.items():
        _refuse(f"That file has a bad value for {names[field]}. {messages[0]}")
    if form.problems:
        _refuse(f"That scenario cannot work. {' '.join(form.problems)}")
    return form


class LoadForm(forms.Form):
    file = forms.FileField(
        label="Scenario file",
        help_text="They get it by pressing Share. You can read it before it is saved.",
        allow_empty_file=True,
        error_messages={"required": "Choose a scenario file first."},
        widget=forms.FileInput({"required": "", "accept": ".json"}),
    )

    def clean_file(self) -> ScenarioForm:
        return read(self.cleaned_data["file"].read(LARGEST + 1))
