"""The club's own places for a scenario's markers."""

from msgspec.structs import replace

from games.house.values import keep_for_club, with_values
from games.models import HouseScenario
from scoring import codec
from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import CATALOGUE, Terrain
from scoring.scenarios import BUILT_IN

_PLACES = "terrain.places"
_ORDER = [mechanic.key for mechanic in CATALOGUE]


def with_places(scenario: Scenario, places: tuple[str, ...]) -> Scenario:
    """A house scenario with no Map has it switched on. Raises `Refused`."""
    if not scenario.mechanic(Terrain):
        mechanics = sorted((*scenario.mechanics, Terrain()), key=lambda m: _ORDER.index(m.key))
        scenario = replace(scenario, mechanics=Mechanics(mechanics))
    return with_values(scenario, {_PLACES: "\n".join(places)})


def keep_places(scenario: Scenario, places: tuple[str, ...]) -> None:
    """New games of the scenario start with these. Games keep their own copies."""
    for declared in BUILT_IN:
        if (declared.key, declared.system) == (scenario.key, scenario.system):
            keep_for_club(declared, {_PLACES: "\n".join(places)})
            return
    for row in HouseScenario.objects.filter(archived=False).only("pk"):
        if row.key == scenario.key:
            row.declaration = codec.encode(with_places(scenario, places))
            row.save(update_fields=["declaration"])
