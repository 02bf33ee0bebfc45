"""Merging a player who was added twice into the right one."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.access import passes
from games.access.visitors import Request, Role, open_to
from games.log.seats import games_between, lookalikes, merge_players
from games.models import Adjustment, Game
from games.web.submissions import saves_once
from rosters.models import Player
from scoring.engine.taps import Refused
from scoring.engine.words import counted

_CHOOSE = "Choose the player to keep."


class MergeForm(forms.Form):
    into = forms.ChoiceField(
        label="The right player", error_messages={"required": _CHOOSE, "invalid_choice": _CHOOSE}
    )
    keep_lookalikes = forms.BooleanField(label="Both games were played", required=False)

    def __init__(self, duplicate: Player, data: QueryDict | None) -> None:
        super().__init__(data)
        self.duplicate = duplicate
        others = Player.objects.filter(archived=False).exclude(pk=duplicate.pk)
        field = self.fields["into"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [("", "Choose…"), *others.values_list("pk", "name")]

    def clean_into(self) -> Player:
        right = Player.objects.get(pk=self.cleaned_data["into"])
        if games := games_between(self.duplicate, right):
            raise forms.ValidationError(
                f"{self.duplicate} and {right} have played each other ({counted(games, 'game')}), "
                "so they cannot be one person. If that is a mistake, first move one side to the "
                "right player in that game's details."
            )
        return right


@open_to(Role.REFEREE)
@require_http_methods(["GET", "HEAD", "POST"])
@saves_once
def merge(request: Request, pk: int) -> HttpResponse:
    """Choosing the right player only shows what would move. Posting the choice confirms it."""
    duplicate, confirmed = get_object_or_404(Player, pk=pk), request.method == "POST"
    form = MergeForm(duplicate, request.POST if confirmed else request.GET or None)
    if form.is_valid() and confirmed:
        right = form.cleaned_data["into"]
        try:
            merge_players(duplicate, right, keep_lookalikes=form.cleaned_data["keep_lookalikes"])
        except Refused as refusal:
            form.add_error(refusal.field or "into", refusal.message)
        else:
            return redirect(reverse("rosters:players") + f"?merged={right.pk}")
    context: dict[str, Any] = {"duplicate": duplicate, "form": form}
    if form.is_bound and (right := form.cleaned_data.get("into")):
        alike = len(lookalikes(duplicate, right))
        context |= {"right": right, "alike": alike, **_belongings(duplicate)}
    return render(request, "rosters/merge.html", context, status=422 if form.errors else 200)


def _belongings(player: Player) -> dict[str, Any]:
    return {
        "rosters": list(player.rosters.values_list("name", flat=True)),
        "campaigns": list(player.campaigns.values_list("name", flat=True)),
        "adjustments": Adjustment.objects.filter(player=player).count(),
        "games": Game.objects.filter(Q(red_player=player) | Q(blue_player=player)).count(),
        "phone": player.pk in passes.paired_players(),
    }
