"""The box, the preview and newer lists."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rosters.models import Player, Roster
from tests.cast import phone_of
from tests.factories import PlayerFactory, RosterFactory
from tests.rosters.forms import current, facts, fields, paste, submit
from tests.rosters.lists import BUILDER_TEXT, COMPANION, COMPANION_TEXT, ROS, TYPED, zipped

pytestmark = pytest.mark.django_db


def test_a_paste_is_saved_for_a_player_named_on_the_preview(imported):
    roster = imported(BUILDER_TEXT)
    assert (roster.player.name, roster.name, roster.faction) == ("Ann", "Reeds", "Marsh Lords")
    assert facts(roster)[0::2] == [
        ("Bog Baron", 1, 120, 0, ["general", "character"], "", False),
        ("Eel Spearmen", 20, 160, 0, ["regiment"], "Reedmaster", True),
    ]


def test_a_name_that_is_already_a_players_is_that_player(imported):
    ann = PlayerFactory(name="ANN")
    assert imported(BUILDER_TEXT).player == ann


def test_a_file_is_previewed_and_nothing_is_saved_yet(referee):
    file = SimpleUploadedFile("whatever.bin", zipped(ros=ROS))
    assert fields(referee.post("/rosters/import/", {"file": file}))["r0-name"] == "Éloi"
    assert not Roster.objects.exists()


def test_a_refused_paste_stays_in_the_box(referee):
    response = paste(referee, "just <some> words")
    assert response.status_code == 422
    assert "just &lt;some&gt; words" in response.text
    assert "No unit with a name and a cost" in response.text


def test_the_preview_shows_both_totals_and_unread_lines_even_after_a_refusal(referee):
    preview = paste(referee, "Baron - 120\n20 Spearmen\nTotal: 280")
    for page in (preview.text, submit(referee, preview).text):
        assert "The list itself says <strong>280</strong>" in page
        assert "20 Spearmen" in page


def test_the_general_is_asked_for(referee, imported):
    refused = submit(referee, paste(referee, TYPED), new_player="Ann")
    assert "An army needs a general" in refused.text
    assert not Player.objects.exists()
    assert current(imported(TYPED, head="0"))[0].tags == ["general", "character"]


def test_a_champion_is_folded_into_the_regiment_that_shares_his_name(imported):
    units = current(imported(TYPED, head="0"))
    assert (units[1].name, units[1].champion) == ("Goblin Archers", "Goblin Archer Boss")
    assert (units[1].size, units[1].cost) == (16, 61)
    assert sum(unit.cost for unit in units) == 311


def test_a_champion_cannot_overfill_his_regiment(referee):
    preview = paste(referee, "Baron, General - 90\n999 Eels - 999\nEel Champion - 20")
    assert "over 999 models" in submit(referee, preview, new_player="Ann").text


def test_a_regiment_is_known_again_without_its_champion(referee, imported):
    roster = imported("Baron, General - 90\n10 Eels - 50\nEel Champion - 20\n20 Eels - 100")
    _, led, plain = current(roster)
    newer = "Baron, General - 90\n25 Eels - 125\n10 Eels - 50\nEel Champion - 20"
    submit(referee, paste(referee, newer, roster))
    assert current(roster)[1:] == [plain, led]
    assert [(unit.size, unit.champion) for unit in current(roster)[1:]] == [
        (25, ""),
        (11, "Eel Champion"),
    ]


def test_a_supposed_champion_can_stand_alone(imported):
    assert current(imported(TYPED, head="0", r1_joins="own"))[1].tags == ["character"]


def test_a_champion_cannot_join_a_war_machine(referee):
    refused = submit(referee, paste(referee, TYPED), new_player="Ann", head="0", r1_joins="4")
    assert "Choose his regiment" in refused.text


def test_repeated_names_are_told_apart(imported):
    names = [unit.name for unit in current(imported(COMPANION))]
    assert names == ["Sister Oda", "Pilgrim 1", "Pilgrim 2"]


@pytest.mark.parametrize(("head", "leaders"), [("", []), ("1", ["Brother Ulm"])])
def test_a_warband_may_name_a_leader(imported, head, leaders):
    units = current(imported(COMPANION_TEXT, head=head))
    assert [unit.name for unit in units if "leader" in unit.tags] == leaders


def test_other_columns_can_be_picked(referee):
    preview = paste(referee, "Wat,Oud,Nieuw\nBaron,120,90\nEels,100,80")
    again = submit(referee, preview, reread="columns", column_cost="2", column_models="")
    assert [fields(again)[name] for name in ("r0-cost", "r1-cost")] == ["90", "80"]


def test_a_typed_list_can_be_read_as_a_warband(referee):
    again = submit(referee, paste(referee, "Oda - 90\n2 Pilgrims - 60"), reread="warband")
    assert (fields(again)["system"], fields(again)["r2-name"]) == ("warband", "Pilgrims 2")


def test_a_doubled_save_makes_one_roster(referee):
    preview = paste(referee, BUILDER_TEXT)
    first, second = (submit(referee, preview, new_player="Ann") for _ in range(2))
    assert first.url == second.url
    assert (Roster.objects.count(), Player.objects.count()) == (1, 1)


def test_a_newer_list_shows_its_changes_and_units_keep_their_identity(referee, imported):
    roster = imported(BUILDER_TEXT)
    baron, heron, eels, catapult = current(roster)
    newer = "Bog Baron, General - 120\n25 Eel Spearmen - 200\nPeat Catapult - 120\n5 Frogs - 50"
    preview = paste(referee, newer, roster)
    assert "models 20 → 25" in preview.text
    assert all(word in preview.text for word in ("Added", "Frogs", "Removed", "Heron General"))
    submit(referee, preview)
    assert current(roster)[:3] == [baron, eels, catapult]
    assert list(roster.units.filter(removed=True)) == [heron]


def test_the_unchanged_namesake_keeps_his_record_and_a_recruit_gets_a_new_number(referee, imported):
    roster = imported("Azeb - 25 ducats\nAzeb - 32 ducats")
    _, second = current(roster)
    submit(referee, paste(referee, "Azeb - 32", roster))
    submit(referee, paste(referee, "Azeb - 40\nAzeb - 32", roster))
    assert [unit.name for unit in current(roster)] == ["Azeb 3", "Azeb 2"]
    assert current(roster)[1] == second


def test_a_model_who_earns_a_name_is_still_himself(referee, imported):
    roster = imported(COMPANION)
    before = current(roster)
    named = COMPANION.replace('"name": "Pilgrim"', '"name": "Old Wen"', 1)
    submit(referee, paste(referee, named, roster))
    assert current(roster) == before
    assert current(roster)[1].name == "Old Wen"


def test_a_renamed_unit_can_be_pointed_out(referee, imported):
    roster = imported("Baron, General - 90\n10 Eels - 50")
    eels = current(roster)[1]
    preview = paste(referee, "Baron, General - 90\n10 Slippery Lads - 50", roster)
    submit(referee, preview, r1_unit=eels.pk)
    assert current(roster)[1] == eels


def test_last_times_answers_are_remembered(referee, imported):
    text = TYPED + "\nMonsters\nOld Gloop - 200"
    roster = imported(text, head="0", r1_joins="3", r4_kind="chariot")
    before = facts(roster)
    assert submit(referee, paste(referee, text, roster), r4_kind="chariot").status_code == 302
    assert facts(roster) == before


def test_a_warbands_list_cannot_replace_an_army(referee, imported):
    assert "Add it as a new roster" in paste(referee, COMPANION, imported(BUILDER_TEXT)).text


def test_a_phone_sends_lists_for_its_own_player_only():
    ann, bo = PlayerFactory.create_batch(2)
    phone = phone_of(ann)
    submit(phone, paste(phone, BUILDER_TEXT), player=bo.pk, new_player="Cy")
    roster = Roster.objects.get()
    assert (roster.player, Player.objects.count()) == (ann, 2)
    submit(phone, paste(phone, "Bog Baron, General - 130", roster))
    assert [unit.cost for unit in current(roster)] == [130]
    assert paste(phone_of(bo), BUILDER_TEXT, roster).status_code == 403


def test_a_phone_cannot_claim_a_unit_of_another_roster(imported):
    theirs = current(imported(BUILDER_TEXT))[0]
    mine = RosterFactory()
    phone = phone_of(mine.player)
    assert submit(phone, paste(phone, BUILDER_TEXT, mine), r0_unit=theirs.pk).status_code == 422
    assert not mine.units.exists()


@pytest.mark.slow
def test_the_longest_list_can_be_saved(imported):
    assert len(current(imported("Rat - 1\n" * 500, head="0"))) == 500
