"""What scenarios are called now.

A game keeps the title that its scenario had on the day, and a house scenario can be renamed. So
games are grouped by their scenario's key, and the title is looked up afterwards.
"""

from collections.abc import Iterable

from games.models import HouseScenario


def present_titles(stored: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Given games' scenario keys and titles, the one title to show for each key."""
    titles = dict(stored)
    if any(key.startswith("house-") for key in titles):
        house = HouseScenario.objects.only("title")
        titles |= {scenario.key: scenario.title for scenario in house if scenario.key in titles}
    return titles
