import re
from random import Random

import pytest

from games.access.guard import COOKIE
from games.demo.worked import played, private
from games.history import report_parts
from games.history.charts import Series, chart
from scoring import autoplay
from scoring.engine.view import view
from scoring.scenarios import BUILT_IN, built_in
from tests import tables
from tests.factories import PlayerFactory
from tests.history.clubs import words


def test_the_report_tells_the_whole_game(referee, watcher):
    row = tables.worked("C1")
    tables.post(referee, row, "end.reopen", reason="A recount was asked for")
    tables.post(referee, row, "end.finish")
    tables.post(referee, row, "desk.note", text="A famous night")
    for page in ("report/", "report.html"):
        told = words(watcher.get(f"/games/{row.pk}/{page}"))
        for part in (
            "Otto beats Maud 48–24",
            "Otto marched at speed 4 to Maud's 3, and got there first.",
            "The turning point was the last turn, when Otto went from 12 behind to 18 ahead.",
            "turned 24 points into 48, which won the game.",
            "Otto has the higher total.",
            "The course of the battle",
            "By the wayside",
            "The treasure's journey",
            "Objectives Turn Objective 1",
            "Marks and Assets",
            "Death From Above",
            "The game was reopened: A recount was asked for",
            "A famous night",
        ):
            assert part in told


def test_the_chart_follows_the_turns_to_the_final_score(db):
    red, blue = report_parts.score_chart(view(tables.game_of(tables.worked("H1")), None)).traces
    assert red.series.values == (0, 2, 5, 8, 15, 20, 24)
    assert blue.series.values == (0, 2, 5, 12, 18, 19, 24)


@pytest.mark.parametrize("values", [(0, 0), (0, -7), (-3, 1508), (0, 2_000_000), (0, 1) * 200])
def test_a_chart_holds_any_values_on_a_few_round_ticks(values):
    drawn = chart([str(n) for n in range(len(values))], [Series("A", 0, values)])
    assert all(0 <= place <= 100 for point in drawn.traces[0].points for place in point)
    assert 2 <= len(drawn.ticks) <= 6
    assert 2 <= len(drawn.labels) <= 7


def test_stepping_shows_the_game_as_it_stood(watcher):
    row = tables.worked("H1")
    marks = report_parts.landmarks(tables.game_of(row))
    assert list(marks) == ["Start", *(f"Turn {n}" for n in range(1, 6)), "End"]
    stood = words(watcher.get(f"/games/{row.pk}/report/step/?at={marks['Turn 4']}"))
    assert re.search(r"red Maud .*? 8 blue Otto .*? 12 Entry .*? Turn 4 begins\.", stood)
    assert "Marks and Assets" not in stood
    for at, entry in (("0", 1), ("x", 1), ("9" * 5000, 1), ("99999", row.version)):
        assert f"Entry {entry} of" in watcher.get(f"/games/{row.pk}/report/?at={at}").text


def test_an_unfinished_game_shows_no_secret(referee):
    lists, pages = tables.rosters(), []
    for speed in (3, 9):
        game = tables.begun(built_in("treasure_hunt", "army"), lists)
        row = tables.stored(played(game, private("red", "march.seal", speed=speed)))
        paths = ["report/", "report.html", *(f"report/step/?at={n}" for n in (1, 2, 3))]
        found = [referee.get(f"/games/{row.pk}/{path}").text for path in paths]
        pages.append([re.sub(r'/games/\d+|Token": "\w+', "", page) for page in found])
    assert pages[0] == pages[1]
    assert "sealed" in pages[0][0]


def test_the_saved_file_needs_nothing_else(referee):
    row = tables.worked("T3", tables.rosters(PlayerFactory(name="<script>")), title='a/"b"\n😀')
    response = referee.get(f"/games/{row.pk}/report.html")
    assert response["Content-Disposition"] == 'attachment; filename="2027-01-02-a-b.html"'
    page = response.text
    links = set(re.findall(r'(?:href|src|action|hx-get)="([^"]*)"', page))
    assert links == {f"#entry-{n}" for n in range(1, row.version + 1)}
    assert set(re.findall(r"url\(.(\w+)", page)) == {"data"}
    for outside in (
        "<script",
        "@import",
        "csrf",
        "localhost",
        referee.cookies[COOKIE].value,
    ):
        assert outside not in page


def test_a_very_long_log_is_saved_in_fewer_steps(db, monkeypatch):
    monkeypatch.setattr(report_parts, "MOST_SAVED_STEPS", 5)
    game = tables.game_of(tables.worked("H1"))
    steps = report_parts.saved_steps(game)
    numbers = [step.view.version for step in steps]
    assert set(report_parts.landmarks(game).values()) <= set(numbers)
    assert len(numbers) <= 12
    assert [step.later for step in steps] == [*numbers[1:], None]


@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_every_scenario_has_a_report_and_a_page(watcher, scenario):
    row = tables.stored(autoplay.play_out(tables.begun(scenario, tables.rosters()), Random(5)))
    why = tables.game_of(row).state.result.why
    assert why in words(watcher.get(f"/games/{row.pk}/report/"))
    assert why in words(watcher.get(f"/games/{row.pk}/report.html"))
    assert "Games 1 " in words(watcher.get(f"/history/scenarios/{scenario.key}/"))


def test_each_turn_has_the_map_as_it_stood(watcher):
    row = tables.worked("H1")
    report = report_parts.Report(tables.game_of(row), {})
    holders = [[m.holder for m in t.map.markers if m.symbol == "objective"] for t in report.turns]
    assert holders[0] == ["red", None, None, "blue"]
    assert holders[2] == ["red", None, "blue", "blue"]
    # One for each of the five turns, and one for the entry that is being stepped to.
    assert watcher.get(f"/games/{row.pk}/report/").text.count('<svg class="map') == 6
