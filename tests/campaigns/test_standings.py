from datetime import date

import pytest

from games.campaigns.ledgers import ledger_of
from games.log.verify import verify
from games.models import Adjustment, Campaign, Game
from scoring.scenarios import built_in
from tests import tables
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory
from tests.history.clubs import fresh_page, on_paper, opened, rows, words


def standings(client, campaign):
    return [
        " ".join(row) for row in rows(client.get(f"/campaigns/{campaign.pk}/standings.csv"))[1:]
    ]


def adjust(client, campaign, player, points, reason="Painted", **more):
    form = {"player": player.pk, "points": points, "reason": reason} | fresh_page() | more
    return client.post(f"/campaigns/{campaign.pk}/adjust/", form)


def test_a_campaign_worked_out_on_paper(referee):
    """At 15, 10 and 7:

    1 Mar   H1      Maud 24-24 Otto   a draw                10 and 10; Glory 2 and 1
    8 Mar   H2      Maud 13-15 Ines   Ines fled             15 and 7;  Glory 0 and 1
    15 Mar  H1      Otto 24-24 Ines   reopened; Ines + 1    7 and 15;  Glory 2 and 1
    22 Mar  paper   Ines 9-2 Maud     Ines conceded         7 and 15;  Glory 3 and 0
    Otto loses 2 for coming late. Maud 40, Ines 29, Otto 15, and Piet has not played.
    """
    campaign = CampaignFactory(win=15, draw=10, loss=7, trench_crusade=True)
    maud, otto, ines, piet = (PlayerFactory(name=n) for n in ("Maud", "Otto", "Ines", "Piet"))
    campaign.players.add(maud, otto, ines, piet)

    def play(title, red, blue, day, **more):
        filed = {"campaign": campaign, "played_on": date(2024, 3, day)}
        return tables.worked(title, tables.rosters(red, blue), **filed | more)

    play("H1", maud, otto, 1)
    play("H2", maud, ines, 8)
    third = play("H1", otto, ines, 15)
    play("H1", piet, maud, 20, until="end.finish")
    Game.objects.filter(pk=play("H2", piet, otto, 21).pk).update(archived=True)
    assert standings(referee, campaign) == [
        "1 Maud 2 1 1 0 2 0 25",
        "2 Otto 2 0 2 0 3 0 20",
        "3 Ines 2 0 1 1 2 0 17",
        "4 Piet 0 0 0 0 0 0 0",
    ]

    tables.post(referee, third, "end.reopen", reason="A miscount")
    assert standings(referee, campaign)[1:3] == ["2 Otto 1 0 1 0 1 0 10", "3 Ines 1 0 0 1 1 0 7"]
    tables.post(referee, third, "end.adjust", side="blue", points=1, reason="Objective 3")
    tables.post(referee, third, "end.finish")
    filed = {"campaign": campaign.pk, "played_on": "2024-03-22"}
    on_paper(referee, ines, maud, 9, 2, result="red conceded", red_glory=3, **filed)
    adjust(referee, campaign, otto, -2, "Came late")
    assert standings(referee, campaign) == [
        "1 Maud 3 2 1 0 2 0 40",
        "2 Ines 3 1 0 2 5 0 29",
        "3 Otto 2 0 1 1 3 -2 15",
        "4 Piet 0 0 0 0 0 0 0",
    ]

    ledger = ledger_of(campaign.pk)
    assert ledger.players[ines.pk].outcomes == ["loss", "win", "loss"]
    met = dict(ledger.players[maud.pk].meetings(ledger.rivals()))
    assert met == {maud.pk: None, ines.pk: (2, 0, 0), otto.pk: (0, 1, 0)}
    assert {trace.series.name: list(trace.series.values) for trace in ledger.chart().traces} == {
        "Maud": [0, 10, 25, 40],
        "Ines": [0, 7, 22, 29],
        "Otto": [0, 10, 15, 15],
        "Piet": [0, 0, 0, 0],
    }
    page = words(referee.get(f"/campaigns/{campaign.pk}/"))
    assert "4 games finished" in page
    assert "-2 Otto : Came late" in page


def test_equal_points_share_a_place_and_an_archived_player_keeps_theirs(referee):
    campaign, (ann, bob, cy) = CampaignFactory(), (PlayerFactory(name=n) for n in "ABC")
    on_paper(referee, ann, cy, campaign=campaign.pk)
    on_paper(referee, bob, cy, campaign=campaign.pk)
    referee.post(f"/players/{ann.pk}/archive/")
    campaign.players.clear()
    assert [row[:3] for row in standings(referee, campaign)] == ["1 A", "1 B", "3 C"]


def test_a_name_stays_text_in_the_standings(referee):
    campaign = CampaignFactory(name='<b>"x"\u202e')
    campaign.players.add(PlayerFactory(name="=1+1"), PlayerFactory(name="<i>"))
    assert "1 '=1+1 0 0 0 0 0 0 0" in standings(referee, campaign)
    page = referee.get(f"/campaigns/{campaign.pk}/").text
    assert "<i>" not in page
    assert '<b>"x"' not in page


@pytest.mark.parametrize(
    ("form", "points", "house"),
    [
        ({"kind": "trench_crusade"}, (15, 10, 7), False),
        ({"kind": "other"}, (3, 1, 0), True),
        ({"kind": "other", "win": "5", "loss": "-1"}, (5, 1, -1), False),
    ],
)
def test_creating_a_campaign_twice_over_makes_one(referee, form, points, house):
    roster, player = RosterFactory(), PlayerFactory()
    form = form | {"name": "Winter", "rosters": [roster.pk], "players": [player.pk]}
    first, second = (referee.post("/campaigns/new/", form) for _ in range(2))
    campaign = Campaign.objects.get()
    assert first.url == second.url == f"/campaigns/{campaign.pk}/"
    assert (campaign.win, campaign.draw, campaign.loss) == points
    assert set(campaign.players.all()) == {player, roster.player}
    assert ("house value" in referee.get(first.url).text) is house


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("name", " \0 "),
        ("name", "x" * 121),
        ("name", "taken"),
        ("kind", ""),
        ("win", "9" * 30),
        ("draw", "1.5"),
    ],
)
def test_a_refused_campaign_keeps_what_was_typed(referee, field, typed):
    CampaignFactory(name="Taken")
    form = {"name": "Winter", "kind": "other", "loss": "77"} | {field: typed}
    response = referee.post("/campaigns/new/", form)
    assert response.status_code == 422
    assert f'id="error-{field}"' in response.text
    assert 'value="77"' in response.text
    assert Campaign.objects.count() == 1


def test_new_points_apply_to_games_already_played(referee):
    campaign = CampaignFactory()
    on_paper(referee, PlayerFactory(name="A"), PlayerFactory(name="B"), campaign=campaign.pk)
    address = f"/campaigns/{campaign.pk}/edit/"
    referee.post(address, opened(referee, address) | {"kind": "trench_crusade"})
    assert standings(referee, campaign) == ["1 A 1 1 0 0 0 0 15", "2 B 1 0 0 1 0 0 7"]


def test_an_adjustment_needs_a_reason_counts_once_and_can_be_taken_back(referee):
    campaign, player = CampaignFactory(), PlayerFactory()
    assert 'id="error-player"' in adjust(referee, campaign, player, 2).text
    campaign.players.add(player)
    assert 'id="error-reason"' in adjust(referee, campaign, player, 2, "").text
    assert 'id="error-points"' in adjust(referee, campaign, player, 0).text
    for _ in range(2):
        adjust(referee, campaign, player, "+2", csrfmiddlewaretoken="one page")
    first = Adjustment.objects.get()
    adjust(referee, campaign, player, 2)
    assert standings(referee, campaign)[0].endswith(" 4 4")
    referee.post(f"/campaigns/{campaign.pk}/adjust/", {"remove": first.pk})
    assert standings(referee, campaign)[0].endswith(" 2 2")


def test_taking_an_adjustment_back_leaves_both_in_the_list_and_counts_once(referee, watcher):
    campaign, player = CampaignFactory(), PlayerFactory(name="Otto")
    campaign.players.add(player)
    address, reason = f"/campaigns/{campaign.pk}/", "Painted".ljust(300, "!")

    def newest():
        return Adjustment.objects.latest("pk").pk

    adjust(referee, campaign, player, 2, reason)
    first = newest()
    adjust(referee, campaign, player, 2, reason)
    for _ in range(2):
        referee.post(f"{address}adjust/", {"remove": first} | fresh_page())
    assert Adjustment.objects.get(pk=newest()).reverses_id == first
    assert standings(referee, campaign) == ["1 Otto 0 0 0 0 0 2 2"]
    assert referee.get(address).text.count('name="remove"') == 1
    for pk in list(Adjustment.objects.values_list("pk", flat=True)) * 2:
        referee.post(f"{address}adjust/", {"remove": pk} | fresh_page())
    assert standings(referee, campaign) == ["1 Otto 0 0 0 0 0 0 0"]
    assert 'name="remove"' not in referee.get(address).text
    page = words(watcher.get(address))
    assert page.count("+2 Otto : Painted") == page.count("-2 Otto : Taken back, from ") == 2


def test_archiving_a_campaign_can_be_undone(referee, watcher):
    address = f"/campaigns/{CampaignFactory(name='Winter').pk}/archive/"
    assert watcher.post(address).status_code == 403
    referee.post(address)
    assert "Winter" not in referee.get("/campaigns/").text
    assert "Winter" in referee.get("/campaigns/?archived").text
    referee.post(address, {"restore": ""})
    assert "Winter" in watcher.get("/campaigns/").text


def test_victory_or_death_follows_a_game_into_a_campaign_and_out(referee):
    row = tables.stored(tables.begun(built_in("supply_raid", "warband"), tables.rosters()))
    tables.post(referee, row, "end.concede", side="blue")
    tables.post(referee, row, "end.finish")
    for campaign, glory in ((CampaignFactory().pk, 1), ("", 0)):
        details = {"played_on": row.played_on, "campaign": campaign}
        referee.post(f"/games/{row.pk}/details/", details)
        assert row.seats.get(side="red").glory == glory
        assert verify() == (1, [])
