"""The board, a player's own page, the projector, and what follows people from page to page."""

import pytest

from games.room.asides import for_player, for_referee
from tests.cast import phone_of
from tests.factories import CampaignFactory
from tests.history.clubs import words
from tests.tables import post, rosters, worked


@pytest.mark.parametrize("until", [0, None], ids=["playing", "finished"])
def test_only_the_referee_sees_a_call_from_another_table(referee, until):
    there = worked("T1", until=until, table_number=7)
    link = f'href="/games/{there.pk}/">Call from table 7'
    post(phone_of(there.red_player), there, "desk.summon", side="red")
    assert link in for_referee(0)
    assert link not in for_referee(there.pk) + for_player(there.blue_player_id, 0)
    post(referee, there, "desk.answer")
    assert link not in for_referee(0)


def test_a_paired_phone_opens_on_its_player(db):
    lists, campaign = rosters(), CampaignFactory(name="Winter")
    done = worked("H2", lists, campaign=campaign)
    done.enrol()
    phone = phone_of(done.red_player)
    page = words(phone.get("/"))
    for text in (
        "Maud",
        "No game just now",
        done.headline,
        "Winter",
        "Place of 2 1",
        "Save the chronicle",
    ):
        assert text in page
    assert lists["red warband"].roster.name in page
    assert "Otto" not in for_player(done.red_player_id, done.pk)

    following = worked("T1", lists, until=0, table_number=3)
    assert "Table 3, against Otto" in words(phone.get("/"))
    assert f"/games/{following.pk}/" in for_player(done.red_player_id, done.pk)
    assert "Otto" not in for_player(done.red_player_id, following.pk)


def test_the_board_puts_the_winner_first_and_offers_the_projector(watcher):
    game = worked("T1")
    page = watcher.get("/")
    winner, loser = (
        game.glance[s]["player"] for s in sorted(("red", "blue"), key=game.winner.__ne__)
    )
    high, low = sorted((game.red_vp, game.blue_vp), reverse=True)
    assert f"{winner} beats {loser} {high}–{low}" in words(page)
    assert 'href="/projector/"' in page.text


def test_one_table_is_projected_the_same_for_everybody(referee, watcher):
    game = worked("C1", until="turns.end")
    clients = referee, watcher, phone_of(game.red_player)
    pages = [client.get(f"/projector/games/{game.pk}/").text for client in clients]
    assert len({page.partition('<div id="live"')[2] for page in pages}) == 1
    assert 'class="map large"' in pages[0]
