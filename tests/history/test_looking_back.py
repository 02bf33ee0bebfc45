import io
import re
from datetime import date

import pytest
from django.db import connection
from django.db.models import Value
from django.db.models.functions import Concat
from django.test.utils import CaptureQueriesContext

from games.demo import build
from games.history import search
from games.history.exports import write_results
from games.log import reading
from games.models import Appearance, Campaign, Game, Seat
from rosters.models import Player, Roster, Unit
from tests import tables
from tests.factories import CampaignFactory, PlayerFactory
from tests.history.clubs import on_paper, rows, words


@pytest.fixture
def club(db):
    """Maud is Red and Otto is Blue, but for H2, where Ínes is Red and Maud is Blue."""
    lists = tables.rosters()
    maud, otto = (lists[f"{side} army"].roster.player for side in ("red", "blue"))
    winter = CampaignFactory(name="Winter")
    for day, title in enumerate(("T1", "T3", "T4", "H1"), 1):
        campaign = winter if day < 3 else None
        tables.worked(title, lists, played_on=date(2024, 3, day), campaign=campaign)
    tables.worked("H2", tables.rosters(PlayerFactory(name="Ínes"), maud))
    tables.worked("C1", lists, until="end.finish")
    Game.objects.filter(pk=tables.worked("T2", lists).pk).update(archived=True)
    army = lists["red army"].roster
    return {"maud": maud.pk, "otto": otto.pk, "winter": winter.pk, "army": army.pk} | {
        "faction": army.faction
    }


def titles(response):
    return " ".join(re.findall(r'class="what"><b>.*?<bdi>(.*?)<', response.text))


def test_each_filter_finds_its_games(watcher, club):
    for query, found in {
        "": "C1 H2 H1 T4 T3 T1",
        "campaign={winter}": "T3 T1",
        "campaign=none&result=finished": "H2 H1 T4",
        "player={maud}&result=win": "T1",
        "player={maud}&result=loss": "H2 T4 T3",
        "player={maud}&opponent={otto}&result=loss": "T4 T3",
        "player={maud}&opponent={maud}": "",
        "faction={faction}&result=loss": "T4 T3",
        "faction={faction}&player={otto}": "",
        "roster={army}": "T4 T3 T1",
        "scenario=hunt_for_heroes": "H2 H1",
        "from=2024-03-02&to=2024-03-03": "T4 T3",
        "result=draw": "H1",
        "result=blue": "T4 T3",
        "result=playing": "C1",
        "q=íNES": "H2",
        "q=winter+otto+t3": "T3",
        "q=%25": "",
    }.items():
        assert titles(watcher.get(f"/history/?{query.format(**club)}")) == found, query


def test_a_word_finds_a_name_of_the_day_and_a_present_one(watcher, club):
    Player.objects.filter(name="Ínes").update(name="Zoë")
    Roster.objects.filter(pk=club["army"]).update(name="Greycloaks", faction="Ostland")
    for query, found in {
        "zoË": "H2",
        "ínes": "H2",
        "greycloaks": "T4 T3 T1",
        "ostland+winter": "T3 T1",
        "zoë+greycloaks": "",
        "zoë&result=draw": "",
    }.items():
        assert titles(watcher.get(f"/history/?q={query}")) == found, query


def test_a_broad_filter_reads_one_page_of_games(watcher, club, monkeypatch):
    monkeypatch.setattr(search, "PER_PAGE", 2)
    with CaptureQueriesContext(connection) as queries:
        page = watcher.get("/history/?result=finished&page=2")
    assert titles(page) == "T4 T3"
    assert "5 games" in words(page)
    assert any("LIMIT 2 OFFSET 2" in query["sql"] for query in queries)


def test_only_the_referee_finds_archived_games(referee, watcher, club):
    assert titles(referee.get("/history/?result=archived")) == "T2"
    assert titles(watcher.get("/history/?result=archived")) == ""


@pytest.mark.parametrize(
    "query", ["player=" + "9" * 40, "from=soon", "result=win", "roster=²", "q=%00"]
)
@pytest.mark.parametrize("address", ["/history/", "/history/results.csv"])
def test_a_filter_that_makes_no_sense_says_so(watcher, address, query):
    assert tables.refusal(watcher.get(f"{address}?{query}"))


def test_paging_keeps_the_search(watcher, club, monkeypatch):
    monkeypatch.setattr(search, "PER_PAGE", 2)
    assert 'href="?q=treasure+hunt&amp;page=2"' in watcher.get("/history/?q=treasure+hunt").text
    assert titles(watcher.get("/history/?q=treasure+hunt&page=2")) == "T1"


def test_results_hold_the_finished_games(watcher, club):
    write_results(out := io.StringIO())
    assert [line.split(",")[:9] for line in out.getvalue().split("\n")[:-1]] == [
        line.split(",")
        for line in (
            "date,campaign,title,scenario,red,blue,red_vp,blue_vp,winner",
            "2024-03-01,Winter,T1,Treasure Hunt,Maud,Otto,14,4,red",
            "2024-03-02,Winter,T3,Treasure Hunt,Maud,Otto,7,12,blue",
            "2024-03-03,,T4,Treasure Hunt,Maud,Otto,14,4,blue",
            "2024-03-04,,H1,Hunt for Heroes,Maud,Otto,24,24,draw",
            "2027-01-02,,H2,Hunt for Heroes,Ínes,Maud,13,15,red",
        )
    ]
    assert [row[2] for row in rows(watcher.get("/history/results.csv?result=draw"))[1:]] == ["H1"]


def test_in_results_a_name_stays_text_and_a_total_a_number(referee):
    on_paper(referee, PlayerFactory(name="=1+1"), PlayerFactory(name='@a,"b"'), -2, 42.5)
    assert rows(referee.get("/history/results.csv"))[1][4:8] == ["'=1+1", '\'@a,"b"', "-2", "42.5"]


def test_records_count_finished_games_only(watcher, club):
    player = words(watcher.get(f"/players/{club['maud']}/record/"))
    assert "Games 5 Won 1 Drawn 1 Lost 3 Glory 3" in player
    assert "Otto 1 1 2 25%" in player
    roster = words(watcher.get(f"/rosters/{club['army']}/record/"))
    assert "Games 3 Won 1 Drawn 0 Lost 2" in roster
    assert "Lost on the march 6 Taken out 10 " in roster
    assert "Cannon 3 3 0 0 0 0 0 0" in roster
    general = Unit.objects.get(roster=club["army"], name="General")
    assert (
        "Games 3 Won 1 Drawn 0 Lost 2 Lost on the march 0 Taken out 1 Kills 0 Marked 0 "
        "The Asset 0 Deeds 0 Carried the treasure 3"
    ) in words(watcher.get(f"/units/{general.pk}/record/"))
    cleric = Unit.objects.get(roster__player=club["maud"], name="Cleric")
    assert (
        "Games 1 Won 0 Drawn 1 Lost 0 Lost on the march 0 Taken out 1 Kills 0 Marked 1 The Asset 1 "
        in (words(watcher.get(f"/units/{cleric.pk}/record/")))
    )


def test_a_scenario_shows_results_by_march_speed(referee, watcher, club):
    page = words(watcher.get("/history/scenarios/treasure_hunt/"))
    assert "Games 3 Red won 1 Drawn 0 Blue won 2" in page
    assert "5 2 0 1 67% 1.0 8 1 0 2 33% 2.0" in page
    row = Game.objects.get(title="T1")
    tables.post(referee, row, "end.reopen", reason="Red gave up")
    tables.post(referee, row, "end.concede", side="red")
    tables.post(referee, row, "end.finish")
    assert "Games 3 Red won 0 " in words(watcher.get("/history/scenarios/treasure_hunt/"))
    Game.objects.update(archived=False)
    assert "Games 4 Red won 1 " in words(watcher.get("/history/scenarios/treasure_hunt/"))
    assert "No finished games yet" in watcher.get("/history/scenarios/heroes_and_treasure/").text
    for key in ("unknown", "%00"):
        assert watcher.get(f"/history/scenarios/{key}/").status_code == 404


def queries_by_page(client):
    game = Game.objects.counting().filter(system="army").exclude(campaign=None).last()
    seat, feat = (
        Seat.objects.filter(game=game).first(),
        Appearance.objects.exclude(killers={}).last(),
    )
    campaign, counts = Campaign.objects.earliest("pk").pk, {}
    for address in (
        *("/campaigns/", "/campaigns/new/", "/history/", "/history/results.csv"),
        *("/history/paper/", "/history/scenarios/", f"/history/scenarios/{game.scenario}/"),
        f"/history/?q=the&player={seat.player_id}&result={seat.outcome}&page=2",
        *(f"/campaigns/{campaign}/{page}" for page in ("", "edit/", "standings.csv")),
        *(f"/games/{game.pk}/{page}" for page in ("report/", "report/step/", "report.html")),
        f"/players/{seat.player_id}/record/",
        f"/rosters/{seat.roster_id}/record/",
        f"/units/{feat.unit_id}/record/",
    ):
        reading._kept.clear()
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        counts[address] = len(queries)
    return counts


@pytest.mark.slow
def test_no_page_asks_more_as_the_club_grows(referee):
    def grow(games):
        Game.objects.update(origin=Concat("origin", Value("-older")), table_number=None)
        build(games)

    # Built twice, the club has rosters with one name, and telling those apart takes a query.
    grow(None)
    grow(50)
    small = queries_by_page(referee)
    grow(150)
    assert list(queries_by_page(referee).values()) == list(small.values())
    assert {address: count for address, count in small.items() if count > 8} == {}
