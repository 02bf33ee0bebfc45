"""The referee's changes to a draft's scenarios, which any of its buttons saves."""

from django import forms
from django.http import QueryDict

from games.history.long_choices import LongChoiceField
from games.rounds.drafting import seats_of
from games.rounds.scenarios import UNNAMED, Scenarios
from games.rounds.sheets import Sheet
from games.web.forms import EditForm, Texts


class DraftForm(EditForm, forms.Form):
    saved_whole = True
    changed_elsewhere = (
        "The pairs were changed on another device, so nothing was done. Here they are now."
    )

    def __init__(self, sheet: Sheet, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.sheet, scenarios = sheet, Scenarios()
        self.titles = {system: scenarios.titles(system) for system in ("army", "warband")}
        for table in sheet.tables:
            pairing = table.pairing
            titles = self.titles.get(pairing.system) or self.titles["army"] | self.titles["warband"]
            self.fields[f"scenario-{pairing.pk}"] = LongChoiceField(
                label=f"Scenario at table {table.number}",
                choices=[*titles.items(), ("", "Another, on paper")],
                initial=pairing.scenario,
                required=False,
            )
            self.fields[f"paper-{pairing.pk}"] = forms.BooleanField(
                label="On paper", initial=pairing.on_paper, required=False
            )

    def stored(self) -> Texts:
        """With who sits where, so that nobody starts pairs that they have not seen."""
        seats = seats_of(self.sheet).items()
        return super().stored() | {"seats": [f"{id} {p.pk} {side}" for id, (p, side) in seats]}

    @property
    def stale(self) -> bool:
        return self.changed_elsewhere in self.non_field_errors()

    def save(self) -> None:
        titles = self.titles["army"] | self.titles["warband"]
        for pairing in (table.pairing for table in self.sheet.tables):
            key = self.cleaned_data[f"scenario-{pairing.pk}"]
            on_paper = self.cleaned_data[f"paper-{pairing.pk}"] or not key
            if (key, on_paper) != (pairing.scenario, pairing.on_paper):
                pairing.scenario, pairing.scenario_title = key, titles.get(key, UNNAMED)
                pairing.on_paper, pairing.note = on_paper, ""
                pairing.save()
