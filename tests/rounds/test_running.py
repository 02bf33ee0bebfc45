"""A round that is being played: results, the clock, standings and what the room sees."""

import re
from datetime import UTC, datetime, timedelta

import pytest

from games.log.seats import merge_players, move_seats
from games.log.verify import verify
from games.models import Game, Round
from tests import tables
from tests.cast import phone_of
from tests.factories import CampaignFactory, PlayerFactory
from tests.history.clubs import on_paper, opened, rows, words
from tests.rounds.events import Event, fixing


@pytest.fixture
def event(referee):
    """Ada against Bob and Cyd against Dai, in the app."""
    event = Event(referee, 4)
    event.start(**fixing(event, ("Ada", "Bob")), minutes="60")
    return event


def table_of(event, name):
    return next(t for t in event.sheet.tables if name in (t.player("red"), t.player("blue")))


@pytest.mark.parametrize("scenario", ["", "on paper"])
def test_two_boxes_give_a_table_its_result_once(referee, scenario):
    event = Event(referee, 2)
    (table,) = event.start(scenario=scenario).tables
    assert f'name="red-{table.pairing.pk}"' in referee.get("/").text
    refused = event.result(table, "12", "")
    assert (refused.status_code, 'value="12"' in refused.text) == (422, True)
    assert [event.result(table, 7, 12).status_code for _ in range(2)] == [302, 302]
    assert "have a result already" in event.result(table, 12, 7).text
    assert Game.objects.filter(archived=False).count() == 1
    assert event.points() == {table.player("blue"): 3, table.player("red"): 0}
    assert f"{table.player('blue')} beats {table.player('red')} 12–7" in words(referee.get("/"))
    assert verify()[1] == []


def test_one_button_saves_the_boxes_of_every_round_on_the_board(referee):
    one, other = Event(referee, 2), Event(referee, 2)
    pairs = [each.start(scenario="on paper").tables[0].pairing.pk for each in (one, other)]
    one.post("results", **{f"{side}-{pk}": 4 for pk in pairs for side in ("red", "blue")})
    assert one.points() == other.points() == {"Ada": 1, "Bob": 1}


def test_a_result_that_was_entered_as_an_ordinary_paper_game_counts_once(referee):
    event = Event(referee, 2)
    (table,) = event.start(scenario="on paper").tables
    filed = {"campaign": event.campaign.pk, "played_on": event.ledger.rounds[0].day}
    game = on_paper(referee, table.pairing.blue, table.pairing.red, 3, 5, **filed)
    event.result(table, 5, 3)
    assert (event.sheet.tables[0].game, Game.objects.count()) == (game, 1)


def test_a_paper_table_that_was_not_played_stops_waiting_and_is_no_meeting(referee):
    event = Event(referee, 2)
    (table,) = event.start(scenario="on paper").tables
    event.post("not-played", pair=table.pairing.pk)
    assert not event.sheet.unfinished
    event.draft()
    assert "A rematch" not in referee.get(event.page).text


def test_a_corrected_result_changes_the_standings_and_not_the_next_rounds_pairs(event, referee):
    event.finish()
    first, game = event.round, table_of(event, "Ada").game
    event.start()
    address = f"/games/{game.pk}/paper/"
    turned = {"red_vp": game.blue_vp, "blue_vp": game.red_vp}
    assert referee.post(address, opened(referee, address) | turned).status_code == 302
    assert event.points() == {"Bob": 3, "Cyd": 3, "Ada": 0, "Dai": 0}
    assert event.pairs() == {"AC", "BD"}
    assert "Bob beats Ada 9–4" in words(referee.get(f"/rounds/{first.pk}/"))
    chart = event.ledger.chart()
    assert chart.columns == ("Start", "Round 1", "Round 2")
    assert chart.traces[0].series[::2] == ("Bob", (0, 3, 3))


@pytest.mark.parametrize("change", ["archived", "moved"])
def test_a_game_that_leaves_the_campaign_leaves_the_round(event, referee, change):
    table = table_of(event, "Ada")
    changes = {"archived": True} if change == "archived" else {"campaign": CampaignFactory()}
    Game.objects.filter(pk=table.game.pk).update(**changes)
    assert event.sheet.unfinished == 1
    assert "No result counts" in referee.get(event.page).text
    assert event.result(table, 1, 2).status_code == (302 if change == "archived" else 422)


def test_a_reopened_game_is_played_again_in_its_round(event, referee):
    game = table_of(event, "Ada").game
    tables.post(referee, game, "end.concede", side="red")
    tables.post(referee, game, "end.finish")
    assert (event.sheet.unfinished, event.ledger.played) == (1, 1)
    tables.post(referee, game, "end.reopen", reason="A slip")
    assert (event.sheet.unfinished, event.ledger.played) == (2, 0)


def test_a_seat_that_is_moved_shows_its_new_player(event):
    game = table_of(event, "Ada").game
    move_seats(game.pk, {"red": PlayerFactory(name="Zed")})
    assert table_of(event, "Zed").game == game


def test_merged_players_keep_one_place_in_each_round(referee):
    event = Event(referee, 3)
    event.start(**fixing(event, ("Ada", "Bob")))
    event.finish()
    event.start(**fixing(event, ("Bob", "Cyd")), scenario="on paper")
    event.draft()
    right = PlayerFactory(name="Cydney")
    merge_players(event.players["Cyd"], right)
    assert (event.round.number, event.pairs()) == (2, {"BC"})
    assert event.points() == {"Ada": 6, "Cydney": 3, "Bob": 0}
    merge_players(right, event.players["Bob"])
    assert event.points() == {"Ada": 6, "Bob": 0}
    assert len(event.start().tables) == 1


def test_the_clock_pauses_and_is_extended():
    at = [datetime(2027, 1, 2, 10, tzinfo=UTC) + timedelta(minutes=n) for n in range(200)]
    round = Round()
    round.extend(60, at[0])
    for minute in (10, 15):
        round.pause(at[minute])
    round.extend(5, at[20])
    assert round.seconds_left == 55 * 60
    for minute in (40, 45):
        round.resume(at[minute])
    assert round.ends == at[95]
    round.extend(5, at[120])
    assert round.ends == at[125]


def test_the_clock_and_announcements_show_everywhere_and_end_no_game(event, watcher):
    screens = [(watcher, "/"), (watcher, "/projector/"), (phone_of(event.players["Ada"]), "/")]

    def everywhere(text):
        return all(text in client.get(address).text for client, address in screens)

    event.post("announce", announcement="<b>Lunch</b>")
    event.post("clock", do="pause")
    event.post("clock", minutes="5")
    assert everywhere("&lt;b&gt;Lunch")
    assert everywhere(" paused<")
    assert 64 * 60 < event.round.seconds_left <= 65 * 60
    assert event.post("clock", minutes="0").status_code == 422
    assert event.post("announce", announcement="x" * 141).status_code == 422
    event.post("clock", do="resume")
    Round.objects.update(ends=event.round.started)
    assert everywhere("Time is up")
    assert event.sheet.unfinished == 2


def test_the_projector_shows_pairs_then_scores_then_standings(event, referee, watcher):
    tables.worked("T1", until=0, title="Elsewhere")
    page = words(watcher.get("/projector/"))
    assert "Round 1: who plays where" in page
    assert "Elsewhere" not in page
    assert "Elsewhere" in watcher.get("/projector/?tables").text
    event.result(table_of(event, "Ada"), 8, 8)
    page = words(watcher.get("/projector/"))
    assert "Ada Ada's own 8" in page
    assert "who plays where" not in page
    event.result(table_of(event, "Cyd"), 1, 2)
    assert "Standings after round 1" in words(watcher.get("/projector/"))


def test_no_table_number_is_projected_twice(event, watcher):
    first, second = event.sheet.tables
    event.result(first, 1, 2)
    Game.objects.filter(pk=second.game.pk).update(table_number=1)
    tables.worked("T1", table_number=1, played_on=second.game.played_on)
    for address in ("/projector/", "/projector/?tables"):
        assert re.findall(r"Table (\d+)", words(watcher.get(address))) == ["1"]


def test_tie_breaks_and_shared_points_are_the_organisers(event, referee):
    address = f"/campaigns/{event.campaign.pk}/edit/"
    wide, close = event.sheet.tables
    event.result(wide, 400, 49)
    event.result(close, 10, 20)
    assert [s.place for s in event.ledger.standings] == [1, 1, 3, 3]
    referee.post(address, opened(referee, address) | {"first": "schedule", "second": "margin"})
    names = [wide.player("red"), close.player("blue"), close.player("red"), wide.player("blue")]
    assert [(s.place, s.name) for s in event.ledger.standings] == list(enumerate(names, 1))
    assert "less those scored against" in referee.get(f"/campaigns/{event.campaign.pk}/").text
    csv = rows(referee.get(f"/campaigns/{event.campaign.pk}/standings.csv"))
    assert (csv[0][-3:], float(csv[1][-1])) == (["byes", "schedule", "margin"], 351)
    assert referee.post(address, opened(referee, address) | {"shared": "on"}).status_code == 422
    referee.post(address, opened(referee, address) | {"shared": "on", "band": 150, "step": 200})
    assert list(event.points().values()) == [12, 10, 10, 8]


def test_margin_is_offered_only_while_the_games_share_a_scale(referee):
    campaign = CampaignFactory()
    address = f"/campaigns/{campaign.pk}/edit/"
    tables.worked("T1", campaign=campaign)
    assert 'value="margin"' in referee.get(address).text
    tables.worked("H1", campaign=campaign)
    assert 'value="margin"' not in referee.get(address).text
    campaign.tie_breaks = ["margin"]
    campaign.save()
    assert "Margin breaks no ties" in referee.get(f"/campaigns/{campaign.pk}/").text


@pytest.mark.parametrize(("bye", "points"), [("win", 3), ("draw", 1), ("loss", 0)])
def test_a_bye_scores_as_the_campaign_says_and_is_no_game(referee, bye, points):
    event = Event(referee, 3, bye=bye)
    standing = event.start().byes[0].red_id
    standing = event.ledger.players[standing]
    assert (standing.points, standing.outcomes, standing.byes) == (points, [], 1)


def test_pages_make_at_most_eight_queries(referee, watcher, django_assert_max_num_queries):
    event = Event(referee, 7, "warband", trench_crusade=True)
    event.start()
    event.finish()
    event.start()
    phone = phone_of(event.players["Ada"])
    pages = ["/", "/projector/", event.page, f"/campaigns/{event.campaign.pk}/"]
    for client in (referee, watcher, phone):
        for address in pages + [event.roll_call] * (client is referee):
            with django_assert_max_num_queries(8):
                assert client.get(address).status_code == 200
