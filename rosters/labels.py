"""What to call rosters in a list to choose from."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, Sum

from rosters.folding import fold
from rosters.importers.listing import ARMY
from rosters.models import Unit
from scoring.engine.words import counted, figure


def roster_labels(rosters: Iterable[Any]) -> dict[int, str]:
    """Each roster's name, by its id, with enough added to tell one player's namesakes apart.

    Takes rosters, or any rows with `pk`, `player_id`, `name` and `system`. Only namesakes cost a
    query. They are numbered from the oldest: “New army (no. 2: 9 units, 1500 points)”.
    """
    listed = list(rosters)
    labels = {roster.pk: roster.name for roster in listed}
    keys = [(roster.player_id, fold(roster.name)) for roster in listed]
    if len(set(keys)) == len(keys):
        return labels
    by_name = defaultdict(list)
    for key, roster in zip(keys, listed, strict=True):
        by_name[key].append(roster)
    namesakes = [group for group in by_name.values() if len(group) > 1]
    units = Unit.objects.filter(
        removed=False, roster__in=[roster.pk for group in namesakes for roster in group]
    )
    sums = units.order_by().values_list("roster").annotate(Count("pk"), Sum("cost"))
    sizes = {pk: (count, total) for pk, count, total in sums}
    for group in namesakes:
        for number, roster in enumerate(sorted(group, key=lambda roster: roster.pk), 1):
            count, total = sizes.get(roster.pk, (0, 0))
            unit, currency = ("unit", "points") if roster.system == ARMY else ("model", "ducats")
            size = f"{counted(count, unit)}, {figure(total)} {currency}"
            labels[roster.pk] += f" (no. {number}: {size})"
    return labels
