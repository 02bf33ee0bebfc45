"""Typing, copying and archiving, and who may."""

import pytest

from rosters.models import Player, Roster, Unit
from tests.cast import phone_of
from tests.factories import PlayerFactory, RosterFactory, UnitFactory
from tests.rosters.forms import current, facts, fields, paste, submit
from tests.rosters.lists import BUILDER_TEXT

pytestmark = pytest.mark.django_db
TYPED = {"name": "Reeds", "new_player": "Ann", "r0_name": "Baron", "r0_cost": "90"}


def test_typing_an_army(referee):
    eels = {"r1_name": "Eels", "r1_models": "21", "r1_cost": "52,5", "r1_standard": "on"}
    submit(referee, referee.get("/rosters/new/"), **TYPED, **eels)
    assert facts(Roster.objects.get()) == [
        ("Baron", 1, 90, 0, ["general", "character"], "", False),
        ("Eels", 21, 52.5, 0, ["regiment"], "", True),
    ]


def test_typing_several_models_of_a_warband_in_one_row(referee):
    form = referee.get("/rosters/new/?system=warband")
    submit(referee, form, **TYPED, r1_name="Azeb", r1_models="2", r1_cost="25", r1_glory="1")
    assert [unit[:5] for unit in facts(Roster.objects.get())] == [
        ("Baron", 1, 90, 0, ["leader", "elite"]),
        ("Azeb 1", 1, 25, 1, []),
        ("Azeb 2", 1, 25, 1, []),
    ]


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        *[("r0_cost", bad, "Enter a cost") for bad in ("", "NaN", "-5", "1e9", "9" * 40, "0.125")],
        *[("r0_models", bad, "whole number") for bad in ("0", "1.5", "1000", "²")],
        ("r0_models", "2", "A character is 1 model"),
        ("r0_name", " ", "Give it a name"),
        ("r0_name", "x" * 121, "at most 120 characters"),
        ("name", "", "Give the roster a name"),
        ("new_player", "", "Say whose roster"),
        ("r0_kind", "character", "needs a general"),
    ],
)
def test_a_refusal_keeps_what_was_typed(referee, field, typed, message):
    response = submit(referee, referee.get("/rosters/new/"), **TYPED | {field: typed})
    assert response.status_code == 422
    assert message in response.text
    assert fields(response)[field.replace("0_", "0-")] == typed
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("system", "second"), [("army", {"r1_kind": "general"}), ("warband", {"r1_leader": "on"})]
)
def test_only_one_leads(referee, system, second):
    form = referee.get(f"/rosters/new/?system={system}")
    response = submit(referee, form, **TYPED, r1_name="Rival", r1_cost="5", **second)
    assert "Baron is already the" in response.text


def test_names_stay_text(referee):
    submit(referee, referee.get("/rosters/new/"), **TYPED | {"r0_name": "<b>\0فارس\u202e 🐉"})
    roster = Roster.objects.get()
    assert "&lt;b&gt;فارس 🐉" in referee.get(f"/rosters/{roster.pk}/").text


def test_editing_keeps_ids_and_removed_units(referee, imported):
    roster = imported(BUILDER_TEXT)
    baron, heron, *rest = current(roster)
    submit(referee, referee.get(f"/rosters/{roster.pk}/edit/"), r0_name="Duke", r1_remove="on")
    assert current(roster) == [baron, *rest]
    assert (current(roster)[0].name, roster.units.get(removed=True)) == ("Duke", heron)


def test_a_stale_form_is_refused_once_and_a_doubled_one_saves_once(referee, imported):
    roster = imported(BUILDER_TEXT)
    form = referee.get(f"/rosters/{roster.pk}/edit/")
    for _ in range(2):
        assert submit(referee, form, r4_name="Frogs", r4_cost="5").status_code == 302
    refused = submit(referee, form, name="Older")
    assert "was changed after you opened" in refused.text
    assert roster.units.count() == len(current(roster)) == 5
    submit(referee, refused)
    assert Roster.objects.get().name == "Older"


def test_a_copy_has_units_of_its_own(referee, imported):
    roster = imported(BUILDER_TEXT)
    submit(referee, referee.get(f"/rosters/{roster.pk}/copy/"))
    copy = Roster.objects.get(name="Reeds (copy)")
    assert facts(copy) == facts(roster) != []


def test_archiving_a_roster_can_be_undone(referee):
    roster = RosterFactory(name="Reeds")
    referee.post(f"/rosters/{roster.pk}/archive/")
    assert "Reeds" not in referee.get("/rosters/").text
    assert "Reeds" in referee.get("/rosters/?archived").text
    referee.post(f"/rosters/{roster.pk}/archive/", {"restore": ""})
    assert "Reeds" in referee.get("/rosters/").text


def test_players_are_added_renamed_archived_and_restored(referee):
    referee.post("/players/new/", {"name": " Ann "})
    ann = Player.objects.get(name="Ann")
    RosterFactory(player=ann, name="Reeds")
    assert "Ann is already a player" in referee.post("/players/new/", {"name": "ann"}).text
    referee.post(f"/players/{ann.pk}/", {"name": "Anna"})
    assert "Undo" in referee.post(f"/players/{ann.pk}/archive/", follow=True).text
    assert "Reeds" not in referee.get("/rosters/").text
    referee.post(f"/players/{ann.pk}/archive/", {"restore": ""})
    assert list(Player.objects.values_list("name", "archived")) == [("Anna", False)]


def test_searching(watcher):
    RosterFactory(name="Reeds", player__name="Ann")
    RosterFactory(name="Ashes", player__name="Bo")
    page = watcher.get("/rosters/?q=ann%00").text
    assert ("Reeds" in page, "Ashes" in page) == (True, False)


def test_only_the_referee_edits(watcher):
    roster = RosterFactory()
    paths = [f"/rosters/{roster.pk}/{action}/" for action in ("edit", "copy", "archive")]
    paths += ["/rosters/new/", "/players/new/", f"/players/{roster.player_id}/archive/"]
    for client in (watcher, phone_of(roster.player)):
        assert {client.post(path).status_code for path in paths} == {403}
        assert "/edit/" not in client.get(f"/rosters/{roster.pk}/").text
    assert paste(watcher, BUILDER_TEXT).status_code == 403


@pytest.mark.parametrize("page", ["/rosters/", "/players/", "/rosters/{}/", "/rosters/{}/edit/"])
def test_queries_do_not_grow_with_the_club(referee, django_assert_max_num_queries, page):
    rosters = [RosterFactory(player=player) for player in PlayerFactory.create_batch(12)]
    UnitFactory.create_batch(12, roster=rosters[0])
    with django_assert_max_num_queries(8):
        assert referee.get(page.format(rosters[0].pk)).status_code == 200


def test_switching_to_a_warband_and_back_keeps_what_was_typed(referee):
    eels = {"r1_name": "Eels", "r1_models": "3", "r1_champion": "Pike", "r1_standard": "on"}
    warband = submit(referee, referee.get("/rosters/new/"), **TYPED, **eels, switch="")
    typed = {"system": "warband", "name": "Reeds", "new_player": "Ann", "r0-leader": "on"}
    assert typed.items() <= fields(warband).items()
    army = submit(referee, warband, r1_cost="30", switch="")
    submit(referee, army)
    assert facts(Roster.objects.get()) == [
        ("Baron", 1, 90, 0, ["general", "character"], "", False),
        ("Eels", 3, 30, 0, ["regiment"], "Pike", True),
    ]


@pytest.mark.parametrize("half", [{"r1_models": "20"}, {"r1_champion": "Pike"}])
def test_a_half_filled_row_is_not_dropped(referee, half):
    assert "Give it a name" in submit(referee, referee.get("/rosters/new/"), **TYPED, **half).text


def test_the_editor_submitted_unchanged_changes_nothing(referee):
    roster = RosterFactory(player__archived=True)
    UnitFactory(roster=roster, tags=["general", "character", "monster"], kit=["Lance"])
    UnitFactory.create_batch(2, roster=roster, name="Eels", builder_id="a")
    UnitFactory(roster=roster, removed=True)

    def everything():
        return [list(model.objects.values()) for model in (Player, Roster, Unit)]

    before = everything()
    assert submit(referee, referee.get(f"/rosters/{roster.pk}/edit/")).status_code == 302
    assert everything() == before


def test_asking_for_more_rows_does_not_hide_another_devices_change(referee, imported):
    roster = imported(BUILDER_TEXT)
    page = referee.get(f"/rosters/{roster.pk}/edit/")
    assert "r7-name" in fields(submit(referee, page, more=""))
    roster.units.update(cost=1)
    assert "was changed after you opened" in submit(referee, page, more="").text


def test_a_search_ignores_accents(watcher):
    RosterFactory(name="Château d’If")
    assert "Château" in watcher.get("/rosters/?q=chateau+d'if").text
