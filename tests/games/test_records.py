"""What a game did is stored when it finishes, and no later rule changes it."""

import pytest

from games.log import writing
from games.log.bulk import rebuild_summaries
from games.log.records import feat_labels, unit_records
from games.log.verify import verify
from games.models import Appearance, Campaign, Game
from scoring.mechanics import Deeds
from tests.tables import game_of, rosters, worked


def glory(row):
    return [seat.glory for seat in row.seats.order_by("-side")]


def feats():
    return sorted(Appearance.objects.values_list("unit", "outcome", "feats"), key=repr)


@pytest.fixture
def new_deed_rule(monkeypatch):
    def change():
        monkeypatch.setattr(Deeds, "glory", lambda *_: 0)
        monkeypatch.setattr(Deeds, "feats", lambda *_: [])

    return change


def test_a_later_rule_leaves_glory_and_feats_alone(db, new_deed_rule):
    row, before = worked("H1"), feats()
    new_deed_rule()
    rebuild_summaries()
    assert (glory(row), feats()) == ([2, 1], before)
    assert verify() == (1, [])


def test_nor_does_refiling_or_undoing_a_reopening_work_them_out_again(db, new_deed_rule):
    row = worked("H1", campaign=Campaign.objects.create(name="Winter"))
    new_deed_rule()
    writing.tap(row.pk, "referee", "desk.file", {"campaign": ["no"]})
    reopened = writing.tap(row.pk, "referee", "end.reopen", {"reason": ["A slip"]}).game
    assert glory(row) == [0, 0]
    writing.tap(row.pk, "referee", "undo", {"entry": [str(reopened.version)]})
    assert glory(row) == [2, 1]


def test_a_new_kind_of_feat_needs_no_migration(referee, monkeypatch):
    monkeypatch.setattr(Deeds, "feats", lambda *_: [("r1", "rode_the_dragon")] * 2)
    row = worked("H1")
    rider = game_of(row).state.setup.units["r1"].source
    assert unit_records([rider])[rider].feats["rode_the_dragon"] == 2
    assert feat_labels(["rode_the_dragon"])["rode_the_dragon"] == "Rode the dragon"
    assert "Rode the dragon" in referee.get(f"/units/{rider}/record/").text
    assert verify() == (1, [])


def test_a_units_record_adds_up_the_games_that_count(db):
    lists = rosters()
    first, _, archived = (worked(title, lists) for title in ("H1", "H1", "H2"))
    worked("H1", lists, until="turns.end")
    Game.objects.filter(pk=archived.pk).update(archived=True)
    units = game_of(first).state.setup.units.values()
    cleric = next(unit.source for unit in units if unit.name == "Cleric")
    record = unit_records([cleric])[cleric]
    assert (record.games, record.outcomes) == (2, {"draw": 2})
    assert record.feats == {"out": 2, "deed": 4, "asset": 2, "marked": 2}
