"""The rosters and scenarios that New game offers, in the order in which it lists them."""

from collections import defaultdict
from collections.abc import Container
from html import escape
from typing import NamedTuple

from django.db.models import QuerySet
from markupsafe import Markup

from games.models import Campaign, StepsSwitch
from games.models.statements import Statement, columns, given, given_ids, instance
from games.warbands.queries import roster_with_player
from rosters.labels import roster_labels
from rosters.models import BY_NAME, Player, Roster, Unit
from scoring.engine.forces import System
from scoring.engine.scenario import Scenario


class Listed(NamedTuple):
    """As much of a roster as a menu needs. A club may have a thousand of them."""

    pk: int
    player_id: int
    player: str
    name: str
    system: str


def active_rosters() -> QuerySet[Roster]:
    return Roster.objects.filter(archived=False, player__archived=False)


_LISTED = (
    active_rosters()
    .order_by("player", *BY_NAME)
    .values_list("pk", "player_id", "player__name", "name", "system")
)
_OF_THE_CLUB = Statement(_LISTED)
_ENTERED = Statement(_LISTED.filter(campaigns=given("campaign")))
_CAMPAIGNS = Statement(
    Campaign.objects.filter(archived=False).values_list(
        *columns(Campaign), *columns(StepsSwitch, "steps__")
    )
)
_UNITS = Statement(
    Unit.objects.filter(
        roster__in=given_ids("rosters"),
        removed=False,
        roster__archived=False,
        roster__player__archived=False,
    ).values_list(
        *columns(Unit), *columns(Roster, "roster__"), *columns(Player, "roster__player__")
    )
)


def open_campaigns() -> dict[int, Campaign]:
    """By id, each with its switch for the post-battle steps if it has one."""
    campaigns = {}
    for row in _CAMPAIGNS.rows():
        campaign, switch = instance(Campaign, row), row[len(columns(Campaign)) :]
        if any(switch):
            campaign.steps = instance(StepsSwitch, switch)
        campaigns[campaign.pk] = campaign
    return campaigns


def listed_rosters(campaign: Campaign | None = None) -> list[Listed]:
    """The club's, or those that are entered in the campaign."""
    rows = _ENTERED.rows(campaign=campaign.pk) if campaign else _OF_THE_CLUB.rows()
    return list(map(Listed._make, rows))


def units_of(roster_ids: list[int]) -> list[Unit]:
    """Those of active rosters, with the rosters and their players, in one query."""
    units, rosters = [], dict[int, Roster]()
    for row in _UNITS.rows(rosters=roster_ids) if roster_ids else ():
        unit = instance(Unit, row)
        if unit.roster_id not in rosters:
            rosters[unit.roster_id] = roster_with_player(row[len(columns(Unit)) :])
        unit.roster = rosters[unit.roster_id]
        units.append(unit)
    return units


def roster_menu(rosters: list[Listed]) -> dict[str, Markup]:
    """Each system's rosters, as options. For a thousand, a template's loop took about 4 ms."""
    labels, menu = roster_labels(rosters), defaultdict(list)
    for pk, _, player, _, system in rosters:
        menu[system].append(f'<option value="{pk}">{escape(f"{player}: {labels[pk]}")}</option>')
    return {system: Markup("".join(options)) for system, options in menu.items()}


def scenario_menu(
    scenarios: list[Scenario], systems: Container[str]
) -> dict[tuple[System, ...], list[Scenario]]:
    """Each scenario once, under those of the systems that it suits. Published ones come first."""
    suited = [scenario for scenario in scenarios if scenario.system in systems]
    suits: dict[str, list[System]] = defaultdict(list)
    for scenario in suited:
        suits[scenario.key].append(scenario.system)
    menu = defaultdict(list)
    for scenario in sorted(suited, key=lambda s: (s.own, s.system, s.title)):
        if scenario.system == suits[scenario.key][0]:
            menu[tuple(suits[scenario.key])].append(scenario)
    return menu
