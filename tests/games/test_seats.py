"""Moving a game to the player who really played it, and merging a duplicate player."""

import pytest
from django.utils.timezone import localdate

from games.log import writing
from games.log.seats import merge_players, move_seats
from games.log.verify import verify
from games.models import Adjustment, Campaign, Game
from scoring.engine.taps import Refused
from tests.cast import phone_of
from tests.factories import PlayerFactory
from tests.tables import game_of, rosters, worked


def test_a_moved_game_keeps_its_result_and_counts_for_the_right_player(referee):
    row, ida = worked("T1", campaign=Campaign.objects.create(name="Winter")), PlayerFactory()
    wrong = row.red_player
    move_seats(row.pk, {"red": ida})
    row.refresh_from_db()
    assert (row.red_player, row.red_vp, row.winner) == (ida, 14, "red")
    assert ([seat.outcome for seat in ida.seats.all()], wrong.seats.count()) == (["win"], 0)
    assert ida in row.campaign.players.all()
    assert f"moved from {wrong} to {ida}." in referee.get(f"/games/{row.pk}/log/").text
    assert verify() == (1, [])


def test_two_players_can_change_sides(db):
    row = worked("T1")
    red, blue = row.red_player, row.blue_player
    move_seats(row.pk, {"red": blue, "blue": red})
    assert (red.seats.get().outcome, blue.seats.get().outcome) == ("loss", "win")


def test_an_undo_does_not_move_it_back(db):
    row, ida = worked("H1", until="turns.end"), PlayerFactory()
    newest = game_of(row).latest.newest
    move_seats(row.pk, {"blue": ida})
    assert writing.tap(row.pk, "referee", "undo", {"entry": [str(newest)]}).row.blue_player == ida


def test_the_former_players_phone_no_longer_gets_the_sides_secrets(db):
    row, ida = worked("H1", until="turns.end"), PlayerFactory()
    former, right = phone_of(row.red_player), phone_of(ida)
    move_seats(row.pk, {"red": ida})
    assert "Priest and Commando" not in former.get(f"/games/{row.pk}/").text
    assert "Priest and Commando" in right.get(f"/games/{row.pk}/").text


def test_nobody_is_moved_into_playing_themselves(db):
    row = worked("T1")
    with pytest.raises(Refused, match="cannot play both sides"):
        move_seats(row.pk, {"red": row.blue_player})
    with pytest.raises(Refused, match="have played each other"):
        merge_players(row.red_player, row.blue_player)


def test_a_merge_moves_all_that_was_the_duplicates(db):
    campaign = Campaign.objects.create(name="Winter")
    row, right = worked("T1", campaign=campaign), PlayerFactory()
    duplicate = row.red_player
    phone, lists = phone_of(duplicate), set(duplicate.rosters.all())
    campaign.players.add(duplicate)
    Adjustment.objects.create(
        campaign=campaign, player=duplicate, points=2, reason="Painted", made_on=localdate()
    )
    merge_players(duplicate, right)
    row.refresh_from_db()
    duplicate.refresh_from_db()
    assert (row.red_player, campaign.adjustments.get().player) == (right, right)
    assert (list(campaign.players.all()), set(right.rosters.all())) == ([right], lists)
    assert duplicate.archived
    assert phone.get("/").status_code == 403
    assert verify() == (1, [])


def test_a_merge_that_would_count_one_result_twice_waits_for_the_referees_word(db):
    maud, maude = PlayerFactory(name="Maud"), PlayerFactory(name="Maude")
    for player in (maud, maude):
        worked("T1", rosters(player))
    with pytest.raises(Refused, match="count twice: Maude v Otto, 14–4, on 2 Jan 2027"):
        merge_players(maude, maud)
    assert Game.objects.filter(red_player=maud).count() == 1
    merge_players(maude, maud, keep_lookalikes=True)
    assert Game.objects.filter(red_player=maud).count() == 2
