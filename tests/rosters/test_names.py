"""Sorting, finding and telling apart the names of players and rosters."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Value

from rosters.fields import PlayerNameField
from rosters.folding import fold
from rosters.labels import roster_labels
from rosters.lookups import Folded
from rosters.models import Player, Roster
from tests.factories import PlayerFactory, RosterFactory, UnitFactory

pytestmark = pytest.mark.django_db


def test_names_sort_as_in_a_phone_book():
    names = ["adam", "Bob", "Émile", "Łukasz", "Mia", "Øystein", "Zoe", "анна", "Борис"]
    for name in sorted(names):
        RosterFactory(name=name, player__name=name)
    assert [player.name for player in Player.objects.all()] == names
    assert [roster.name for roster in Roster.objects.all()] == names
    assert [roster.name for roster in Roster.objects.order_by("player")] == names
    assert sorted(sorted(names), key=fold) == names


@pytest.mark.parametrize("typed", ["chateau", "d'oeuf", "D’ŒUF", "CHÂTEAU"])
def test_a_search_ignores_capitals_accents_and_the_shape_of_an_apostrophe(typed):
    PlayerFactory(name="Château d’Œuf")
    PlayerFactory(name="Chat")
    assert Player.objects.get(name__folded__contains=fold(typed)).name == "Château d’Œuf"


def test_the_database_folds_as_python_does():
    PlayerFactory()
    for codes in (range(32, 127), range(32, 0x530), range(0x1E00, 0x2030)):
        text = "".join(map(chr, codes))
        assert Player.objects.values_list(Folded(Value(text)), flat=True).get() == fold(text)


def test_the_database_refuses_a_player_added_twice():
    ann = PlayerFactory(name="Ann")
    assert Player.objects.get_or_add("ANN") == ann
    with pytest.raises(IntegrityError):
        PlayerFactory(name="ann")


def test_a_name_that_differs_only_by_an_accent_is_queried():
    PlayerFactory(name="René")
    assert PlayerNameField(or_existing=True).clean(" rené ") == "rené"
    for field in (PlayerNameField(), PlayerNameField(or_existing=True)):
        with pytest.raises(ValidationError, match="René is already a player"):
            field.clean("Rene")


def test_an_older_club_keeps_both_players_of_one_name():
    loader = MigrationLoader(connection)
    with connection.schema_editor() as editor:
        editor.remove_constraint(Player, Player._meta.constraints[0])
        PlayerFactory(name="Ann", archived=True)
        for name in ["Ann", "ann", "Ann (2)"]:
            Player.objects.create(name=name)
        migration = loader.get_migration("rosters", "0002_players_added_once")
        migration.apply(loader.project_state(("rosters", "0001_initial")), editor)
    names = [player.name for player in Player.objects.order_by("pk")]
    assert names == ["Ann (4)", "Ann", "ann (3)", "Ann (2)"]


def test_two_untitled_lists_of_one_player_are_told_apart(django_assert_num_queries):
    first = RosterFactory(name="New army")
    second, others = (
        RosterFactory(name="New army", player=first.player),
        RosterFactory(name="New army"),
    )
    UnitFactory.create_batch(2, roster=second)
    assert roster_labels([second, first, others]) == {
        first.pk: "New army (no. 1: 0 units, 0 points)",
        second.pk: "New army (no. 2: 2 units, 200 points)",
        others.pk: "New army",
    }
    with django_assert_num_queries(0):
        roster_labels([first, others])
