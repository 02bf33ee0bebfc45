"""The form that comes before a draft: who is here, with which roster, and on what terms."""

from collections import defaultdict
from typing import Any

from django import forms
from django.db.models import Max, OuterRef, Q, Subquery
from django.http import QueryDict
from django.utils.timezone import localdate

from games.campaigns.standings import Ledger
from games.history.long_choices import LongChoiceField, LongMultipleChoiceField
from games.models import Attendance, Campaign, Game, Pairing, Round, Seat
from games.models.statements import Statement, given, given_ids
from games.rounds.scenarios import Scenarios
from games.web.forms import EditForm
from rosters.folding import fold
from rosters.models import Player, Roster
from scoring.rounds.pairing import EVERYBODY, MOST_PLAYERS, RANDOM, SWISS

METHODS = {
    SWISS: "Swiss: those closest in points",
    EVERYBODY: "Everybody meets everybody",
    RANDOM: "At random, or by hand",
}
WISHES = {"fixed": "must play", "apart": "must not play"}
SPARE_WISHES = 2
_GONE = "Somebody has just left the campaign. Check the list, and go on."
_CAMPAIGN = given("campaign")
_ENTERED = Campaign.rosters.through.objects.filter(campaign=_CAMPAIGN).values("roster")
_GAMES = Game.objects.filter(campaign=_CAMPAIGN, archived=False)
_LAST_GAME = (
    Seat.objects.filter(roster=OuterRef("pk"))
    .values("roster")
    .annotate(last=Max("game", filter=Q(game__in=_GAMES)))
    .values("last")
)
_ROSTERS = Statement(
    Roster.objects.filter(player__in=given_ids("players"), archived=False)
    .order_by()
    .annotate(entered=Q(pk__in=_ENTERED), last_game=Subquery(_LAST_GAME))
    .values_list("pk", "player", "name", "system", "entered", "last_game")
)


class MinutesField(forms.IntegerField):
    MOST = 1440
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})

    def __init__(self, **options: Any) -> None:
        message = f"Give a whole number of minutes, from 1 to {self.MOST:,}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=1, max_value=self.MOST, error_messages=messages, **options)


def next_round(campaign: Campaign) -> Round:
    """The draft, or else an unsaved round on the terms of the last."""
    last = campaign.rounds.last() or Round(number=0)
    if last.pk and not last.started:
        return last
    terms = {name: getattr(last, name) for name in ("scenario", "minutes", "players_score")}
    return Round(campaign=campaign, number=last.number + 1, **terms)


def _rosters(campaign: Campaign, players: list[int]) -> dict[int, dict[int, tuple[str, str]]]:
    """By player, the rosters that they could bring, likeliest first: each one's name and system."""
    rows = _ROSTERS.rows(campaign=campaign.pk, players=players)
    systems = {"warband"} if campaign.trench_crusade else {row[3] for row in rows if row[4]}

    def likelihood(row: tuple[Any, ...]) -> tuple[bool, bool, int, int]:
        pk, _, _, system, entered, last_game = row
        return entered, system in systems, last_game or 0, pk

    found: dict[int, dict[int, tuple[str, str]]] = defaultdict(dict)
    for pk, player, name, system, entered, _ in sorted(rows, key=likelihood, reverse=True):
        if entered or system == "warband" or not campaign.trench_crusade:
            found[player][pk] = name, system
    return found


class AttendanceForm(EditForm, forms.Form):
    method = forms.ChoiceField(label="Pairing", choices=METHODS)
    minutes = MinutesField(
        label="Minutes on the clock", help_text="Blank for none.", required=False
    )
    players_score = forms.BooleanField(
        label="Players may keep the score on their phones", required=False
    )

    def __init__(self, ledger: Ledger, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.campaign, self.round = ledger.campaign, next_round(ledger.campaign)
        players = Player.objects.filter(archived=False).order_by("pk").values_list("pk", "name")
        club = dict(sorted(players, key=lambda player: fold(player[1])))
        members = (standing for standing in ledger.standings if standing.player_id in club)
        self.members = sorted(members, key=lambda standing: fold(standing.name))
        self.names = {standing.player_id: standing.name for standing in self.members}
        self.states = {standing.player_id: standing.attendance for standing in self.members}
        self.initial = {
            "method": self.campaign.pairing_method,
            "here": [pk for pk, state in self.states.items() if state != Attendance.AWAY],
            "left": self.having(Attendance.LEFT),
            **{n: getattr(self.round, n) for n in ("scenario", "minutes", "players_score")},
        }
        for name in ("here", "left"):
            self.fields[name] = LongMultipleChoiceField(
                choices=list(self.names.items()),
                coerce=int,
                required=False,
                error_messages={"invalid_choice": _GONE},
            )
        others = {pk: name for pk, name in club.items() if pk not in self.names}
        self.fields["joining"] = _menu("A latecomer joins", others)
        self._add_rosters()
        self._add_wishes()

    def having(self, state: str) -> list[int]:
        return [player for player, theirs in self.states.items() if theirs == state]

    def _add_rosters(self) -> None:
        self.rosters = _rosters(self.campaign, list(self.names))
        said = {standing.player_id: standing.brings for standing in self.members}
        for player, owned in self.rosters.items():
            if len(owned) > 1:
                name = f"roster-{player}"
                self.initial[name] = (
                    said[player] if said.get(player) in owned else next(iter(owned))
                )
                self.fields[name] = LongChoiceField(
                    label=f"{self.names[player]}'s roster",
                    choices=[(pk, title) for pk, (title, _) in owned.items()],
                    required=False,
                )
        systems = {system for owned in self.rosters.values() for _, system in owned.values()}
        automatic = (
            "Roll for each table" if self.campaign.trench_crusade else "A new one each round"
        )
        titles = {"": automatic, **Scenarios().titles(*systems), Pairing.ON_PAPER: "All on paper"}
        self.fields["scenario"] = LongChoiceField(
            label="Scenario", choices=list(titles.items()), required=False
        )

    def _add_wishes(self) -> None:
        """Rows of a player, a wish and another player. Only round 1 keeps anybody apart."""
        stored = [(kind, pair) for kind in WISHES for pair in getattr(self.round, kind)]
        kinds = [wish for wish in WISHES.items() if wish[0] == "fixed" or self.round.number == 1]
        self.wishes = [
            (f"one-{row}", f"wish-{row}", f"other-{row}")
            for row in range(len(stored) + SPARE_WISHES)
        ]
        for one, wish, other in self.wishes:
            self.fields[one] = _menu("Player", self.names)
            self.fields[wish] = LongChoiceField(label="Wish", choices=kinds, required=False)
            self.fields[other] = _menu("Opponent", self.names)
        for names, (kind, pair) in zip(self.wishes, stored, strict=False):
            self.initial.update(zip(names, (pair[0], kind, pair[1]), strict=True))

    def ticked(self, name: str) -> set[str]:
        return set(map(str, self[name].value() or ()))

    def clean(self) -> None:
        if self.errors:
            return
        chosen = self.cleaned_data
        ticked = self.having(Attendance.HERE) if "checked_in" in self.data else chosen["here"]
        self.present = set(ticked) - set(chosen["left"])
        self.wished: dict[str, list[list[int]]] = {kind: [] for kind in WISHES}
        for one, wish, other in self.wishes:
            if chosen[one] or chosen[other]:
                self._add_wish(chosen[one], chosen[wish] or "fixed", chosen[other], other)
        coming = len(self.present) + bool(chosen["joining"])
        if "stay" not in self.data and not 2 <= coming <= MOST_PLAYERS:
            fault = "needs at least two" if coming < 2 else f"can have at most {MOST_PLAYERS}"
            self.add_error(None, f"A round {fault} players. Tick who is here.")

    def _add_wish(self, one: str, kind: str, other: str, field: str) -> None:
        if not (one and other) or one == other:
            return self.add_error(field, "Choose two different players, or neither.")
        pair = [int(one), int(other)]
        taken = {player for fixed in self.wished["fixed"] for player in fixed}
        if kind == "fixed" and (twice := taken.intersection(pair)):
            return self.add_error(field, f"{self.names[twice.pop()]} has an opponent already.")
        self.wished[kind].append(pair)

    def _state(self, player: int) -> str:
        if player in self.cleaned_data["left"]:
            return Attendance.LEFT
        if player not in self.present:
            return Attendance.AWAY
        checked_in = self.states.get(player) == Attendance.HERE
        return Attendance.HERE if checked_in else Attendance.EXPECTED

    def save(self) -> dict[int, int | None]:
        """Store the round's terms and who is here. It gives their rosters, by their ids."""
        chosen, campaign, round = self.cleaned_data, self.campaign, self.round
        if joining := int(chosen["joining"] or 0):
            self.present.add(joining)
            self.rosters |= _rosters(campaign, [joining])
        campaign.players.add(*self.present)
        Campaign.objects.filter(pk=campaign.pk).update(pairing_method=chosen["method"])
        campaign.pairing_method = chosen["method"]
        for name in ("scenario", "minutes", "players_score"):
            setattr(round, name, chosen[name])
        round.fixed, round.apart = self.wished["fixed"], self.wished["apart"]
        round.save()

        rosters = {
            player: int(chosen.get(f"roster-{player}") or 0)
            or next(iter(self.rosters[player]), None)
            for player in self.present | self.names.keys()
        }
        rows = [
            Attendance(
                campaign=campaign,
                player_id=player,
                state=self._state(player),
                said_on=localdate(),
                roster_id=roster,
            )
            for player, roster in rosters.items()
        ]
        Attendance.objects.bulk_create(
            rows,
            update_conflicts=True,
            update_fields=["state", "said_on", "roster"],
            unique_fields=["campaign", "player"],
        )
        return {player: rosters[player] for player in self.present}


def _menu(label: str, players: dict[int, str]) -> forms.Field:
    return LongChoiceField(
        label=label,
        choices=[("", "Nobody"), *players.items()],
        required=False,
        error_messages={"invalid_choice": "That player can no longer be chosen."},
    )


def check_in(campaign: Campaign, player_id: int, *, here: bool) -> None:
    """A player's own word. Only the referee brings back somebody who has left."""
    state = Attendance.HERE if here else Attendance.AWAY
    said = {"state": state, "said_on": localdate()}
    row, _ = campaign.attendances.get_or_create(player_id=player_id, defaults=said)
    Attendance.objects.filter(~Q(state=Attendance.LEFT), pk=row.pk).update(**said)
