"""Whether the victory points of different games can be added together."""

from collections.abc import Collection

from scoring.engine.scenario import Scenario
from scoring.mechanics.victory import Victory


def scale_of(scenario: Scenario) -> str:
    """The chart that an army's game is scored on. Empty if totals are typed, or there is none."""
    victory = scenario.mechanic(Victory)
    return victory.chart if victory and victory.chart != "typed" else ""


def share_a_scale(games: Collection[tuple[str, str]]) -> bool:
    """Each game is its system and its scale. Typed totals are taken to be on the others' scale."""
    return len({system for system, _ in games}) < 2 and len({s for _, s in games if s}) < 2
