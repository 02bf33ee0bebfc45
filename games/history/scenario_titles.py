"""What scenarios are called now.

A game keeps the title that its scenario had on the day, and a house scenario can be renamed. So
games are grouped by their scenario's key, and the title is looked up afterwards.
"""

from collections.abc import Iterable

from django.db.models import CharField, QuerySet, Value
from django.db.models.functions import Concat

from games.models import HouseScenario

_HOUSE = "house-"


def house_scenarios() -> QuerySet[HouseScenario]:
    """Each with the `key` that its games have."""
    key = Concat(Value(_HOUSE), "id", output_field=CharField())
    return HouseScenario.objects.annotate(key=key).order_by()


def present_titles(stored: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Given games' scenario keys and titles, the one title to show for each key."""
    titles = dict(stored)
    if any(key.startswith(_HOUSE) for key in titles):
        titles.update(house_scenarios().filter(key__in=titles).values_list("key", "title"))
    return titles
