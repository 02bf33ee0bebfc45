"""The sheet on which a game is finished, and the way back from it."""

import re

import pytest

from games.log.verify import verify
from games.models import Game
from scoring.engine.settings import adapted
from scoring.scenarios import built_in
from tests.factories import CampaignFactory
from tests.history.clubs import words
from tests.tables import begun, game_of, rosters, stored, worked


def rules(client, row):
    return words(client.get(f"/games/{row.pk}/print/")).partition("To finish on paper")[2]


@pytest.mark.parametrize(
    ("chart", "present", "absent"),
    [
        ("small", ["each full 100 points", "quarters 1 VP for each"], ["its points value"]),
        ("value", ["its points value", "200 for the army", "quarters 100 VP"], ["each full"]),
        ("typed", ["your own book"], ["each full", "quarters 1", "Stragglers give"]),
    ],
)
def test_it_has_the_chart_that_is_in_force(watcher, chart, present, absent):
    scenario = adapted(built_in("pitched_battle", "army"), {"victory.chart": [chart]})
    printed = rules(watcher, stored(begun(scenario, rosters())))
    assert [text for text in present + absent if text in printed] == present


def test_it_has_the_length_that_was_rolled(watcher):
    lists = rosters()
    assert "Agree on it, or roll" in rules(watcher, worked("T1", lists, until=0))
    row = worked("T1", lists, until="turns.end")
    assert f"Length {game_of(row).state.length} turns" in rules(watcher, row)


def test_it_has_the_map_as_it_stands_and_the_house_rules(watcher):
    page = watcher.get(f"/games/{worked('H1', until='unforeseen.roll').pk}/print/")
    assert "<title>Objective 1: Maud alone</title>" in page.text
    assert "Repeated fog or rain stacks as well as extends: no" in words(page)


def test_a_result_from_paper_takes_the_place_of_the_unfinished_game(referee):
    row = worked("H1", until="end.finish", campaign=CampaignFactory())
    path, label = f"/games/{row.pk}/paper/", "Enter the result from paper"
    assert label in referee.get(f"/games/{row.pk}/print/").text
    assert f'href="{path}">{label}' in referee.get(f"/games/{row.pk}/").text
    page = referee.get(path).text
    form = dict(re.findall(r'<input [^>]*name="(\w+)"[^>]* value="(.*?)"', page))
    form |= dict(
        re.findall(
            r'<select [^>]*name="(\w+)"(?:(?!</select).)*?"([\d.]+)" selected', page, re.DOTALL
        )
    )
    assert referee.post(path, form).status_code == 422
    for _ in range(2):
        assert referee.post(path, form | {"red_vp": 24, "blue_vp": 30}).status_code == 302
    new = Game.objects.get(archived=False)
    assert (new.red_vp, new.blue_vp, new.winner) == (24, 30, "blue")
    for name in ("title", "scenario", "campaign", "played_on", "red_player", "blue_player"):
        assert getattr(new, name) == getattr(row, name)
    assert verify() == (2, [])
