"""A new game as the referee is filling it in: what it would be, and what stands in its way."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal

from games.house.values import club_values, offered, playable, with_club_values
from games.models import Campaign
from games.play import advice
from games.web.asking import Asked
from games.web.ids import whole_number
from rosters import models
from scoring.engine import ruling
from scoring.engine.forces import (
    MOST_UNITS,
    SIDES,
    SYSTEMS,
    Force,
    Side,
    System,
    Unit,
    headcount,
    muster,
)
from scoring.engine.scenario import Scenario
from scoring.engine.settings import Setting, adapted
from scoring.engine.state import Setup
from scoring.engine.taps import refuse


def _entry(unit: models.Unit) -> Unit:
    tags = frozenset(unit.tags)
    return Unit(unit.name, unit.cost, tags, unit.size, unit.champion, unit.standard, unit.pk)


def force_of(
    side: Side,
    system: System,
    roster: models.Roster,
    taking: Iterable[models.Unit],
    left_out: Iterable[models.Unit] = (),
) -> Force:
    """A copy of those who take the field, which no later edit of the roster changes."""
    entries, rest = [_entry(unit) for unit in taking], [_entry(unit) for unit in left_out]
    if headcount(entries + rest, system) > MOST_UNITS:
        refuse(f"A roster can bring at most {MOST_UNITS} units or models to a game.", side)
    units, benched = muster(side, system, entries), muster(side, system, rest)
    return Force(
        roster.player.name, roster.name, roster.faction, units, benched, roster.player_id, roster.pk
    )


def label(scenario: Scenario) -> str:
    """Typed settings count only for the scenario that they were typed for."""
    return f"{scenario.key}/{scenario.system}"


@dataclass
class Draft:
    answers: Asked
    rosters: list[models.Roster]
    campaigns: tuple[tuple[int, str], ...]
    scenarios: list[Scenario]
    picked: dict[Side, models.Roster] = field(default_factory=dict)
    units: dict[Side, list[tuple[models.Unit, bool]]] = field(default_factory=dict)
    campaign: Campaign | None = None
    scenario: Scenario | None = None
    settings: list[Setting] = field(default_factory=list)
    typed: dict[str, str] = field(default_factory=dict)
    played: dict[int | None, int] = field(default_factory=dict)
    setup: Setup | None = None
    warnings: list[str] = field(default_factory=list)

    @property
    def settings_for(self) -> str:
        return label(self.scenario) if self.scenario else ""

    @property
    def menu(self) -> dict[tuple[System, ...], list[Scenario]]:
        """The scenarios by the systems that they suit, the fullest first."""
        suits: dict[str, tuple[System, ...]] = {}
        for scenario in self.scenarios:
            suits[scenario.key] = (*suits.get(scenario.key, ()), scenario.system)
        menu: dict[tuple[System, ...], list[Scenario]] = {}
        for scenario in sorted(self.scenarios, key=lambda s: (s.own, s.system, -len(s.mechanics))):
            if scenario.system == suits[scenario.key][0]:
                menu.setdefault(suits[scenario.key], []).append(scenario)
        return menu

    def _pick_scenario(self) -> None:
        answers = self.answers
        if not (named := [s for s in self.scenarios if s.key == answers.get("scenario")]):
            refuse("Choose a scenario.", "scenario")
        stored = club_values()
        variants = {scenario.system: with_club_values(scenario, stored) for scenario in named}
        shown = next(
            (s for s in variants.values() if label(s) == answers.get("settings_for")), None
        )
        systems = [roster.system for roster in self.picked.values()]
        suited = (scenario for system, scenario in variants.items() if system in systems[:1])
        self.scenario = next(suited, shown or next(iter(variants.values())))
        self.settings = offered(self.scenario)
        # Only what was changed is carried over when the rosters turn out to be of the other system.
        for item in offered(shown) if shown else ():
            if (
                item.key in answers.values
                and answers.get(item.key).splitlines() != item.value.splitlines()
            ):
                self.typed[item.key] = answers.get(item.key)
        self.scenario = adapted(self.scenario, {key: [text] for key, text in self.typed.items()})

    def _pick_units(self) -> None:
        units = list(models.Unit.objects.filter(roster__in=self.picked.values(), removed=False))
        for side, roster in self.picked.items():
            # Only those who were on the page and not ticked stay at home, so newcomers take part.
            listed = set(self.answers.get(f"{side}_listed").split())
            at_home = listed - set(self.answers.many(f"{side}_units"))
            own = (unit for unit in units if unit.roster_id == roster.pk)
            self.units[side] = [(unit, str(unit.pk) not in at_home) for unit in own]

    def _force(self, side: Side) -> Force | None:
        roster = self.picked.get(side) or refuse(f"Choose {side.title()}'s roster.", side)
        if side == "blue" and "red" in self.picked and self.picked["red"].player == roster.player:
            refuse(f"{roster.player} cannot play both sides. Choose another player's roster.", side)
        if not (scenario := self.scenario):
            return None
        if roster.system != scenario.system:
            refuse(f"Both sides must be {SYSTEMS[scenario.system]} for this game.", side)
        taking, left_out = (
            [u for u, on in self.units[side] if on is want] for want in (True, False)
        )
        return force_of(side, scenario.system, roster, taking, left_out)

    def _limit(self) -> Decimal | None:
        return self.answers.points("limit") if self.answers.get("limit") else None

    def work_out(self) -> None:
        answers, by_id = self.answers, {str(roster.pk): roster for roster in self.rosters}
        self.picked = {
            side: by_id[answers.get(side)] for side in SIDES if answers.get(side) in by_id
        }
        if (chosen := whole_number(answers.get("campaign"))) in dict(self.campaigns):
            self.campaign = Campaign.objects.filter(pk=chosen).first()
        if answers.get("campaign") and not self.campaign:
            answers.errors["campaign"] = "That campaign has been archived. Choose another, or none."
        answers.attempt(self._pick_scenario)
        if self.picked:
            self._pick_units()
        if self.campaign and self.picked:
            self.played = advice.games_played(self.campaign, [r.pk for r in self.picked.values()])
        red, blue = (answers.attempt(self._force, side) for side in SIDES)
        limit = answers.attempt(self._limit)
        if not (red and blue and self.scenario):
            return
        setup = Setup(
            self.scenario, red, blue, limit, bool(self.campaign), bool(answers.get("players_score"))
        )
        if objections := ruling.objections(setup):
            answers.errors["forces"] = " ".join(objections)
        self.setup, self.warnings = setup, ruling.warnings(setup)
        if self.campaign and self.campaign.trench_crusade and self.scenario.system == "warband":
            self.warnings += advice.limit_warnings(setup, self.played)


def draft_of(answers: Asked) -> Draft:
    rosters = models.Roster.objects.filter(archived=False, player__archived=False)
    draft = Draft(
        answers,
        list(rosters.select_related("player").order_by("player__name", "name")),
        tuple(Campaign.objects.filter(archived=False).values_list("pk", "name")),
        playable(),
    )
    draft.work_out()
    return draft
