"""What saving a newer list would do to its roster."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rosters.models import Unit
from rosters.rows import describe
from scoring.engine.words import figure


@dataclass
class Changes:
    added: list[Unit] = field(default_factory=list)
    back: list[Unit] = field(default_factory=list)
    removed: list[Unit] = field(default_factory=list)
    changed: list[tuple[Unit, list[str]]] = field(default_factory=list)
    unchanged: int = 0


def compare(system: str, units: Iterable[Unit], saved: Sequence[Unit]) -> Changes:
    before = {unit.pk: unit for unit in saved}
    changes = Changes()
    for unit in units:
        old = before.pop(unit.pk, None)
        if old is None:
            changes.added.append(unit)
        elif old.removed:
            changes.back.append(unit)
        elif differences := _differences(system, old, unit):
            changes.changed.append((unit, differences))
        else:
            changes.unchanged += 1
    changes.removed = [unit for unit in before.values() if not unit.removed]
    return changes


def _differences(system: str, old: Unit, new: Unit) -> list[str]:
    was, now = _facts(system, old), _facts(system, new)
    differences = [f"{fact} {was[fact]} → {now[fact]}" for fact in was if was[fact] != now[fact]]
    if old.kit and new.kit:
        differences += [f"gains {item}" for item in new.kit if item not in old.kit]
        differences += [f"loses {item}" for item in old.kit if item not in new.kit]
    return differences


def _facts(system: str, unit: Unit) -> dict[str, object]:
    return {
        "name": unit.name,
        "models": unit.size,
        "cost": figure(unit.cost),
        "Glory": unit.glory,
        "kind": describe(system, unit.tags),
        "champion": unit.champion or "none",
        "standard": "yes" if unit.standard else "no",
    }
