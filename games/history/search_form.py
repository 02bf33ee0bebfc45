"""The words and filters of a search, and the games that they find."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from games.history.long_choices import LongChoiceField
from games.history.search_choices import club_choices
from games.models import Game, Seat
from games.models.games import GameQuerySet
from games.web.ids import whole_number
from rosters.folding import fold
from rosters.models import Roster

MOST_WORDS = 8
NO_CAMPAIGN = "none"
ARCHIVED = "archived"
# A game's columns that point at something with a name, and the list that has those names.
_NAMED_BY = {
    "scenario": "scenario",
    "campaign": "campaign",
    "red_player": "player",
    "blue_player": "player",
}
RESULTS = {
    "": "Any",
    Game.FINISHED: "Any finished game",
    "win": "Won by that player or faction",
    "loss": "Lost by that player or faction",
    "draw": "Drawn",
    "red": "Red won",
    "blue": "Blue won",
    Game.PLAYING: "Unfinished",
    Game.ABANDONED: "Abandoned",
}


def _day_field(label: str) -> forms.DateField:
    return forms.DateField(
        label=label,
        input_formats=["%Y-%m-%d"],
        widget=forms.DateInput({"type": "date"}),
        error_messages={"invalid": "Give a date such as 2027-01-31."},
    )


def _rosters_with_any(words: list[str]) -> list[tuple[int, str]]:
    """Their ids, each with its name and faction, folded."""
    if not words:
        return []
    named = Q()
    for word in words:
        named |= Q(name__folded__contains=word) | Q(faction__folded__contains=word)
    rosters = Roster.objects.filter(named).order_by().values_list("pk", "name", "faction")
    return [(pk, fold(f"{name} {faction}")) for pk, name, faction in rosters]


class SearchForm(forms.Form):
    """Player, roster, faction, and a result of win or loss, all describe one side of the game."""

    q = forms.CharField(
        label="Any name or title", max_length=300, widget=forms.SearchInput({"dir": "auto"})
    )
    roster = forms.CharField()

    def __init__(self, query: QueryDict, *, may_see_archived: bool) -> None:
        super().__init__(query)
        self.fields["from"], self.fields["to"] = _day_field("From"), _day_field("To")
        self.club = club = club_choices()
        offered = {
            "campaign": [
                ("", "Any"),
                (NO_CAMPAIGN, "None: stand-alone games"),
                *club["campaign"].choices,
            ],
            "player": [("", "Anybody"), *club["player"].choices],
            "opponent": [("", "Anybody"), *club["player"].choices],
            "faction": [("", "Any"), *club["faction"].choices],
            "scenario": [("", "Any"), *club["scenario"].choices],
            "result": [*RESULTS.items(), *([(ARCHIVED, "Archived")] if may_see_archived else [])],
        }
        for name, choices in offered.items():
            self.fields[name] = LongChoiceField(
                label="Against" if name == "opponent" else name.title(),
                choices=tuple(choices),
                error_messages={"invalid_choice": "Choose one from the list."},
            )
        for field in self.fields.values():
            field.required = False

    @property
    def given(self) -> dict[str, str]:
        """What was filled in, as it was sent."""
        return {name: self.data[name] for name in self.fields if self.data.get(name)}

    def clean_roster(self) -> str:
        roster: str = self.cleaned_data["roster"]
        if roster and not whole_number(roster):
            raise forms.ValidationError("That is not a roster. Untick it, and search again.")
        return roster

    def clean(self) -> None:
        if self.cleaned_data.get("result") in ("win", "loss") and not self._side():
            self.add_error("result", "Won or lost by whom? Choose a player or a faction too.")

    def _side(self) -> dict[str, Any]:
        wanted = self.cleaned_data
        return {name: wanted[name] for name in ("player", "roster", "faction") if wanted.get(name)}

    def _has_words(self, words: list[str]) -> Iterator[Q]:
        """`Game.words` has the names on the day, and the rest looks at the present ones."""
        rosters = _rosters_with_any(words)
        for word in words:
            found = Q(words__contains=word) | (~Q(title="") & Q(title__folded__contains=word))
            for column, kind in _NAMED_BY.items():
                if keys := [key for key, name in self.club[kind].folded if word in name]:
                    found |= Q(**{f"{column}__in": keys})
            if ids := [pk for pk, names in rosters if word in names]:
                found |= Q(pk__in=Seat.objects.filter(roster__in=ids).values("game"))
            yield found

    def games(self) -> GameQuerySet:
        if not self.is_valid():
            return Game.objects.none()
        wanted, result = self.cleaned_data, self.cleaned_data["result"]
        games = Game.objects.filter(archived=result == ARCHIVED)
        if campaign := wanted["campaign"]:
            games = games.filter(campaign=None if campaign == NO_CAMPAIGN else campaign)
        if wanted["scenario"]:
            games = games.filter(scenario=wanted["scenario"])
        if wanted["from"]:
            games = games.filter(played_on__gte=wanted["from"])
        if wanted["to"]:
            games = games.filter(played_on__lte=wanted["to"])

        seats = Seat.objects.filter(**self._side())
        if result in ("win", "loss"):
            seats = seats.filter(outcome=result)
        elif result in ("draw", "red", "blue"):
            games = games.filter(winner=result)
        elif result in (Game.FINISHED, Game.PLAYING, Game.ABANDONED):
            games = games.filter(status=result)
        if opponent := wanted["opponent"]:
            games = games.filter(Q(red_player=opponent) | Q(blue_player=opponent))
            seats = seats.exclude(player=opponent)
        if self._side():
            games = games.filter(pk__in=seats.values("game"))
        return games.filter(*self._has_words(fold(wanted["q"]).split()[:MOST_WORDS]))
