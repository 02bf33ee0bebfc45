import pytest

from games.history.paper_form import RESULTS
from games.log.verify import verify
from games.models import Game
from tests import tables
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory
from tests.history.clubs import on_paper, paper_form, words


@pytest.fixture
def pair(db):
    return RosterFactory(player__name="Maud", faction="Empire"), PlayerFactory(name="Otto")


def result(row):
    row.refresh_from_db()
    return row.red_vp, row.blue_vp, row.winner, [seat.glory for seat in row.seats.order_by("-side")]


@pytest.mark.parametrize(
    ("totals", "ending", "winner", "why"),
    [
        ((5, 3), "", "red", "Maud has the higher total."),
        ((4, 4), "", "draw", "The totals are equal."),
        ((5, 3), "draw", "draw", "It was ruled a draw"),
        ((5, 3), "red fled", "blue", "Maud fled the field."),
        ((0, 42.5), "blue ruled", "red", "Otto lost by the scenario's own rules."),
    ],
)
def test_a_paper_game_is_a_game_like_the_rest(referee, watcher, pair, totals, ending, winner, why):
    campaign = CampaignFactory()
    row = on_paper(referee, *pair, *totals, result=ending, blue_glory=2, campaign=campaign.pk)
    assert result(row) == (*totals, winner, [0, 2])
    assert str(row.played_on) == "2024-03-01"
    assert campaign.players.count() == 2
    for client in (referee, watcher):
        for page in ("", "report/", "report.html"):
            assert why in words(client.get(f"/games/{row.pk}/{page}"))
        for page in ("log/", "print/"):
            assert "Entered from paper" in words(client.get(f"/games/{row.pk}/{page}"))
    assert verify() == (1, [])


def test_a_reopened_paper_game_keeps_its_totals_and_glory(referee, pair):
    row = on_paper(referee, *pair, 5, 3, red_glory=1)

    def corrected(do, **values):
        for tap, sent in (("end.reopen", {"reason": "Misread"}), (do, values), ("end.finish", {})):
            assert tables.post(referee, row, tap, **sent).status_code == 200
            assert referee.get(f"/games/{row.pk}/report/").status_code == 200
        return result(row)

    assert corrected("end.adjust", side="blue", points=4, reason="A 7") == (5, 7, "blue", [1, 0])
    assert corrected("end.concede", side="blue") == (5, 7, "red", [1, 0])
    assert corrected("end.resume") == (5, 7, "blue", [1, 0])
    assert verify() == (1, [])


def test_a_side_that_fled_has_still_lost_after_a_correction(referee, pair):
    row = on_paper(referee, *pair, 5, 3, result="red fled")
    tables.post(referee, row, "end.reopen", reason="Misread")
    tables.post(referee, row, "end.adjust", side="red", points=1, reason="A 6")
    tables.post(referee, row, "end.finish")
    assert result(row) == (6, 3, "blue", [0, 0])


@pytest.mark.parametrize("totals", [(5, 3), (4, 4), (3, 5)])
@pytest.mark.parametrize("ending", RESULTS)
def test_reopening_and_finishing_changes_no_result(referee, pair, totals, ending):
    row = on_paper(referee, *pair, *totals, result=ending)
    before = result(row), row.how
    tables.post(referee, row, "end.reopen", reason="A second look")
    assert tables.post(referee, row, "end.finish").status_code == 200
    assert (result(row), row.how) == before


def test_a_ruled_draw_stands_until_the_referee_lets_the_totals_decide(referee, pair):
    row = on_paper(referee, *pair, 5, 3, result="draw")
    tables.post(referee, row, "end.reopen", reason="Misread")
    page = words(referee.get(f"/games/{row.pk}/"))
    assert "It was ruled a draw" in page
    assert "Let the totals decide" in page
    tables.post(referee, row, "end.resume")
    tables.post(referee, row, "end.finish")
    assert result(row) == (5, 3, "red", [0, 0])
    assert verify() == (1, [])


def test_a_concession_added_later_is_told_without_a_turn(referee, pair):
    row = on_paper(referee, *pair, 5, 3)
    tables.post(referee, row, "end.reopen", reason="Misread")
    tables.post(referee, row, "end.concede", side="red")
    tables.post(referee, row, "end.finish")
    for page in ("", "report/", "log/"):
        assert "Maud conceded." in words(referee.get(f"/games/{row.pk}/{page}"))


def test_entering_it_again_takes_the_place_of_the_first(referee, pair):
    row = on_paper(referee, *pair, result="red fled", notes="A close thing")
    address = f"/games/{row.pk}/paper/"
    assert '"red fled" selected' in referee.get(address).text
    form = paper_form(*pair, red_glory=4)
    assert [referee.post(address, form).status_code for _ in range(2)] == [302, 302]
    assert referee.post(address, paper_form(*pair)).status_code == 422
    assert result(Game.objects.get(archived=False)) == (5, 3, "red", [4, 0])
    assert referee.get(f"/games/{tables.worked('T1').pk}/paper/").status_code == 404


def test_a_doubled_submit_enters_one_game_under_a_known_scenario(referee, pair):
    form = paper_form(*pair, scenario=" treasure  HUNT")
    assert referee.post("/history/paper/", form).url == referee.post("/history/paper/", form).url
    assert Game.objects.get().scenario == tables.worked("T1").scenario


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        ("scenario", "\0"),
        ("scenario", "x" * 121),
        ("played_on", "9999-01-01"),
        ("played_on", "2024-02-30"),
        ("red", "0."),
        ("red_vp", ""),
        ("blue_vp", "1e99"),
        ("red_glory", "-1"),
        ("result", "green fled"),
        ("campaign", "9" * 30),
    ],
)
def test_a_refusal_keeps_what_was_typed(referee, pair, field, typed):
    response = referee.post("/history/paper/", paper_form(*pair, title="Kept") | {field: typed})
    assert response.status_code == 422
    assert f'id="error-{field}"' in response.text
    assert 'value="Kept"' in response.text
    assert not Game.objects.exists()


def test_nobody_plays_both_sides(referee, pair):
    response = referee.post("/history/paper/", paper_form(pair[0], pair[0].player))
    assert tables.refusal(response) == "Maud cannot play both sides."


def test_a_game_finished_while_its_paper_form_was_open_keeps_its_result(referee):
    row = tables.worked("T3", until="end.finish")
    form = paper_form(row.red_player, row.blue_player, 77, 3)
    tables.post(referee, row, "end.finish")
    refused = referee.post(f"/games/{row.pk}/paper/", form)
    assert "finished in the app meanwhile" in tables.refusal(refused)
    assert 'value="77"' in refused.text
    assert list(Game.objects.counting()) == [row]
