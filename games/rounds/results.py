"""Results of a round's tables that were played on paper: two boxes for each."""

import secrets
from decimal import Decimal
from typing import cast

from django import forms
from django.http import QueryDict
from django.utils.timezone import localdate

from games.history import duplicates
from games.history.game_lists import NO_ROSTER
from games.history.paper_form import TotalField
from games.log import writing
from games.log.reading import load
from games.models import Campaign, Game, Pairing
from games.notices import ROOM, announce
from games.rounds.sheets import Sheet, Table
from games.web.ids import whole_number
from scoring import paper
from scoring.engine.forces import SIDES, Force, Side, System
from scoring.engine.state import Setup

UNNAMED_KEY = "other-unnamed"


class ResultsForm(forms.Form):
    """Every table whose boxes are filled in is saved, whichever button was pressed."""

    def __init__(self, sheet: Sheet, data: QueryDict) -> None:
        super().__init__(data)
        self.sheet = sheet
        self.tables = [
            table
            for table in sheet.tables
            if any(data.get(f"{side}-{table.pairing.pk}", "").strip() for side in SIDES)
        ]
        for table in self.tables:
            self.fields |= {f"{side}-{table.pairing.pk}": TotalField() for side in SIDES}

    def _totals(self, table: Table) -> list[Decimal]:
        return [self.cleaned_data[f"{side}-{table.pairing.pk}"] for side in SIDES]

    def clean(self) -> None:
        if not self.tables:
            raise forms.ValidationError("Type both players' victory points, and then save.")
        for table in [] if self.errors else self.tables:
            game = table.game
            if game and game.winner and [game.red_vp, game.blue_vp] != self._totals(table):
                where = f"{table.player('red')} and {table.player('blue')}"
                self.add_error(None, f"{where} have a result already. Change it from its report.")
            elif not game and table.pairing.game_id and _counts_elsewhere(table.pairing):
                self.add_error(None, f"The game at table {table.number} has left this campaign.")

    def save(self) -> None:
        for table in self.tables:
            if not table.finished:
                _enter(self.sheet.round.campaign, table, *self._totals(table))
        announce(ROOM)


def rounds_with_results(data: QueryDict) -> list[int]:
    """The board has one form for all of its rounds, so that saving one loses nothing of another."""
    filled = (whole_number(box.partition("-")[2]) for box in data if data.get(box, "").strip())
    pairings = Pairing.objects.filter(pk__in=filter(None, filled)).order_by("round__campaign")
    return list(dict.fromkeys(pairings.values_list("round", flat=True)))


def _counts_elsewhere(pairing: Pairing) -> bool:
    return bool(pairing.game and duplicates.replacement_of(pairing.game))


def _force(pairing: Pairing, side: Side) -> Force:
    player, roster = getattr(pairing, side), getattr(pairing, f"{side}_roster")
    if not roster:
        return Force(player.name, NO_ROSTER, player_id=player.pk)
    return Force(player.name, roster.name, roster.faction, player_id=player.pk, roster_id=roster.pk)


def _setup(campaign: Campaign, table: Table) -> Setup:
    """A game that was started in the app knows best who is playing."""
    if table.game:
        began = load(table.game).state.setup
        scenario = paper.scenario(began.scenario.key, began.scenario.title, began.scenario.system)
        red, blue = (
            Force(f.player, f.roster, f.faction, player_id=f.player_id, roster_id=f.roster_id)
            for f in (began.red, began.blue)
        )
        return Setup(scenario, red, blue, in_campaign=True)
    pairing = table.pairing
    roster = pairing.red_roster or pairing.blue_roster
    system = roster.system if roster else "warband" if campaign.trench_crusade else "army"
    key = pairing.scenario or UNNAMED_KEY
    scenario = paper.scenario(key, pairing.scenario_title, cast("System", system))
    return Setup(scenario, _force(pairing, "red"), _force(pairing, "blue"), in_campaign=True)


def _enter(campaign: Campaign, table: Table, red: Decimal, blue: Decimal) -> None:
    """It takes the place of the table's game, if there is one."""
    pairing, setup = table.pairing, _setup(campaign, table)
    day = table.game.played_on if table.game else localdate()
    players = setup.red.player_id or 0, setup.blue.player_id or 0
    result = duplicates.PaperResult(day, dict(zip(players, (red, blue), strict=True)))
    paper_key = result.next_key()
    if table.game:
        duplicates.make_way(table.game)
    # The same result may have been entered as an ordinary paper game, and must not count twice.
    twins = result.already_entered().filter(campaign=campaign, updated__gte=pairing.round.started)
    row = twins.filter(pairing=None, first_entry__pairing=None).first()
    if not row:
        game = paper.transcribe(setup, paper.Transcribed(red, blue), at=writing.now())
        row = writing.store(game, origin=secrets.token_hex(16), played_on=day, campaign=campaign)
        row.paper_key, row.first_entry_id = paper_key, pairing.game_id
        row.save(update_fields=["paper_key", "first_entry"])
        row.enrol()
    Pairing.objects.filter(pk=pairing.pk).update(game=duplicates.battle_id(row))


def hold_games(round_id: int) -> None:
    """So that no table finishes in the app while its result is being entered from paper."""
    games = Game.objects.filter(pairing__round=round_id).order_by("pk")
    list(games.select_for_update(no_key=True, of=["self"]).values_list("pk"))
