"""The New game form. It is checked on every change, so that the page can preview the game."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from games.house.values import club_values, keep_for_club, playable, variant_key
from games.models import Campaign, Game
from games.play.new_game import campaign_advice
from games.play.new_game.menus import active_rosters, open_campaigns, units_of
from games.play.new_game.settings import GameSettingsForm, chosen_settings
from games.play.starting import Lineup, setup_of, start_game
from games.play.table_numbers import TableInUse, TableNumberField
from games.warbands.battles import Outing, outings
from games.warbands.fielding import fieldings
from games.web.ids import whole_number
from rosters.fields import NameField
from scoring.engine import ruling
from scoring.engine.forces import SIDES, Side
from scoring.engine.scenario import Scenario
from scoring.engine.state import Setup
from scoring.engine.taps import Answers, Refused
from scoring.scenarios import BUILT_IN


def _roster_field(side: Side) -> forms.Field:
    message = f"Choose {side.title()}'s roster."
    errors = dict.fromkeys(("required", "invalid"), message)
    return forms.IntegerField(label=f"{side.title()}'s roster", error_messages=errors)


class NewGameForm(forms.Form):
    scenario = forms.ChoiceField(
        error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a scenario.")
    )
    campaign = forms.TypedChoiceField(
        coerce=int,
        required=False,
        error_messages={
            "invalid_choice": "That campaign has been archived. Choose another, or none."
        },
    )
    red = _roster_field("red")
    blue = _roster_field("blue")
    title = NameField(label="Title (optional)", required=False)
    limit = forms.CharField(
        label="Agreed points value (optional)",
        required=False,
        widget=forms.TextInput({"inputmode": "decimal"}),
    )
    table = TableNumberField(placeholder="The first free")
    players_score = forms.BooleanField(required=False)
    keep = forms.BooleanField(
        label="Keep what is changed here for the club's later games", required=False
    )
    # The warnings that were on the screen. Starting allows those, and no others.
    allowed = forms.CharField(required=False, strip=False)

    def __init__(self, data: "MultiValueDict[str, str]", *, starting: bool) -> None:
        """Until the referee presses Start, a choice that is still to be made is no error."""
        super().__init__(data)
        self.sent, self.scenarios = data, playable()
        self.club = club_values()
        self.chosen = chosen_settings(data, scenarios=self.scenarios, club=self.club)
        self.campaigns = open_campaigns()
        self._offer("scenario", {scenario.key: scenario.title for scenario in self.scenarios})
        names = {str(pk): campaign.name for pk, campaign in self.campaigns.items()}
        self._offer("campaign", {"": "None: this game stands alone"} | names)
        for name in ("scenario", *SIDES):
            self.fields[name].required = starting
        # Cleaning fills in as many of these as the choices so far allow.
        self.lineups: dict[Side, Lineup] = {}
        self.outings: list[Outing] = []
        self.settings: GameSettingsForm | None = None
        self.setup: Setup | None = None
        self.warnings: list[str] = []

    def _offer(self, name: str, choices: dict[str, str]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean_campaign(self) -> Campaign | None:
        return self.campaigns.get(self.cleaned_data["campaign"])

    def clean_limit(self) -> Decimal | None:
        if not (text := self.cleaned_data["limit"]):
            return None
        try:
            return Answers({"limit": [text]}).points("limit")
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from refusal

    def clean_table(self) -> int | None:
        number: int | None = self.cleaned_data["table"]
        if number and Game.objects.in_progress().filter(table_number=number).exists():
            raise forms.ValidationError(TableInUse(number).message)
        return number

    def clean(self) -> None:
        self.lineups = dict(self._lineups())
        if campaign := self.cleaned_data.get("campaign"):
            self._bring_in(campaign)
        if not (scenario := self._variant()):
            return
        self.settings = GameSettingsForm(scenario=scenario, chosen=self.chosen, club=self.club)
        if not (self.settings.is_valid() and len(self.lineups) == len(SIDES)):
            return
        try:
            self.setup = setup_of(**self._terms())
        except Refused as refusal:
            self._refuse(refusal)
            return
        self.warnings = ruling.warnings(self.setup)
        for side, lineup in self.lineups.items():
            self.warnings += campaign_advice.warnings(side, self.setup.force(side), lineup)

    def _lineups(self) -> Iterator[tuple[Side, Lineup]]:
        chosen = {side: pk for side in SIDES if (pk := self.cleaned_data.get(side)) is not None}
        found = units_of([pk for pk in chosen.values() if 0 < pk < 2**63])
        for side, pk in chosen.items():
            units = [unit for unit in found if unit.roster_id == pk]
            if roster := units[0].roster if units else active_rosters().filter(pk=pk).first():
                yield side, Lineup.dividing(roster, units, self._unticked(side))
            else:
                self.add_error(side, self.fields[side].error_messages["invalid"])

    def _unticked(self, side: Side) -> set[int | None]:
        """Only a unit that was on the page and not ticked is left out, so a new one takes part."""
        listed = set(self.sent.get(f"{side}_listed", "").split())
        return set(map(whole_number, listed - set(self.sent.getlist(f"{side}_units"))))

    def _bring_in(self, campaign: Campaign) -> None:
        self.outings = outings(campaign.pk)
        warbands = {
            side: one for side, one in self.lineups.items() if one.roster.system == "warband"
        }
        if campaign.trench_crusade and warbands:
            found = fieldings(campaign, [each.roster for each in warbands.values()], self.outings)
            for side, lineup in warbands.items():
                self.lineups[side] = lineup.in_campaign(found[lineup.roster.pk])

    def _variant(self) -> Scenario | None:
        """A scenario may suit both systems. The rosters decide, or else it stays as it was."""
        variants = [s for s in self.scenarios if s.key == self.cleaned_data.get("scenario")]
        systems = [lineup.roster.system for lineup in self.lineups.values()]
        suited = [s for s in variants if s.system in systems[:1]]
        shown = [s for s in variants if variant_key(s) == self.sent.get("settings_for")]
        return next(iter(suited + shown + variants), None)

    def _terms(self) -> dict[str, Any]:
        assert self.settings
        return {
            "scenario": self.settings.adapted,
            "red": self.lineups["red"],
            "blue": self.lineups["blue"],
            "campaign": self.cleaned_data.get("campaign"),
            "limit": self.cleaned_data.get("limit"),
            "players_score": self.cleaned_data["players_score"],
        }

    def _refuse(self, refusal: Refused) -> None:
        self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)

    @property
    def warnings_shown(self) -> str:
        """For the hidden field `allowed`."""
        return " ".join(self.warnings)

    @property
    def can_keep(self) -> bool:
        """Only a built-in scenario takes the club's values."""
        return bool(self.settings and self.settings.scenario in BUILT_IN)

    def start(self) -> Game | None:
        """The new game, unless the form has an error, or a warning that was not on the screen."""
        if not (self.is_valid() and self.setup and self.settings):
            return None
        cleaned, settings = self.cleaned_data, self.settings
        if cleaned["allowed"] != self.warnings_shown:
            return None
        try:
            row = start_game(**self._terms(), title=cleaned["title"], table_number=cleaned["table"])
        except Refused as refusal:
            self._refuse(refusal)
            return None
        if cleaned["keep"] and self.can_keep:
            values = {key: settings.cleaned_data[key] for key in settings.changes}
            keep_for_club(settings.scenario, values)
        return row
