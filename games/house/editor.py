"""The form that builds a house scenario. A shared file comes through it too, for its checks."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cached_property

from django import forms
from django.db import IntegrityError, transaction
from django.utils.datastructures import MultiValueDict

from games.house.fields import SettingField, overlaid
from games.house.values import starting_values
from games.models import HouseScenario
from games.web.forms import EditForm, LineField, Texts
from rosters.fields import NameField
from scoring import codec
from scoring.engine.forces import SYSTEMS
from scoring.engine.mechanic import Mechanic
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.settings import changed, read_lines, settings_of
from scoring.engine.taps import Answers, Refused
from scoring.mechanics import CATALOGUE, Length, Turns
from scoring.scenarios import BUILT_IN

LONGEST_SUMMARY = 300
# What "Build a scenario" starts from.
BARE = Scenario("", "", "warband", "", Mechanics([Length(turns=4), Turns()]))
# Each mechanic's settings, with their usual values.
SETTINGS = {mechanic.key: list(settings_of(mechanic)) for mechanic in CATALOGUE}
_USUAL = {item.key: item.value for items in SETTINGS.values() for item in items}
_NAME_TAKEN = "The club has a scenario of that name{where}. Give this another."


def values_of(scenario: Scenario, club: Mapping[str, str]) -> MultiValueDict[str, str]:
    """The form's data for a scenario. Mechanics that it does not use get the club's values."""
    return overlaid(
        {key: club.get(key, usual) for key, usual in _USUAL.items()},
        {item.key: item.value for m in scenario.mechanics for item in settings_of(m)},
        starting_values(scenario, club),
        {
            "on": list(scenario.by_key),
            "title": scenario.title,
            "system": scenario.system,
            "summary": scenario.summary,
            "reminders": "\n".join(scenario.reminders),
        },
    )


def label(mechanic: Mechanic) -> str:
    """Its title, numbered if it is the second or third use of one mechanic: "Tally 2"."""
    alike = [other.key for other in CATALOGUE if type(other) is type(mechanic)]
    place = alike.index(mechanic.key)
    return f"{mechanic.title} {place + 1}" if place else mechanic.title


def title_for_a_copy(title: str) -> str:
    taken = {name.casefold() for name in HouseScenario.objects.values_list("title", flat=True)}
    names = (f"{title[:100]} (copy{f' {n}' * (n > 1)})" for n in range(1, len(taken) + 2))
    return next(name for name in names if name.casefold() not in taken)


class ScenarioForm(EditForm, forms.Form):
    """Always bound, because the page shows how the scenario would play as it is filled in.

    The data's `on` lists the mechanics that are switched on. Every mechanic's settings are fields,
    so that switching one off and on again loses nothing.
    """

    saved_whole = True

    title = NameField(label="Name", error_messages={"required": "Give it a name."})
    system = forms.ChoiceField(
        label="Fought by",
        choices=list(SYSTEMS.items()),
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose who fights it."),
    )
    summary = LineField(
        label="In one sentence (optional)",
        required=False,
        max_length=LONGEST_SUMMARY,
        error_messages=NameField.default_error_messages,
    )
    reminders = forms.CharField(
        label="Reminders for the table (optional)",
        help_text="One a line, in your own words. They are shown at the table, and when printed.",
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self,
        data: MultiValueDict[str, str],
        *,
        row: HouseScenario | None = None,
        saving: bool = False,
    ) -> None:
        """`row` is the scenario being edited. Its name is checked only when `saving`."""
        super().__init__(overlaid(_USUAL, data))
        self.row, self.saving, self.on = row, saving, set(data.getlist("on"))
        self.fields["title"].required = saving
        self.fields.update({i.key: SettingField(i) for items in SETTINGS.values() for i in items})

    def stored(self) -> Texts:
        return {"declaration": [self.row.declaration]} if self.row else {}

    @property
    def shown(self) -> str:
        """A preview hands on what the page first showed, so that Save still notices a clash."""
        if not self.saving and "shown" in self.data:
            return str(self.data["shown"])
        return super().shown

    def clean_title(self) -> str:
        title: str = self.cleaned_data["title"]
        if not self.saving:
            return title
        if any(title.casefold() == other.title.casefold() for other in BUILT_IN):
            raise forms.ValidationError("A built-in scenario has that name. Give yours another.")
        for other in HouseScenario.objects.defer("declaration"):
            if other != self.row and other.title.casefold() == title.casefold():
                where = " in its archive" if other.archived else ""
                raise forms.ValidationError(_NAME_TAKEN.format(where=where))
        return title

    def clean_reminders(self) -> tuple[str, ...]:
        try:
            return read_lines(Answers({"lines": [self.cleaned_data["reminders"]]}), "lines")
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from refusal

    def clean(self) -> None:
        """A bad value does not matter in a mechanic that is switched off."""
        for key in SETTINGS.keys() - self.on:
            for item in SETTINGS[key]:
                self.errors.pop(item.key, None)

    @cached_property
    def mechanics(self) -> list[Mechanic]:
        """Every mechanic, on or off, with those of its settings that are good."""
        self.is_valid()
        good = self.cleaned_data
        unusual = {k: [good[k]] for k, usual in _USUAL.items() if good.get(k, usual) != usual}
        touched = {key.partition(".")[0] for key in unusual}
        return [changed(m, unusual) if m.key in touched else m for m in CATALOGUE]

    @cached_property
    def scenario(self) -> Scenario:
        """As far as the good values describe it."""
        mechanics = Mechanics(m for m in self.mechanics if m.key in self.on)
        return Scenario(
            key="house",
            title=self.cleaned_data.get("title", ""),
            system=self.cleaned_data.get("system", BARE.system),
            summary=self.cleaned_data.get("summary", ""),
            mechanics=mechanics,
            reminders=self.cleaned_data.get("reminders", ()),
            own=True,
        )

    @cached_property
    def problems(self) -> list[str]:
        """Why the mechanics that are on cannot make a game together."""
        return list(dict.fromkeys(self.scenario.problems()))

    def suits(self, mechanic: Mechanic) -> bool:
        return mechanic.system in (None, self.scenario.system)

    @cached_property
    def missing(self) -> list[Mechanic]:
        """What would have to be switched on for the mechanics that are on to work."""
        wanted = {type(mechanic) for mechanic in (*self.scenario.mechanics, *BARE.mechanics)}
        found = []
        # A mechanic needs only earlier ones, so one pass backwards finds them all.
        for mechanic in reversed(self.mechanics):
            needed = type(mechanic) in wanted and not self.scenario.mechanic(type(mechanic))
            if needed and self.suits(mechanic):
                found.append(mechanic)
            if mechanic.key in self.on or mechanic in found:
                wanted.update(mechanic.needs())
        return found[::-1]

    def save(self) -> HouseScenario | None:
        """None if anything is wrong. Games keep their own copies, so none of them changes."""
        if not self.is_valid() or self.problems:
            return None
        row = HouseScenario(
            pk=self.row.pk if self.row else None,
            title=self.scenario.title,
            declaration=codec.encode(self.scenario),
        )
        try:
            with transaction.atomic():
                row.save(update_fields=["title", "declaration"] if self.row else None)
        except IntegrityError:
            self.add_error("title", _NAME_TAKEN.format(where=""))
            return None
        return row
