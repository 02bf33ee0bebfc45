"""Starting a game between two rosters. It needs no form and no request."""

import secrets
from collections.abc import Container, Iterable
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from django.db import transaction
from django.utils.timezone import localdate
from msgspec.structs import replace

from games.log import writing
from games.models import Campaign, Game
from games.play.table_numbers import TableInUse, taking_table
from games.warbands.fielding import Fielding, fieldings
from games.warbands.switch import steps_on
from rosters import models
from scoring.engine import ruling
from scoring.engine.forces import MOST_UNITS, SYSTEMS, Force, Side, System, Unit, headcount, muster
from scoring.engine.game import replay
from scoring.engine.scenario import Scenario
from scoring.engine.state import Setup
from scoring.engine.taps import refuse


@dataclass(frozen=True)
class Lineup:
    """A roster's units, divided into those who take the field and those who are left out."""

    roster: models.Roster
    taking: list[models.Unit]
    left_out: list[models.Unit]
    fielding: Fielding | None = None  # Set by `in_campaign`.

    @classmethod
    def of(cls, roster: models.Roster, *, leaving_out: Container[int | None] = ()) -> Self:
        """The whole roster, but for the units with those ids."""
        return cls.dividing(roster, list(roster.units.filter(removed=False)), leaving_out)

    @classmethod
    def dividing(
        cls, roster: models.Roster, units: list[models.Unit], leaving_out: Container[int | None]
    ) -> Self:
        taking = [unit for unit in units if unit.pk not in leaving_out]
        return cls(roster, taking, [unit for unit in units if unit.pk in leaving_out])

    def in_campaign(self, fielding: Fielding) -> "Lineup":
        """Without the dead, with the promoted as Elites, and with a Minor Wound sitting out."""
        taking, left_out = map(fielding.as_they_are, (self.taking, self.left_out))
        resting = fielding.resting(taking)
        fit = [unit for unit in taking if unit not in resting]
        return Lineup(self.roster, fit, left_out + resting, fielding)

    @property
    def units(self) -> list[models.Unit]:
        return sorted(self.taking + self.left_out, key=lambda unit: unit.position)


def _copy(unit: models.Unit) -> Unit:
    tags = frozenset(unit.tags)
    return Unit(
        unit.name,
        unit.cost,
        tags,
        unit.size,
        unit.champion,
        unit.standard,
        unit.pk,
        glory=unit.glory,
    )


def force_of(
    side: Side,
    system: System,
    roster: models.Roster,
    taking: Iterable[models.Unit],
    left_out: Iterable[models.Unit] = (),
) -> Force:
    """A copy of the roster for one game, which no later edit of the roster changes."""
    if roster.system != system:
        refuse(f"Both sides must be {SYSTEMS[system]} for this game.", side)
    fielded, rest = [_copy(unit) for unit in taking], [_copy(unit) for unit in left_out]
    if headcount(fielded + rest, system) > MOST_UNITS:
        refuse(f"A roster can bring at most {MOST_UNITS} units or models to a game.", side)
    units, benched = muster(side, system, fielded), muster(side, system, rest)
    return Force(
        roster.player.name, roster.name, roster.faction, units, benched, roster.player_id, roster.pk
    )


def _with_reminders(scenario: Scenario, red: Lineup, blue: Lineup) -> Scenario:
    """Injuries that matter at set-up join the scenario's own reminders."""
    injuries = [
        reminder
        for one, other in ((red, blue), (blue, red))
        if one.fielding
        for reminder in one.fielding.reminders(one.taking, other.roster.name)
    ]
    return replace(scenario, reminders=(*injuries, *scenario.reminders)) if injuries else scenario


def setup_of(
    *,
    scenario: Scenario,
    red: Lineup,
    blue: Lineup,
    campaign: Campaign | None = None,
    limit: Decimal | None = None,
    players_score: bool = False,
) -> Setup:
    """What the game would start with. Raises `Refused`, whose field names any side at fault."""
    if (player := blue.roster.player) == red.roster.player:
        refuse(f"{player} cannot play both sides. Choose another player's roster.", "blue")
    if campaign and steps_on(campaign) and not (red.fielding and blue.fielding):
        found = fieldings(campaign, [red.roster, blue.roster])
        red, blue = (lineup.in_campaign(found[lineup.roster.pk]) for lineup in (red, blue))
    setup = Setup(
        _with_reminders(scenario, red, blue),
        force_of("red", scenario.system, red.roster, red.taking, red.left_out),
        force_of("blue", scenario.system, blue.roster, blue.taking, blue.left_out),
        limit=limit,
        in_campaign=campaign is not None,
        players_score=players_score,
    )
    if objections := ruling.objections(setup):
        refuse(" ".join(objections))
    return setup


@transaction.atomic
def start_game(
    *,
    scenario: Scenario,
    red: Lineup,
    blue: Lineup,
    campaign: Campaign | None = None,
    limit: Decimal | None = None,
    players_score: bool = False,
    title: str = "",
    table_number: int | None = None,
) -> Game:
    """Start a game today, at that table or else at the first free one. Raises `Refused`.

    The scenario is played exactly as given: `house.values.with_club_values` adds the club's own.
    """
    setup = setup_of(
        scenario=scenario,
        red=red,
        blue=blue,
        campaign=campaign,
        limit=limit,
        players_score=players_score,
    )
    game = replay([ruling.start(setup, writing.now())])

    def store_at(number: int) -> Game:
        with taking_table(number):
            row = writing.store(
                game,
                origin=secrets.token_hex(16),
                played_on=localdate(),
                title=title,
                campaign=campaign,
                table_number=number,
            )
        row.enrol()
        return row

    if table_number:
        return store_at(table_number)
    while True:
        # Another device may take the free table first, and then the next one is tried.
        with suppress(TableInUse):
            return store_at(Game.objects.first_free_table())
