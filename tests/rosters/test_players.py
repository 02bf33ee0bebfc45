"""Renaming, archiving and merging players."""

import pytest
from markupsafe import escape

from games.models import Game, Pass
from rosters.fields import PlayerNameField
from rosters.models import Player, Roster
from tests import tables
from tests.cast import phone_of
from tests.factories import CampaignFactory, PlayerFactory
from tests.rosters.forms import fields, paste, submit
from tests.rosters.lists import BUILDER_TEXT

pytestmark = pytest.mark.django_db


def test_a_name_taken_between_the_check_and_the_save_is_refused(referee, monkeypatch):
    PlayerFactory(name="Ann")
    monkeypatch.setattr(PlayerNameField, "validate", lambda *_: None)
    refused = referee.post("/players/new/", {"name": "ann"})
    assert (refused.status_code, Player.objects.count()) == (422, 1)
    assert "is already a player" in refused.text
    assert referee.get("/players/new/").status_code == 200


def test_a_rename_does_not_undo_another_devices(referee):
    ann = PlayerFactory(name="Ann")
    page = referee.get(f"/players/{ann.pk}/")
    Player.objects.update(name="Anna")
    assert submit(referee, page).status_code == 302
    assert "Another device has just" in submit(referee, page, name="Annie").text
    assert Player.objects.get().name == "Anna"


def test_an_archived_players_phone_cannot_bring_him_back(referee):
    ann = PlayerFactory()
    phone = phone_of(ann)
    preview = paste(phone, BUILDER_TEXT)
    referee.post(f"/players/{ann.pk}/archive/")
    assert submit(phone, preview).status_code == 403
    assert Player.objects.get().archived
    assert not Roster.objects.exists()
    assert not Pass.objects.filter(player=ann).exists()


def test_a_duplicate_is_merged_once_what_moves_has_been_shown(referee):
    duplicate, right = PlayerFactory(name="Mawd"), PlayerFactory(name="Maud")
    tables.worked("T3", tables.rosters(duplicate))
    CampaignFactory(name="Winter").players.add(duplicate)
    phone_of(duplicate)
    rosters = list(duplicate.rosters.all())
    page = referee.get(f"/players/{duplicate.pk}/merge/?into={right.pk}")
    assert all(words in page.text for words in ("Winter", escape(rosters[0].name), "pairing ends"))
    assert Game.objects.get().red_player == duplicate
    assert submit(referee, page).url == submit(referee, page).url
    assert (Game.objects.get().red_player, list(right.rosters.all())) == (right, rosters)
    assert right.campaigns.get().name == "Winter"


def test_players_who_have_met_are_not_merged(referee):
    game = tables.worked("T3", tables.rosters())
    path, data = f"/players/{game.red_player_id}/merge/", {"into": game.blue_player_id}
    for refused in (referee.get(path, data), referee.post(path, data)):
        assert (refused.status_code, fields(refused)) == (422, {})
        assert "have played each other" in refused.text
    assert not Player.objects.filter(archived=True).exists()


def test_a_merge_that_would_count_a_result_twice_asks_whether_both_were_played(referee):
    duplicate, right = PlayerFactory(name="Mawd"), PlayerFactory(name="Maud")
    for player in (duplicate, right):
        tables.worked("T1", tables.rosters(player))
    page = referee.get(f"/players/{duplicate.pk}/merge/?into={right.pk}")
    assert "Both games were played" in page.text
    refused = submit(referee, page)
    assert (refused.status_code, "would count twice" in refused.text) == (422, True)
    assert submit(referee, refused, keep_lookalikes="on").status_code == 302
    assert Game.objects.filter(red_player=right).count() == 2
