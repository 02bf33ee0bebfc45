"""The form for a game's result from paper, and the game that it makes."""

import secrets
from dataclasses import astuple, dataclass
from datetime import date
from decimal import Decimal
from hashlib import blake2b
from typing import Any, cast

from django import forms
from django.db.models import Q
from django.http import QueryDict

from games.history import duplicates
from games.history.accounts import ParagraphsField, carry_over
from games.history.game_lists import NO_ROSTER
from games.history.long_choices import LongChoiceField
from games.history.scenario_titles import present_titles
from games.house.values import playable
from games.log import writing
from games.log.reading import load
from games.models import Campaign, Game
from games.play.details import day_fault
from games.web.forms import EditForm, LineField
from rosters.folding import fold
from rosters.labels import roster_labels
from rosters.models import Player, Roster
from scoring import paper
from scoring.engine import asides
from scoring.engine import game as rules
from scoring.engine.ending import BattleEnded
from scoring.engine.forces import SIDES, Force, Side, System, enemy
from scoring.engine.state import Setup
from scoring.engine.taps import MOST_POINTS, Answers, Refused
from scoring.engine.verdicts import DEFEATS, verdict
from scoring.engine.words import figure

MOST_GLORY = 99
RESULTS = {
    "": "The higher total wins, and equal totals draw",
    "draw": "A draw, whatever the totals",
    **{
        f"{side} {how}": f"{verdict(enemy(side))}: {side.title()} {words}"
        for side in reversed(SIDES)
        for how, words in DEFEATS.items()
    },
}
_A_FORCE = {"army": "an army", "warband": "a warband"}


class TotalField(forms.Field):
    """Victory points, read as a game's own screen reads them."""

    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def to_python(self, value: Any) -> Decimal:
        try:
            return Answers({"total": [str(value or "")]}).points("total", -MOST_POINTS)
        except Refused as refusal:
            raise forms.ValidationError(refusal.message) from None

    def prepare_value(self, value: Any) -> Any:
        return figure(value) if isinstance(value, Decimal) else value


@dataclass(frozen=True)
class Entrant:
    """A player, with one of their rosters or with none."""

    player_id: int
    roster_id: int | None

    @property
    def key(self) -> str:
        return f"{self.player_id}.{self.roster_id or ''}"


def was_scored_here(row: Game) -> bool:
    """Whether it was played to its result in the app. Paper cannot take such a game's place."""
    state = load(row).state
    return bool(state.result) and not paper.is_paper(state)


class PaperForm(EditForm, forms.Form):
    """With `earlier`, it starts from that game, and the new game takes its place."""

    scenario = LineField(
        max_length=120,
        widget=forms.TextInput({"list": "scenarios", "dir": "auto", "autocomplete": "off"}),
        error_messages={"required": "Name the scenario."},
    )
    played_on = forms.DateField(
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages=dict.fromkeys(("required", "invalid"), "Give a date such as 2027-01-31."),
    )
    title = LineField(
        label="Title (optional)",
        max_length=120,
        required=False,
        widget=forms.TextInput({"dir": "auto"}),
    )
    result = forms.ChoiceField(choices=RESULTS, required=False)
    notes = ParagraphsField(
        label="Notes for the report (optional)",
        max_length=asides.LONGEST_NOTES,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(
        self, data: QueryDict | None, *, earlier: Game | None, initial: dict[str, Any]
    ) -> None:
        self.earlier = earlier
        # A game with the same result that is in already, once the form has been checked.
        self.twin: Game | None = None
        self.paper_key = ""
        self.scenario_keys = {scenario.title: scenario.key for scenario in playable()}
        seats = earlier.seats.order_by("-side").values_list("player", "roster") if earlier else []
        seated = [Entrant(*seat) for seat in seats]
        super().__init__(data, initial=_values_of(earlier, seated) if earlier else initial)
        campaigns = Campaign.objects.filter(
            Q(archived=False) | Q(pk=earlier and earlier.campaign_id)
        )
        self.fields["campaign"] = LongChoiceField(
            choices=(("", "None: this game stands alone"), *campaigns.values_list("pk", "name")),
            required=False,
            error_messages={
                "invalid_choice": "That campaign is archived. Choose another, or none."
            },
        )
        choices = self._offer_entrants(seated)
        for side in SIDES:
            self._add_side(side, choices)

    def _offer_entrants(self, seated: list[Entrant]) -> list[tuple[str, str]]:
        """The club's players and rosters, and those of the earlier entry even if archived."""
        players = Player.objects.filter(Q(archived=False) | Q(pk__in=[s.player_id for s in seated]))
        rosters = Roster.objects.filter(Q(archived=False) | Q(pk__in=[s.roster_id for s in seated]))
        self.players = dict(players.values_list("pk", "name"))
        names_of: dict[int, dict[int, str]] = {player: {} for player in self.players}
        for player, roster, name in rosters.values_list("player", "pk", "name"):
            if player in names_of:
                names_of[player][roster] = name
        for player, borrowed in map(astuple, seated):
            if borrowed and borrowed not in names_of[player]:
                names_of[player][borrowed] = Roster.objects.get(pk=borrowed).name
        # Labelling all of 1,000 rosters, and not just these, would take 1 ms more.
        with_namesakes = [
            player
            for player, names in names_of.items()
            if len(set(map(fold, names.values()))) < len(names)
        ]
        labels = roster_labels(rosters.filter(player__in=with_namesakes)) if with_namesakes else {}
        return [
            (f"{player}.{roster or ''}", f"{self.players[player]}: {labels.get(roster, name)}")
            for player, names in names_of.items()
            for roster, name in (*names.items(), (0, NO_ROSTER))
        ]

    def _add_side(self, side: Side, choices: list[tuple[str, str]]) -> None:
        unchosen = f"Choose who was {side.title()}."
        bad_glory = f"Glory is a whole number from 0 to {MOST_GLORY}."
        self.fields[side] = LongChoiceField(
            label=f"{side.title()}'s player and roster",
            choices=(("", "Choose…"), *choices),
            error_messages=dict.fromkeys(("required", "invalid_choice"), unchosen),
        )
        self.fields[f"{side}_vp"] = TotalField(label=f"{side.title()}'s VP")
        self.fields[f"{side}_glory"] = forms.IntegerField(
            label="Glory, if any",
            min_value=0,
            max_value=MOST_GLORY,
            required=False,
            widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
            error_messages=dict.fromkeys(("invalid", "min_value", "max_value"), bad_glory),
        )

    def clean_played_on(self) -> date:
        day: date = self.cleaned_data["played_on"]
        if day != self.initial.get("played_on") and (fault := day_fault(day)):
            raise forms.ValidationError(fault)
        return day

    def clean(self) -> None:
        if self.earlier and self.earlier.archived:
            self.add_error(None, "That game is archived, and may have been entered again already.")
        elif self.earlier and was_scored_here(self.earlier):
            self.add_error(
                None,
                "That game has been finished in the app meanwhile, so nothing was saved. "
                "To change its result, reopen it from its page.",
            )
        if not self.errors.keys() & SIDES:
            self._check_sides()
        if not self.errors and not self.changes_nothing:
            self._check_not_entered()

    @property
    def changes_nothing(self) -> bool:
        return bool(self.earlier and self.earlier.winner) and not self.has_changed()

    def _entrant(self, side: Side) -> Entrant:
        player, roster = self.cleaned_data[side].split(".")
        return Entrant(int(player), int(roster) if roster else None)

    def _system(self, side: Side) -> str | None:
        roster_id = self._entrant(side).roster_id
        return Roster.objects.get(pk=roster_id).system if roster_id else None

    def _check_sides(self) -> None:
        red, blue = self._entrant("red"), self._entrant("blue")
        red_system, blue_system = self._system("red"), self._system("blue")
        if red.player_id == blue.player_id:
            self.add_error("blue", f"{self.players[red.player_id]} cannot play both sides.")
        elif red_system and blue_system and red_system != blue_system:
            forces = f"Red has {_A_FORCE[red_system]} and Blue {_A_FORCE[blue_system]}"
            self.add_error("blue", f"{forces}. Choose two of a kind, or an unlisted force.")

    def _check_not_entered(self) -> None:
        """To save a twin, the page must name the newest game that has this result."""
        totals = {self._entrant(s).player_id: self.cleaned_data[f"{s}_vp"] for s in SIDES}
        result = duplicates.PaperResult(self.cleaned_data["played_on"], totals)
        self.paper_key = result.next_key()
        twins = result.already_entered().exclude(pk=self.earlier.pk if self.earlier else 0)
        self.twin = twins.order_by("pk").last()
        if self.twin and self.data.get("besides") != str(self.twin.pk):
            self.add_error(
                None, "A game with this date, these players and these totals is in already."
            )

    def _scenario_key_and_title(self) -> tuple[str, str]:
        """A scenario that the club knows, even by a former name, keeps its key and its figures."""
        typed = self.cleaned_data["scenario"]
        if self.earlier and typed == self.initial["scenario"]:
            return self.earlier.scenario, typed
        for title, key in self.scenario_keys.items():
            if fold(title) == fold(typed):
                return key, title
        if played := Game.objects.filter(scenario_title__folded=fold(typed)).order_by("pk").last():
            return played.scenario, typed
        return f"other-{blake2b(typed.casefold().encode(), digest_size=6).hexdigest()}", typed

    def _force(self, side: Side) -> Force:
        player_id, roster_id = astuple(self._entrant(side))
        if not roster_id:
            return Force(self.players[player_id], NO_ROSTER, player_id=player_id)
        roster = Roster.objects.get(pk=roster_id)
        names = self.players[player_id], roster.name, roster.faction
        return Force(*names, player_id=player_id, roster_id=roster_id)

    def _game(self, campaign: Campaign | None) -> rules.Game:
        typed = self.cleaned_data
        usual = "warband" if campaign and campaign.trench_crusade else "army"
        system = cast("System", self._system("red") or self._system("blue") or usual)
        setup = Setup(
            paper.scenario(*self._scenario_key_and_title(), system),
            self._force("red"),
            self._force("blue"),
            in_campaign=bool(campaign),
        )
        drawn = typed["result"] == "draw"
        sheet = paper.Transcribed(
            typed["red_vp"],
            typed["blue_vp"],
            typed["red_glory"] or 0,
            typed["blue_glory"] or 0,
            *([] if drawn else typed["result"].split()),  # Who lost whatever the totals, and how.
        )
        return paper.transcribe(setup, sheet, drawn=drawn, notes=typed["notes"], at=writing.now())

    def save(self) -> Game:
        """Raises `IntegrityError` if another device has entered the same result meanwhile."""
        earlier = self.earlier
        if earlier and self.changes_nothing:
            return earlier
        if earlier:
            duplicates.make_way(earlier)
        campaign = Campaign.objects.filter(pk=self.cleaned_data["campaign"] or 0).first()
        row = writing.store(
            self._game(campaign),
            origin=secrets.token_hex(16),
            played_on=self.cleaned_data["played_on"],
            title=self.cleaned_data["title"],
            campaign=campaign,
        )
        row.paper_key = self.paper_key
        row.first_entry_id = duplicates.battle_id(earlier) if earlier else None
        row.save(update_fields=["paper_key", "first_entry"])
        row.enrol()
        if earlier:
            carry_over(earlier, row)
        return row


def _values_of(row: Game, seated: list[Entrant]) -> dict[str, Any]:
    state = load(row).state
    values: dict[str, Any] = {
        "title": row.title,
        "played_on": row.played_on,
        "campaign": str(row.campaign_id or ""),
        "scenario": present_titles([(row.scenario, row.scenario_title)])[row.scenario],
        "notes": asides.notes(state),
    }
    values |= {side: entrant.key for side, entrant in zip(SIDES, seated, strict=True)}
    if (ended := state.last(BattleEnded)) and ended.how in DEFEATS:
        values["result"] = f"{ended.loser} {ended.how}" if ended.loser else "draw"
    # The score so far of a game that went on to paper must not pass for its result.
    if sheet := state.last(paper.Transcribed):
        values |= {"red_vp": row.red_vp, "red_glory": sheet.red_glory or None}
        values |= {"blue_vp": row.blue_vp, "blue_glory": sheet.blue_glory or None}
    return values
