"""What a game is filed under: its title, date, table, campaign and players, and the archive."""

from datetime import date
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.timezone import localdate

from games.access.visitors import Request, Role, open_to
from games.log import writing
from games.log.reading import load
from games.log.seats import move_seats
from games.models import Campaign, Game
from games.notices import GAME, announce
from games.play.loading import with_game
from games.play.table_numbers import TableNumberField, taking_table
from games.web.forms import EditForm
from games.web.submissions import saves_once
from rosters.models import Player
from scoring.engine.forces import SIDES, Side
from scoring.engine.taps import Refused

_COLUMNS = ("title", "played_on", "table_number", "campaign")


def day_fault(day: date) -> str:
    """Why a game cannot have been played on that day, or else nothing."""
    if date(1970, 1, 1) <= day <= localdate():
        return ""
    return "Give the day that it was played, which is today at the latest."


class DetailsForm(EditForm, forms.Form):
    title = forms.CharField(max_length=120, required=False)
    played_on = forms.DateField(
        label="Date", input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"})
    )
    table_number = TableNumberField(placeholder="None")
    campaign = forms.ModelChoiceField(
        Campaign.objects.all(), required=False, empty_label="None: this game stands alone"
    )
    red_player = forms.ModelChoiceField(
        Player.objects.all(), label="Red was played by", required=False
    )
    blue_player = forms.ModelChoiceField(
        Player.objects.all(), label="Blue was played by", required=False
    )
    drop_replaced = forms.BooleanField(
        label="Take a player who is replaced out of the campaign",
        help_text="They stay if they have another game or an adjustment in it.",
        required=False,
    )

    show_secrets = forms.BooleanField(
        label="Move the side, with its sealed choices", required=False
    )

    def __init__(self, data: Any = None, *, row: Game) -> None:
        names = (*_COLUMNS, "red_player", "blue_player")
        super().__init__(data, initial={name: row.serializable_value(name) for name in names})
        self.row = row
        # What is archived is offered only to the game that already has it.
        seated = Q(pk__in=(row.red_player_id, row.blue_player_id))
        self.players = Player.objects.filter(Q(archived=False) | seated)
        campaigns = Campaign.objects.filter(Q(archived=False) | Q(pk=row.campaign_id))
        self._offer("campaign", campaigns.only("name"))
        for side in SIDES:
            self._offer(f"{side}_player", self.players)

    def _offer(self, name: str, rows: QuerySet[Any]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ModelChoiceField)
        field.queryset = rows

    def clean_played_on(self) -> date:
        """A date that is left as it was is not judged again."""
        day: date = self.cleaned_data["played_on"]
        if day != self.row.played_on and (fault := day_fault(day)):
            raise forms.ValidationError(fault)
        return day

    def clean(self) -> None:
        """A phone that is given a side sees its secrets, and nobody can unsee them."""
        if self.errors or self.cleaned_data["show_secrets"] or self.row.status != Game.PLAYING:
            return
        if not (moves := self._moves()):
            return
        game, seated = load(self.row), {self.initial[f"{side}_player"] for side in SIDES}
        for side, player in moves.items():
            if any(owner == side for owner, _ in game.latest.vault):
                both = ", having seen the other side's" if player.pk in seated else ""
                seeing = f"{player}'s phone will see {side.title()}'s sealed choices{both}."
                self.add_error("show_secrets", seeing)

    def save(self) -> bool:
        """False if the form has an error, or gets one from the database or the rules."""
        if not self.is_valid():
            return False
        try:
            with taking_table(self.cleaned_data["table_number"]):
                self._save()
        except Refused as refusal:
            self.add_error("table_number" if refusal.field == "table" else None, refusal.message)
            return False
        return True

    def _save(self) -> None:
        row, pk, cleaned = self.row, self.row.pk, self.cleaned_data
        columns = {name: cleaned[name] for name in _COLUMNS if cleaned[name] != getattr(row, name)}
        moves = self._moves()
        if not (columns or moves):
            return
        Game.objects.filter(pk=pk).update(**columns)
        if moves:
            move_seats(pk, moves)
        # The log says whether the game is in a campaign, because some Glory is earned only there.
        if bool(cleaned["campaign"]) != bool(row.campaign):
            filed = "yes" if cleaned["campaign"] else "no"
            writing.tap(pk, "referee", "desk.file", {"campaign": [filed]})
        saved = Game.objects.get(pk=pk)
        if moves or "campaign" in columns:
            saved.enrol()
        if cleaned["drop_replaced"] and row.campaign:
            for side in moves:
                _drop_if_idle(row.campaign, self.initial[f"{side}_player"])
        announce(f"{GAME}{pk}")

    def _moves(self) -> dict[Side, Player]:
        """The new player of each side that changes hands."""
        return {
            side: chosen
            for side in SIDES
            if (chosen := self.cleaned_data[f"{side}_player"])
            and chosen.pk != self.initial[f"{side}_player"]
        }


def _drop_if_idle(campaign: Campaign, player_id: int) -> None:
    """Take a player and their rosters out of a campaign in which they have done nothing."""
    games = campaign.games.filter(archived=False, seats__player=player_id)
    if not (games.exists() or campaign.adjustments.filter(player=player_id).exists()):
        campaign.players.remove(player_id)
        campaign.rosters.remove(*campaign.rosters.filter(player=player_id))


def _page(request: Request, form: DetailsForm) -> HttpResponse:
    context = {"row": form.row, "form": form}
    return render(request, "games/details.html", context, status=422 if form.is_bound else 200)


@open_to(Role.REFEREE)
@with_game
def details(request: Request, row: Game) -> HttpResponse:
    if request.method != "POST":
        return _page(request, DetailsForm(row=row))
    if request.POST.get("archived") == "yes":
        return _archive(row)
    return _save(request, row.pk)


@saves_once
def _save(request: Request, pk: int) -> HttpResponse:
    row = get_object_or_404(Game.objects.select_for_update(no_key=True), pk=pk)
    form = DetailsForm(request.POST, row=row)
    return redirect("play:game", pk) if form.save() else _page(request, form)


def _archive(row: Game) -> HttpResponse:
    """`history.bringing_back` undoes this."""
    Game.objects.filter(pk=row.pk).update(archived=True)
    announce(f"{GAME}{row.pk}")
    return redirect("play:details", row.pk)
