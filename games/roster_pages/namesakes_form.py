"""Asking which line of a newer list each of a roster's namesakes has become."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import QueryDict

from games.roster_pages.roster_form import MOST_CHOICES
from rosters.importers import ListedUnit
from rosters.importers.listing import ARMY
from rosters.matching import Doubt, Matching, Pairs, keeps_name, likeness
from rosters.models import Unit
from rosters.rows import describe
from scoring.engine.words import counted, figure, listed

_GONE = "gone"
_ASK = "Choose its line, or say that it is not in this list."


class NamesakesForm(forms.Form):
    """A field for each unit in doubt. Lines that are just alike, as in a stack, are one choice."""

    def __init__(self, matching: Matching, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.matching = matching
        alike = defaultdict(list)
        for index in matching.unpaired:
            alike[likeness(matching.entries[index])].append(index)
        # The indexes of the entries behind each choice, under the first of them.
        self.lines = {indexes[0]: indexes for indexes in alike.values()}
        self.labels = {first: self._label(first) for first in self.lines}
        self.units: dict[str, Unit] = {}
        for doubt in matching.doubts:
            for unit in doubt.units:
                self.units[f"unit-{unit.pk}"] = unit
                self.fields[f"unit-{unit.pk}"] = self._question(unit, doubt)

    def summary(self, unit: Unit | ListedUnit) -> str:
        """Such as “35 ducats, Elite, with Jezzail and Shield”."""
        if self.matching.system == ARMY:
            size = unit.size if isinstance(unit, Unit) else unit.models
            facts = [counted(size, "model"), f"{figure(unit.cost)} points"]
        else:
            promoted = isinstance(unit, Unit) and unit.pk in self.matching.elites
            tags = {*unit.tags, "elite"} if promoted else unit.tags
            facts = [f"{figure(unit.cost)} ducats", describe(self.matching.system, tags)]
        return ", ".join([*facts, f"with {listed(unit.kit)}"] if unit.kit else facts)

    @property
    def lines_in_doubt(self) -> list[str]:
        doubted = {index for doubt in self.matching.doubts for index in doubt.indexes}
        return [label for first, label in self.labels.items() if first in doubted]

    def _label(self, first: int) -> str:
        entry, count = self.matching.entries[first], len(self.lines[first])
        return f"{entry.name}{f' ({count} alike)' if count > 1 else ''}: {self.summary(entry)}"

    def _question(self, unit: Unit, doubt: Doubt) -> forms.ChoiceField:
        """It may have been renamed, so every line without an owner is offered, namesakes first."""
        entries, namesakes = self.matching.entries, set(doubt.indexes)
        same = [
            first
            for first in self.lines
            if keeps_name(entries[first], unit) and self.matching.fits(first, unit, doubt)
        ]
        offered = sorted(self.lines, key=lambda first: (first not in same, first not in namesakes))
        # Beside a recruit and a promoted line, the one that looks unchanged may be the recruit.
        renamed = any(not keeps_name(entries[index], unit) for index in doubt.indexes)
        misleading = unit.removed or (renamed and len(doubt.indexes) > len(doubt.units))
        initial: int | str = same[0] if same and not misleading else ""
        if unit.pk in self.matching.fallen:
            # A line to spare may be a recruit in its place, or be kept for another campaign.
            living = sum(other.pk not in self.matching.fallen for other in doubt.units)
            initial = "" if len(doubt.indexes) > living else _GONE
        return forms.ChoiceField(
            label=f"{unit.name} is now",
            choices=[
                ("", "Choose…"),
                *((first, self.labels[first]) for first in offered[:MOST_CHOICES]),
                (_GONE, "Not in this list"),
            ],
            initial=initial,
            error_messages={"required": _ASK, "invalid_choice": _ASK},
        )

    def clean(self) -> dict[str, Any]:
        chosen = defaultdict(list)
        for name, answer in self.cleaned_data.items():
            if answer != _GONE:
                chosen[int(answer)].append(name)
        self.pairs: Pairs = dict(self.matching.pairs)
        for first, names in chosen.items():
            indexes, units = self.lines[first], [self.units[name] for name in names]
            self.pairs |= zip(indexes, units, strict=False)
            if len(units) > len(indexes):
                message = (
                    f"The list has only {len(indexes)} like this, and {len(units)} are chosen."
                )
                for name in names:
                    self.add_error(name, message)
        return self.cleaned_data
