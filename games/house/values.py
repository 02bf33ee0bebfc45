"""The club's own values for the built-in scenarios, and the scenarios that a game can use."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import transaction
from msgspec.structs import replace

from games.models import HouseScenario, HouseValue
from scoring import codec
from scoring.engine.scenario import Scenario
from scoring.engine.settings import Setting, adapted, in_force
from scoring.scenarios import BUILT_IN


def offered(scenario: Scenario) -> list[Setting]:
    """The settings that a referee may change for the club or for one game."""
    items = (item for m in scenario.mechanics for item in in_force(m, scenario.system))
    return [item for item in items if item.offered]


def stored_key(scenario: Scenario, item: Setting) -> str:
    """The club stores a house value once for all scenarios, and any other setting for each."""
    if item.standing == "house":
        return item.key
    return f"{variant_key(scenario)}/{item.key}"


def club_values() -> dict[str, str]:
    return dict(HouseValue.objects.values_list("key", "value"))


def starting_values(scenario: Scenario, club: Mapping[str, str]) -> dict[str, str]:
    """What each offered setting is in a new game. A house scenario keeps its own values."""
    if scenario not in BUILT_IN:
        club = {}
    return {i.key: club.get(stored_key(scenario, i), i.value) for i in offered(scenario)}


def with_values(scenario: Scenario, values: Mapping[str, str]) -> Scenario:
    """The scenario with those of its offered settings changed. Raises `Refused`."""
    return adapted(scenario, {key: [text] for key, text in values.items()})


def with_club_values(scenario: Scenario, club: Mapping[str, str]) -> Scenario:
    return with_values(scenario, starting_values(scenario, club))


@transaction.atomic
def store_club_values(*, values: Mapping[str, str], usual: Mapping[str, str]) -> None:
    """Change those values, by their stored keys. Only what differs from the usual is stored."""
    unusual = {key: text for key, text in values.items() if text != usual[key]}
    HouseValue.objects.filter(key__in=values.keys() - unusual.keys()).delete()
    HouseValue.objects.bulk_create(
        [HouseValue(key=key, value=text) for key, text in unusual.items()],
        update_conflicts=True,
        update_fields=["value"],
        unique_fields=["key"],
    )


def keep_for_club(scenario: Scenario, values: Mapping[str, str]) -> None:
    """Make those settings of a built-in scenario the club's own."""
    items = {stored_key(scenario, item): item for item in offered(scenario) if item.key in values}
    store_club_values(
        values={key: values[item.key] for key, item in items.items()},
        usual={key: item.value for key, item in items.items()},
    )


def variant_key(scenario: Scenario) -> str:
    """Tells apart the army and warband variants of a scenario that suits both."""
    return f"{scenario.key}/{scenario.system}"


def house_scenario(row: HouseScenario) -> Scenario:
    return replace(codec.decode_scenario(row.declaration), key=row.key, title=row.title, own=True)


def readable(row: HouseScenario) -> Scenario | None:
    """One damaged scenario must not stop the club from starting games."""
    with suppress(ValueError):
        return house_scenario(row)
    return None


def playable() -> list[Scenario]:
    """The built-in scenarios, as declared, and then the club's own."""
    return [*BUILT_IN, *filter(None, map(readable, HouseScenario.objects.filter(archived=False)))]


def as_the_club_plays(key: str, system: str) -> Scenario | None:
    """A playable scenario, with the values that a new game of it would have."""
    found = next((s for s in playable() if (s.key, s.system) == (key, system)), None)
    return with_club_values(found, club_values()) if found else None
