"""The form for a whole roster. The editor and the preview of an import are both this form."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from hashlib import sha256
from typing import Any

from django import forms
from django.http import QueryDict

from games.access.visitors import Visitor
from games.roster_pages.records import records_in_words
from games.roster_pages.unit_form import posted_rows, units_of
from games.web.forms import EditForm, Texts
from rosters.changes import Changes, compare
from rosters.fields import NameField, PlayerNameField
from rosters.importers.listing import ARMY, WARBAND
from rosters.importers.values import number
from rosters.models import Player, Roster, Unit
from rosters.readings import Reading
from rosters.rows import Row, appoint, particulars_of, saved_row, saved_rows, total_cost
from rosters.saving import replace_units
from scoring.engine.forces import MOST_UNITS

MOST_CHOICES = 50
_BACK = "back"
_WHOSE = "Say whose roster this is."


def _text_box() -> forms.TextInput:
    return forms.TextInput({"dir": "auto", "autocomplete": "off"})


@dataclass
class Subject:
    """Who is editing which roster."""

    visitor: Visitor
    # None for a new roster.
    roster: Roster | None = None

    @cached_property
    def saved(self) -> list[Unit]:
        """Every unit that the roster has had."""
        return list(self.roster.units.all()) if self.roster else []

    @cached_property
    def current(self) -> list[Unit]:
        return [unit for unit in self.saved if not unit.removed]

    @cached_property
    def former(self) -> list[Unit]:
        return [unit for unit in self.saved if unit.removed]

    @cached_property
    def records(self) -> dict[int, str]:
        return records_in_words(self.saved)


class RosterForm(EditForm, forms.Form):
    """The units are drawn from `rows`, and become forms only to be checked: see `units_of`.

    A formset of 150 units took 20 ms just to build, which would double the page's time.
    """

    saved_whole = True
    changed_elsewhere = (
        "This roster was changed after you opened this page, so nothing was saved. "
        "Save again to replace those changes with what is here."
    )

    player = forms.ChoiceField(required=False, error_messages={"invalid_choice": _WHOSE})
    new_player = PlayerNameField(
        label="Or a new player", required=False, or_existing=True, widget=_text_box()
    )
    name = NameField(
        label="Roster's name",
        error_messages={"required": "Give the roster a name."},
        widget=_text_box(),
    )
    faction = NameField(required=False, widget=_text_box())
    # The key of the general's or Leader's row, where no row says so itself.
    head = forms.CharField(required=False)

    def __init__(
        self,
        subject: Subject,
        system: str,
        data: QueryDict | None = None,
        *,
        rows: Sequence[Row] = (),
        reading: Reading | None = None,
        initial: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data, initial=dict(initial or {}))
        self.subject, self.system, self.reading = subject, system, reading
        self.rows = list(rows) if data is None else posted_rows(data)
        self.units: list[Unit] = []
        if data is not None:
            appoint(self.rows, system, data.get("head", ""))
        if subject.visitor.is_referee:
            self._offer_players()
        else:
            del self.fields["player"], self.fields["new_player"]
        # A preview offers former units in the rows of its recruits instead.
        self.former = [] if reading else subject.former
        if self.former:
            self._offer_former_units()

    def _offer_players(self) -> None:
        players = Player.objects.filter(archived=False)
        if roster := self.subject.roster:
            players |= Player.objects.filter(pk=roster.player_id)
        field = self.fields["player"]
        assert isinstance(field, forms.ChoiceField)
        choices = [(str(pk), name) for pk, name in players.values_list("pk", "name")]
        field.choices = [("", "Choose…"), *choices]
        if not choices:
            del self.fields["player"]
            self.fields["new_player"].label = "Player's name"
            self.fields["new_player"].widget.attrs["autofocus"] = ""

    def _offer_former_units(self) -> None:
        """Each can come back, or lend its record to a unit that was taken for a recruit."""
        recruits = [unit for unit in self.subject.current if unit.pk not in self.subject.records]
        recruits.sort(key=lambda unit: -unit.pk)
        choices = [("", "Stays off the roster"), (_BACK, "Bring back")]
        choices += [(str(unit.pk), f"Is now {unit.name}") for unit in recruits[:MOST_CHOICES]]
        for unit in self.former:
            self.fields[f"former-{unit.pk}"] = forms.ChoiceField(
                label=unit.name,
                help_text=self.subject.records.get(unit.pk, "No games"),
                choices=choices,
                required=False,
            )

    def stored(self) -> Texts:
        roster = self.subject.roster
        if roster is None:
            return {}
        units = [
            (u.pk, u.name, u.size, u.cost, u.glory, u.tags, u.champion, u.standard)
            for u in self.subject.current
        ]
        everything = repr((roster.player_id, roster.name, roster.faction, units))
        return {"roster": [sha256(everything.encode()).hexdigest()]}

    @cached_property
    def filled(self) -> list[Row]:
        return [row for row in self.rows if row.filled]

    @property
    def heads(self) -> list[Row]:
        return [row for row in self.filled if row.leads(self.system)]

    @property
    def total(self) -> Decimal:
        return total_cost(self.filled, self.system)

    @property
    def candidates(self) -> list[tuple[str, str]]:
        """Who could be general or Leader, the likely ones first."""
        likely = {"character", "elite"}
        rows = sorted(self.filled, key=lambda row: likely.isdisjoint(row.tags(self.system)))
        return [(row.key, row.name) for row in rows]

    @property
    def regiments(self) -> list[tuple[str, str]]:
        return [(row.key, row.name) for row in self.filled if row.kind == "regiment"]

    @property
    def former_answered(self) -> bool:
        return any(self[f"former-{unit.pk}"].value() for unit in self.former)

    def changes(self) -> Changes | None:
        """What this newer list would do to its roster."""
        if not (self.reading and self.subject.roster) or self._too_many(self.filled):
            return None
        units = units_of([copy(row) for row in self.filled], self.system, self._saved_by_id)
        return compare(self.system, units, self.subject.saved)

    @cached_property
    def _saved_by_id(self) -> dict[str, Unit]:
        return {str(unit.pk): unit for unit in self.subject.saved}

    def _too_many(self, rows: Sequence[Row]) -> bool:
        counts = (number(row.models) if self.system == WARBAND else 1 for row in rows)
        return sum(count or 1 for count in counts) > MOST_UNITS

    def clean(self) -> None:
        self._check_player()
        rows = self._with_former_units(self.filled)
        if not rows:
            raise forms.ValidationError("Add at least one unit.")
        if self._too_many(rows):
            raise forms.ValidationError(f"A roster holds at most {MOST_UNITS} units.")
        self.units = units_of(rows, self.system, self._saved_by_id)
        self._check_head([row for row in rows if row.leads(self.system)])
        # Rows that stand in for a former unit are copies, which the page does not draw.
        errors = {row.key: row.errors for row in rows}
        for row in self.rows:
            row.errors = errors.get(row.key, {})
        if self.errors or any(errors.values()):
            raise forms.ValidationError("Nothing was saved. See what is marked below.")

    def _check_player(self) -> None:
        asked = [name for name in ("player", "new_player") if name in self.fields]
        if asked and not any(self.cleaned_data.get(name) or name in self.errors for name in asked):
            self.add_error(asked[0], _WHOSE)

    def _check_head(self, heads: Sequence[Row]) -> None:
        if self.system == ARMY and not heads:
            self.add_error("head", "An army needs a general. Choose one.")
        field, title = ("kind", "general") if self.system == ARMY else ("leader", "Leader")
        for row in heads[1:]:
            row.errors[field] = f"{heads[0].name} is already the {title}."

    def _with_former_units(self, filled: Sequence[Row]) -> list[Row]:
        rows = [copy(row) for row in filled]
        by_unit = {row.unit: row for row in rows}
        for unit in self.former:
            name = f"former-{unit.pk}"
            answer = self.cleaned_data.get(name)
            if answer == _BACK:
                row = saved_row(name, unit)
                if any(other.leads(self.system) for other in rows):
                    row.step_down()
                rows.append(row)
            elif answer and answer in by_unit:
                row, recruit = by_unit.pop(answer), self._saved_by_id[answer]
                row.unit, row.particulars = str(unit.pk), particulars_of(recruit)
            elif answer:
                self.add_error(
                    name, "That one is being removed, or is somebody else. Choose again."
                )
        return rows

    def save(self) -> Roster:
        """Call it in the transaction that holds the roster's lock."""
        roster = self.subject.roster or Roster(system=self.system)
        roster.player = self._owner()
        roster.name, roster.faction = self.cleaned_data["name"], self.cleaned_data["faction"]
        if self.reading:
            roster.stated = self.reading.banks
        roster.save()
        if not self._units_untouched():
            replace_units(roster, self.units)
        return roster

    def _units_untouched(self) -> bool:
        same_units = [unit.pk for unit in self.units] == [unit.pk for unit in self.subject.current]
        return same_units and self.filled == saved_rows(self.subject.current)

    def _owner(self) -> Player:
        """A phone's list is always its own player's."""
        visitor, roster = self.subject.visitor, self.subject.roster
        if not visitor.is_referee:
            return Player.objects.get(pk=visitor.player_id or 0)
        if not self.cleaned_data["new_player"]:
            return Player.objects.get(pk=self.cleaned_data["player"])
        player = Player.objects.get_or_add(self.cleaned_data["new_player"])
        # The roster would otherwise vanish into the archive as soon as it was saved.
        if player.archived and not (roster and roster.player_id == player.pk):
            Player.objects.filter(pk=player.pk).update(archived=False)
        return player
