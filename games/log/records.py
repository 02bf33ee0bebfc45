"""Adding up what units and sides did, over the games that count."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from django.db.models import Count

from games.models import Appearance
from games.models.games import counts

_FEAT_LABELS = {
    "lost": "Lost on the march",
    "out": "Taken out",
    "kill": "Kills",
    "marked": "Marked",
    "asset": "The Asset",
    "deed": "Deeds",
    "treasure": "Carried the treasure",
}


def feat_labels(kinds: Iterable[str] = ()) -> dict[str, str]:
    """A heading for each usual kind of feat, and then for any others among `kinds`."""
    others = sorted(set(kinds) - _FEAT_LABELS.keys())
    return _FEAT_LABELS | {kind: kind.replace("_", " ").capitalize() for kind in others}


@dataclass
class UnitRecord:
    outcomes: Counter[str] = field(default_factory=Counter)  # By win, draw and loss.
    feats: Counter[str] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.outcomes.total()


def unit_records(unit_ids: Iterable[int]) -> dict[int, UnitRecord]:
    """A record for each of these units, which is empty if it has played no game that counts."""
    records = {unit_id: UnitRecord() for unit_id in unit_ids}
    appearances = Appearance.objects.filter(counts("game__"), unit__in=records)
    alike = appearances.values_list("unit", "outcome", "feats").annotate(times=Count("*"))
    for unit_id, outcome, feats, times in alike:
        records[unit_id].outcomes[outcome] += times
        records[unit_id].feats.update({kind: count * times for kind, count in feats.items()})
    return records
