"""One battle counts once, however often it is entered or brought back."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import IntegrityError, connection

from games.access.visitors import Role
from games.log import writing
from games.models import Game
from tests import tables
from tests.cast import visitor
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory
from tests.history.clubs import filled_in, fresh_page, on_paper, opened, paper_form, words

PAPER = "/history/paper/"


@pytest.fixture
def pair(db):
    return PlayerFactory(name="Maud"), PlayerFactory(name="Otto")


def counting():
    return list(Game.objects.filter(archived=False).order_by("pk"))


def entered_again(client, row, **changes):
    address = f"/games/{row.pk}/paper/"
    assert client.post(address, opened(client, address) | changes).status_code == 302
    return Game.objects.latest("pk")


def bring_back(client, row, **answer):
    return client.post(f"/games/{row.pk}/bring-back/", answer | fresh_page())


def test_the_same_result_from_a_second_device_is_refused_whichever_side_is_red(referee, pair):
    maud, otto = pair
    first = on_paper(referee, maud, otto, 5, 3)
    refused = referee.post(PAPER, paper_form(otto, maud, 3, "5.0", title="Kept"))
    assert tables.refusal(refused).endswith("is in already.")
    assert f"/games/{first.pk}/report/" in refused.text
    assert filled_in(refused)["title"] == ["Kept"]
    assert counting() == [first]


def test_a_second_game_with_the_same_score_is_saved_once_the_referee_says_so(referee, pair):
    first = on_paper(referee, *pair)
    second = on_paper(referee, *pair, besides=first.pk)
    assert referee.post(PAPER, paper_form(*pair, besides=first.pk)).status_code == 422
    assert counting() == [first, second]


def test_a_result_can_be_entered_afresh_once_its_twin_has_been_moved_or_archived(referee, pair):
    Game.objects.filter(pk=on_paper(referee, *pair).pk).update(played_on="2024-02-01")
    Game.objects.filter(pk=on_paper(referee, *pair).pk).update(archived=True)
    on_paper(referee, *pair)
    assert len(counting()) == 2


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_the_database_refuses_one_of_two_devices_that_save_at_the_same_moment(monkeypatch):
    pair, both_checked, store = PlayerFactory.create_batch(2), Barrier(2), writing.store

    def store_together(*args, **kwargs):
        both_checked.wait(timeout=60)
        return store(*args, **kwargs)

    def save(device):
        try:
            return device.post(PAPER, paper_form(*pair)).status_code
        finally:
            connection.close()

    monkeypatch.setattr(writing, "store", store_together)
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(save, [visitor(Role.REFEREE), visitor(Role.REFEREE)]))
    assert sorted(answers) == [302, 422]
    assert Game.objects.count() == 1


def test_bringing_a_replaced_game_back_takes_the_place_of_its_latest_entry(referee, pair):
    first = on_paper(referee, *pair)
    second = entered_again(referee, first, red_vp=6)
    third = entered_again(referee, second, played_on="2024-01-01", red=f"{PlayerFactory().pk}.")
    for answer in ({}, {"separate": ""}, {"instead_of": second.pk}):
        assert "Which entry counts?" in bring_back(referee, first, **answer).text
        assert counting() == [third]
    assert bring_back(referee, first, instead_of=third.pk).url == f"/games/{first.pk}/"
    assert counting() == [first]
    bring_back(referee, second, instead_of=first.pk)
    assert counting() == [second]
    with pytest.raises(IntegrityError):
        Game.objects.update(archived=False)


def test_a_game_finished_on_paper_is_not_brought_back_beside_its_result(referee):
    begun = tables.worked("T1", until="end.finish")
    result = entered_again(referee, begun, red_vp=9, blue_vp=2, played_on="2024-03-01")
    assert result.scenario == begun.scenario
    assert "Which entry counts?" in bring_back(referee, begun).text
    assert counting() == [result]


@pytest.mark.parametrize("separate", [True, False])
def test_a_game_that_was_replaced_without_a_link_is_asked_about(referee, pair, separate):
    first, second = on_paper(referee, *pair, 5, 3), on_paper(referee, *pair, 6, 3)
    Game.objects.filter(pk=first.pk).update(archived=True)
    assert "Is it the same battle?" in bring_back(referee, first).text
    bring_back(referee, first, **({"separate": ""} if separate else {"instead_of": second.pk}))
    assert counting() == ([first, second] if separate else [first])
    if not separate:
        assert "Which entry counts?" in bring_back(referee, second).text


def test_a_game_that_nothing_replaced_comes_back_in_one_tap(referee, pair):
    row = on_paper(referee, *pair)
    Game.objects.update(archived=True)
    referee.get(f"/games/{row.pk}/bring-back/")
    assert counting() == []
    bring_back(referee, row)
    assert counting() == [row]


def test_the_saved_copy_of_an_archived_game_says_so(referee, pair):
    first = on_paper(referee, *pair)
    second = entered_again(referee, first, red_vp=6)
    assert "This game is archived" in words(referee.get(f"/games/{first.pk}/report.html"))
    assert "archived" not in words(referee.get(f"/games/{second.pk}/report.html"))


@pytest.mark.parametrize("result", ["", "draw", "blue fled"])
def test_entering_a_game_again_unchanged_changes_nothing(referee, result):
    campaign, rosters = CampaignFactory(), RosterFactory.create_batch(2)
    filed = {"title": "Final", "campaign": campaign.pk, "notes": "Close.\r\nVery.", "red_glory": 2}
    row = on_paper(referee, *rosters, "42,5", 0, result=result, **filed)
    for stored in (campaign, rosters[0], rosters[1].player):
        stored.archived = True
        stored.save()
    assert entered_again(referee, row) == row
    assert counting() == [row]


def test_entering_a_reopened_game_again_starts_from_how_it_ended(referee, pair):
    row = on_paper(referee, *pair, 5, 3, result="red fled", blue_glory=2)
    tables.post(referee, row, "end.reopen", reason="Misread")
    again = entered_again(referee, row)
    assert (again.winner, again.how, again.seats.get(side="blue").glory) == ("blue", "fled", 2)


def test_an_army_does_not_play_a_warband(referee):
    army, warband = RosterFactory(system="army"), RosterFactory(system="warband")
    refused = referee.post(PAPER, paper_form(army, warband))
    assert tables.refusal(refused).startswith("Red has an army and Blue a warband.")
    on_paper(referee, army.player, warband)
