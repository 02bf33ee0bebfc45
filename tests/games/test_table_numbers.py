"""No two games in progress have one table number."""

from importlib import import_module
from threading import Barrier

import pytest
from django.apps import apps
from django.db import IntegrityError, connection
from django.urls import reverse

from games.log import writing
from games.models import Game
from games.models.games import ONE_GAME_AT_A_TABLE
from games.play.starting import Lineup, start_game
from scoring.engine.taps import Refused
from scoring.scenarios import built_in
from tests.games.submitting import at_once
from tests.tables import game_of, post, rosters, worked


def start(lists, **terms):
    red, blue = (Lineup.of(lists[f"{side} army"].roster) for side in ("red", "blue"))
    return start_game(scenario=built_in("pitched_battle", "army"), red=red, blue=blue, **terms)


def test_the_database_refuses_a_second_game_at_a_table(db):
    lists = rosters()
    worked("T1", lists, until=0, table_number=3)
    with pytest.raises(IntegrityError, match=ONE_GAME_AT_A_TABLE):
        worked("T1", lists, until=0, table_number=3)


def test_games_take_the_first_free_tables(db):
    lists = rosters()
    worked("T1", lists, table_number=1)
    start(lists, table_number=2)
    assert [start(lists).table_number for _ in range(2)] == [1, 3]


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(("typed", "outcomes"), [(None, {1, 2}), (5, {5, "table"})])
def test_two_devices_start_games_at_once(monkeypatch, typed, outcomes):
    lists, store, both_have_chosen, tried = rosters(), writing.store, Barrier(2, timeout=20), []

    def store_together(game, **filed):
        tried.append(filed["table_number"])
        if len(tried) <= 2:
            both_have_chosen.wait()
        return store(game, **filed)

    def device():
        try:
            return start(lists, table_number=typed).table_number
        except Refused as refusal:
            return refusal.field

    monkeypatch.setattr(writing, "store", store_together)
    assert set(at_once(device, device)) == outcomes
    assert tried[0] == tried[1]


@pytest.mark.parametrize(("other", "kept"), [(3, None), (4, 3)])
@pytest.mark.parametrize("way", ["end.reopen", "undo", "archive"])
def test_a_game_that_comes_back_gives_up_a_number_that_is_taken(referee, way, other, kept):
    lists = rosters()
    row = worked("T1", lists, until=0 if way == "archive" else None, table_number=3)
    if way == "archive":
        referee.post(f"/games/{row.pk}/details/", {"archived": "yes"})
    later = worked("T1", lists, until=0, table_number=other)
    if way == "archive":
        referee.post(reverse("history:bring_back", args=[row.pk]))
    else:
        post(referee, row, way, reason="Miscounted", entry=row.version)
    assert not any(game_of(one).state.over for one in (row, later))
    assert (row.table_number, later.table_number) == (kept, other)
    assert referee.get("/").text.count('class="shield"') == (1 if kept is None else 2)


def test_the_migration_leaves_a_shared_number_to_the_game_that_started_first(db):
    constraint = next(c for c in Game._meta.constraints if c.name == ONE_GAME_AT_A_TABLE)
    with connection.schema_editor() as editor:
        editor.remove_constraint(Game, constraint)
    lists = rosters()
    for until, number in ((None, 1), (0, 1), (0, 1), (0, 1), (0, 2), (0, None), (0, None)):
        worked("T1", lists, until=until, table_number=number)
    connection.check_constraints()
    with connection.schema_editor() as editor:
        migration = import_module("games.migrations.0006_one_game_at_a_table")
        migration.clear_shared_numbers(apps, editor)
        connection.check_constraints()
        editor.add_constraint(Game, constraint)
    numbers = Game.objects.order_by("pk").values_list("table_number", flat=True)
    assert list(numbers) == [1, 1, None, None, 2, None, None]
