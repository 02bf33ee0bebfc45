"""A game's details: its title, date, table, campaign and players."""

from datetime import date

import pytest

from games.log.verify import verify
from games.models import Game
from tests.factories import CampaignFactory, PlayerFactory
from tests.games.submitting import submit, value_of
from tests.tables import game_of, refusal, rosters, worked


def opened(referee, row):
    return referee.get(f"/games/{row.pk}/details/")


def edit(referee, row, **changes):
    answer = submit(referee, opened(referee, row), changes)
    row.refresh_from_db()
    return answer


def in_campaign(lists):
    row = worked("T1", lists, campaign=CampaignFactory())
    row.enrol()
    return row


def names(players):
    return {player.name for player in players.all()}


def test_submitted_unchanged_it_changes_nothing(referee):
    row = worked("T1", title="Two  spaces", campaign=CampaignFactory(archived=True))
    Game.objects.update(played_on=date(2207, 1, 2), table_number=4)
    row.red_player.archived = True
    row.red_player.save()
    before = Game.objects.values().get()
    assert edit(referee, row).status_code == 302
    assert Game.objects.values().get() == before
    assert not row.campaign.players.exists()


@pytest.mark.parametrize("day", ["2207-01-02", "0207-01-02"])
def test_a_day_that_cannot_be_is_refused(referee, day):
    assert "today at the latest" in refusal(edit(referee, worked("T1"), played_on=day))


def test_a_table_in_use_is_refused_only_to_a_game_in_progress(referee):
    lists = rosters()
    worked("T1", lists, until=0, table_number=3)
    playing, finished = (worked("T1", lists, until=n, table_number=4) for n in (0, None))
    refused = edit(referee, playing, table_number=3, title="Renamed")
    assert "in progress at table 3" in refusal(refused)
    assert (playing.title, value_of(refused, "title")) == ("T1", "Renamed")
    assert edit(referee, finished, table_number=3).status_code == 302


def test_another_devices_changes_outlast_a_save_and_a_clash_is_reported(referee):
    row, campaign = worked("T1", title="Old", table_number=2), CampaignFactory()
    page = opened(referee, row)
    edit(referee, row, title="New", campaign=campaign.pk, table_number=3)
    refused = submit(referee, page, table_number="")
    assert "changed this to “3”" in refusal(refused)
    submit(referee, refused)
    row.refresh_from_db()
    assert (row.title, row.campaign, row.table_number) == ("New", campaign, None)


def test_a_side_moves_to_the_right_player_once(referee):
    row, nell = worked("T1"), PlayerFactory(name="Nell")
    page, version = opened(referee, row), row.version
    assert "as if the list had been borrowed" in page.text
    for _ in range(2):
        assert submit(referee, page, red_player=nell.pk).status_code == 302
    assert game_of(row).state.setup.red.player == "Nell"
    assert (row.red_player, row.seats.get(side="red").player) == (nell, nell)
    assert row.version == version + 1
    assert verify() == (1, [])


def test_the_two_players_can_swap_but_not_be_one(referee):
    row = worked("T1")
    red, blue = row.red_player_id, row.blue_player_id
    assert "both sides" in refusal(edit(referee, row, red_player=blue, title="Lost"))
    assert row.title == "T1"
    edit(referee, row, red_player=blue, blue_player=red)
    assert (row.red_player_id, row.blue_player_id) == (blue, red)


@pytest.mark.parametrize(
    ("drop", "played_another", "stays"),
    [("", False, True), ("on", False, False), ("on", True, True)],
)
def test_the_campaign_follows_a_move(referee, drop, played_another, stays):
    lists = rosters()
    row = in_campaign(lists)
    if played_another:
        worked("H1", lists, campaign=row.campaign)
    edit(referee, row, red_player=PlayerFactory(name="Nell").pk, drop_replaced=drop)
    assert names(row.campaign.players) == {"Nell", "Otto"} | ({"Maud"} if stays else set())
    assert row.campaign.rosters.filter(player__name="Maud").exists() == stays


def test_a_game_that_moves_player_and_campaign_enters_only_who_played(referee):
    row, campaign = in_campaign(rosters()), CampaignFactory()
    first = row.campaign
    edit(referee, row, red_player=PlayerFactory(name="Nell").pk, campaign=campaign.pk)
    assert names(campaign.players) == {"Nell", "Otto"}
    assert [roster.player.name for roster in campaign.rosters.all()] == ["Otto"]
    assert names(first.players) == {"Maud", "Otto"}


def test_a_swap_that_would_show_sealed_choices_asks_first(referee):
    row = worked("H1", until="turns.end")
    maud, otto = row.red_player_id, row.blue_player_id
    page = submit(
        referee, referee.get(f"/games/{row.pk}/details/"), red_player=otto, blue_player=maud
    )
    assert "Otto's phone will see Red's sealed choices, having seen the other" in refusal(page)
    assert game_of(row).state.setup.red.player_id == maud
    assert submit(referee, page, show_secrets="on").status_code == 302
    assert game_of(row).state.setup.red.player_id == otto
