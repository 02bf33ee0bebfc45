"""The forms for a campaign and for an adjustment."""

from decimal import Decimal
from typing import Any

from django import forms
from django.db.models import Q, Value
from django.http import QueryDict
from django.utils.timezone import localdate

from games.campaigns.standings import Ledger
from games.history.long_choices import (
    LongChoiceField,
    LongMultipleChoiceField,
    RosterOption,
    roster_options,
)
from games.models import Adjustment, Campaign, Game, Seat
from games.models.statements import Statement, given
from games.web.forms import EditForm, LineField
from games.web.ids import whole_number
from rosters.folding import fold
from rosters.labels import roster_labels
from rosters.models import Player, Roster
from scoring.campaigns import HOUSE_POINTS, TRENCH_CRUSADE_POINTS
from scoring.rounds.ranking import TIE_BREAKS, TieBreak
from scoring.rounds.scales import share_a_scale

MOST_POINTS = 9999
OUTCOMES = "win", "draw", "loss"
KINDS = {"trench_crusade": "Trench Crusade", "other": "Any other"}
USUAL_POINTS = {"trench_crusade": TRENCH_CRUSADE_POINTS, "other": HOUSE_POINTS}
BYES = {"win": "A win", "draw": "A draw", "loss": "A loss"}
TIE_BREAK_FIELDS = {"first": "First", "second": "Second", "third": "Third", "fourth": "Fourth"}
_HAS_POINTS = "has an adjustment. Take it back first"
_HAS_GAMES = "has games in this campaign. Move them out of it or archive them first"
_ARCHIVED_MEANWHILE = "A {} that you ticked has just been archived. Check the list, and save again."
_CAMPAIGN = given("campaign")
_MUST_STAY = Statement(
    Adjustment.objects.in_force()
    .filter(campaign=_CAMPAIGN)
    .values_list("player", Value(_HAS_POINTS))
    .union(
        Seat.objects.filter(game__campaign=_CAMPAIGN, game__archived=False).values_list(
            "player", Value(_HAS_GAMES)
        )
    )
)
# Each entered player with no roster, and each entered roster with its player.
_ENTERED = Statement(
    Player.objects.filter(campaigns=_CAMPAIGN)
    .order_by()
    .values_list("pk", Value(0))
    .union(Roster.objects.filter(campaigns=_CAMPAIGN).order_by().values_list("player", "pk"))
)


class PointsField(forms.IntegerField):
    """Campaign points. It is a text box, since a phone's number pad may have no minus sign."""

    widget = forms.TextInput({"autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        message = f"Give a whole number from -{MOST_POINTS} to {MOST_POINTS}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(
            min_value=-MOST_POINTS, max_value=MOST_POINTS, error_messages=messages, **options
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(value.strip().replace("−", "-") if value else value)


class MarginField(forms.DecimalField):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_digits=9, decimal_places=2, required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value


class CampaignForm(EditForm, forms.Form):
    """For a new campaign too. A blank win, draw or loss is the usual one for its kind."""

    name = LineField(
        max_length=120,
        widget=forms.TextInput({"dir": "auto", "autocomplete": "off"}),
        error_messages={"required": "Give the campaign a name."},
    )
    kind = forms.ChoiceField(
        choices=KINDS, error_messages={"required": "Choose the kind of campaign."}
    )
    win = PointsField(label="For a win", required=False)
    draw = PointsField(label="For a draw", required=False)
    loss = PointsField(label="For a loss", required=False)
    shared = forms.BooleanField(
        label="Share 20 points a game by the margin instead", required=False
    )
    band = MarginField(label="10–10 up to a margin of", min_value=0)
    step = MarginField(label="One more point for each further", min_value=Decimal("0.01"))
    bye = forms.ChoiceField(label="A bye scores as", choices=BYES, required=False)

    def __init__(self, campaign: Campaign, data: QueryDict | None = None) -> None:
        self.campaign = campaign
        self.must_stay = self._who_must_stay() if campaign.pk else {}
        super().__init__(data, initial=self._stored_values() if campaign.pk else {"bye": "win"})
        self.tie_breaks = self._offered_tie_breaks()
        choices = [("", "None"), *((key, each.title) for key, each in self.tie_breaks.items())]
        for name, label in TIE_BREAK_FIELDS.items():
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)
        players = Player.objects.filter(
            Q(archived=False) | Q(pk__in=self.initial.get("players", ()))
        )
        rosters = Roster.objects.filter(
            Q(archived=False) | Q(pk__in=self.initial.get("rosters", ())), player__in=players
        )
        self.rosters = roster_options(rosters)
        self.players = dict(players.values_list("pk", "name"))
        self.fields["players"] = _tick_boxes("player", self.players)
        self.roster_labels = roster_labels(self.rosters.values())
        self.fields["rosters"] = _tick_boxes("roster", self.roster_labels)

    def _offered_tie_breaks(self) -> dict[str, TieBreak]:
        """Margin needs one scale. Once chosen it stays, and is passed over while there is none."""
        games = Game.objects.counting().filter(campaign=self.campaign.pk or 0)
        if "margin" in self.campaign.tie_breaks or share_a_scale(
            games.values_list("system", "scale").distinct()
        ):
            return TIE_BREAKS
        return {key: each for key, each in TIE_BREAKS.items() if key != "margin"}

    def _who_must_stay(self) -> dict[int, str]:
        """The players who would have a place even if they were unticked, each with the reason."""
        return dict(_MUST_STAY.rows(campaign=self.campaign.pk))

    def _stored_values(self) -> dict[str, Any]:
        campaign = self.campaign
        kind = "trench_crusade" if campaign.trench_crusade else "other"
        usual = tuple(campaign.points.values()) == USUAL_POINTS[kind]
        entered = _ENTERED.rows(campaign=campaign.pk)
        players = {player for player, _ in entered}
        return {
            **({} if usual else campaign.points),
            **dict(zip(TIE_BREAK_FIELDS, campaign.tie_breaks, strict=False)),
            "shared": bool(campaign.sharing),
            "band": campaign.band,
            "step": campaign.step,
            "bye": campaign.bye,
            "name": campaign.name,
            "kind": kind,
            "players": sorted(players | self.must_stay.keys()),
            "rosters": sorted(roster for _, roster in entered if roster),
        }

    def entrants(self) -> list[tuple[int, str, list[RosterOption]]]:
        """Each player who can be ticked: their id, their name and their rosters."""
        owned: dict[int, list[RosterOption]] = {player: [] for player in self.players}
        for roster in self.rosters.values():
            owned.get(roster.player_id, []).append(roster)
        return [(player, name, owned[player]) for player, name in self.players.items()]

    def ticked(self, name: str) -> set[int | None]:
        return {whole_number(str(pk)) for pk in self[name].value() or ()}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        others = Campaign.objects.filter(archived=False, name__folded=fold(name))
        if name != self.campaign.name and (twin := others.exclude(pk=self.campaign.pk).first()):
            raise forms.ValidationError(
                f"There is already a campaign called {twin}. Add a year or a season."
            )
        return name

    def clean(self) -> None:
        for name in ("band", "step") if self.cleaned_data.get("shared") else ():
            if self.cleaned_data.get(name, 0) is None:
                self.add_error(name, "Give a number of victory points, or untick the sharing.")
        self._clean_entrants()

    def _clean_entrants(self) -> None:
        """Ticking a roster enters its player, and unticking a player takes their rosters out."""
        if "players" not in self.cleaned_data or "rosters" not in self.cleaned_data:
            return
        players = set(self.cleaned_data["players"])
        leaving = set(self.initial.get("players", ())) - players
        ticked = [self.rosters[pk] for pk in self.cleaned_data["rosters"]]
        staying = [roster for roster in ticked if roster.player_id not in leaving]
        self.cleaned_data["rosters"] = [roster.pk for roster in staying]
        self.cleaned_data["players"] = players | {roster.player_id for roster in staying}

        for player in sorted(leaving & self.must_stay.keys()):
            name, reason = self.players[player], self.must_stay[player]
            self.add_error(None, f"{name} {reason}, or tick {name} again.")
        for roster in ticked:
            if roster.player_id in leaving and roster.pk not in self.initial["rosters"]:
                name = self.players[roster.player_id]
                self.add_error(None, f"You unticked {name} but ticked {roster.name}. Change one.")

    def save(self) -> Campaign:
        campaign, chosen = self.campaign, self.cleaned_data
        if self.has_changed():
            campaign.name = chosen["name"]
            campaign.trench_crusade = chosen["kind"] == "trench_crusade"
            campaign.win, campaign.draw, campaign.loss = (
                usual if chosen[outcome] is None else chosen[outcome]
                for outcome, usual in zip(OUTCOMES, USUAL_POINTS[chosen["kind"]], strict=True)
            )
            shared = chosen["band"], chosen["step"]
            campaign.band, campaign.step = shared if chosen["shared"] else (None, None)
            campaign.bye = chosen["bye"] or campaign.bye
            tie_breaks = (chosen[name] for name in TIE_BREAK_FIELDS if chosen[name])
            campaign.tie_breaks = list(dict.fromkeys(tie_breaks))
            campaign.save()
            campaign.players.set(chosen["players"])
            campaign.rosters.set(chosen["rosters"])
        return campaign


def _tick_boxes(noun: str, names: dict[int, str]) -> forms.Field:
    return LongMultipleChoiceField(
        choices=list(names.items()),
        coerce=int,
        required=False,
        error_messages={"invalid_choice": _ARCHIVED_MEANWHILE.format(noun)},
    )


class AdjustmentForm(forms.Form):
    points = PointsField(label="Points, such as 2 or -1")
    reason = LineField(
        max_length=Adjustment.LONGEST_REASON,
        widget=forms.TextInput({"dir": "auto"}),
        error_messages={"required": "Give a reason, for all to read."},
    )

    def __init__(self, ledger: Ledger, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.campaign = ledger.campaign
        by_name = sorted(ledger.standings, key=lambda standing: fold(standing.name))
        self.fields["player"] = LongChoiceField(
            choices=[("", "Choose…"), *((s.player_id, s.name) for s in by_name)],
            error_messages=dict.fromkeys(("required", "invalid_choice"), "Choose a player."),
        )

    def clean_points(self) -> int:
        if not self.cleaned_data["points"]:
            raise forms.ValidationError("An adjustment of 0 changes nothing.")
        return int(self.cleaned_data["points"])

    def save(self) -> Adjustment:
        return self.campaign.adjustments.create(
            player_id=self.cleaned_data["player"],
            points=self.cleaned_data["points"],
            reason=self.cleaned_data["reason"],
            made_on=localdate(),
        )
