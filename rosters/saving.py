"""The one way in which a roster's units are written."""

from collections.abc import Sequence

from django.db import transaction

from rosters.models import Roster, Unit
from rosters.numbering import tell_apart

_WRITTEN = [field.name for field in Unit._meta.fields if field.name not in ("id", "roster")]


@transaction.atomic
def replace_units(roster: Roster, units: Sequence[Unit]) -> None:
    """These become the roster, in this order. Its other units are kept, as former ones.

    The caller holds the roster's lock.
    """
    left_out = roster.units.exclude(pk__in=[unit.pk for unit in units if unit.pk])
    left_out.update(removed=True)
    names = tell_apart([unit.name for unit in units], left_out.values_list("name", flat=True))
    for position, (unit, name) in enumerate(zip(units, names, strict=True)):
        unit.roster, unit.position, unit.name, unit.removed = roster, position, name, False
    Unit.objects.bulk_create(
        units, update_conflicts=True, unique_fields=["id"], update_fields=_WRITTEN
    )
    roster.revision += 1
    roster.save(update_fields=["revision"])
