"""A player's own account of a game: writing it, changing it and taking it out."""

from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from games.access.visitors import Request, Role, Visitor, open_to
from games.log.reading import load
from games.models import Account, Game
from games.play.loading import actor_of, with_game
from games.web.forms import EditForm
from games.web.submissions import saves_once
from scoring.engine.forces import SIDES, Side

_TOO_LONG = "That is %(show_value)d characters, and the most is %(limit_value)d. Cut it a little."


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Browsers send a line break as CR LF."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


def accounts_of(row: Game) -> dict[str, str]:
    """By side."""
    return dict(Account.objects.filter(game=row).values_list("side", "text"))


def may_write(visitor: Visitor, row: Game) -> tuple[Side, ...]:
    """The referee may write either, for a player with no phone, or take one out."""
    actor = actor_of(visitor, row)
    return tuple(side for side in SIDES if actor in (side, "referee"))


def carry_over(earlier: Game, row: Game) -> None:
    """To a game that takes an earlier entry's place. The players may have swapped sides."""
    authors = {"red": earlier.red_player_id, "blue": earlier.blue_player_id}
    sides = {row.red_player_id: "red", row.blue_player_id: "blue"}
    for was, text in accounts_of(earlier).items():
        if side := sides.get(authors[was]):
            Account.objects.create(game=row, side=side, text=text)


class AccountForm(EditForm, forms.Form):
    def __init__(self, data: QueryDict | None, row: Game, labels: dict[Side, str]) -> None:
        super().__init__(data, initial=accounts_of(row))
        self.row = row
        for side, label in labels.items():
            self.fields[side] = ParagraphsField(
                label=label,
                required=False,
                max_length=Account.LONGEST,
                widget=forms.Textarea({"rows": 9}),
                help_text=f"Up to {Account.LONGEST:,} characters. Save it empty to take it out.",
                error_messages={"max_length": _TOO_LONG},
            )

    def save(self) -> None:
        for side in self.changed_data:
            Account.objects.filter(game=self.row, side=side).delete()
            if text := self.cleaned_data[side]:
                Account.objects.create(game=self.row, side=side, text=text)


@open_to(Role.PLAYER)
@saves_once
@with_game
def write(request: Request, row: Game) -> HttpResponse:
    if not (sides := may_write(request.visitor, row)):
        raise PermissionDenied
    setup, posted = load(row).state.setup, request.method == "POST"
    if posted:
        Game.objects.select_for_update(no_key=True).get(pk=row.pk)
    referee = request.visitor.is_referee
    labels = {s: f"{setup.name(s)}'s account" if referee else "How did it go?" for s in sides}
    form = AccountForm(request.POST if posted else None, row, labels)
    if form.is_valid():
        form.save()
        return redirect(reverse("history:report", args=[row.pk]) + "#accounts")
    context = {"row": row, "form": form, "accent": setup.scenario.system}
    return render(request, "history/account.html", context, status=422 if posted else 200)
