"""A unit's record in a few words, so that a person can tell namesakes apart."""

from collections.abc import Iterable

from games.log.records import UnitRecord, feat_labels, unit_records
from rosters.models import Unit
from scoring.engine.words import counted


def records_in_words(units: Iterable[Unit]) -> dict[int, str]:
    """Such as “3 games · Taken out: 1 · Deeds: 2”, for each unit that has played."""
    records = unit_records(unit.pk for unit in units)
    return {pk: _in_words(record) for pk, record in records.items() if record.games}


def _in_words(record: UnitRecord) -> str:
    labels = feat_labels(record.feats)
    feats = [f"{label}: {times}" for kind, label in labels.items() if (times := record.feats[kind])]
    return " · ".join([counted(record.games, "game"), *feats])
