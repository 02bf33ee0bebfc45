"""Building, changing and archiving a house scenario."""

import re
from html import unescape

import pytest

from games.house.editor import title_for_a_copy, values_of
from games.house.values import house_scenario, playable
from games.models import Game, HouseScenario, HouseValue
from scoring.engine.forces import SYSTEMS
from scoring.mechanics import CATALOGUE, Length, Objectives, Tally
from scoring.scenarios import BUILT_IN, built_in
from tests import tables
from tests.games.submitting import submit
from tests.house.forms import editor, form, save, saved


def beside(response, name):
    assert response.status_code == 422
    return unescape(re.search(rf'id="error-{name}"[^>]*>(.*?)</p>', response.text)[1])


@pytest.mark.parametrize("source", BUILT_IN, ids=lambda s: f"{s.key}/{s.system}")
def test_a_copy_of_any_scenario_has_the_same_rules(referee, source):
    page = referee.get("/scenarios/new/", {"from": f"{source.key}/{source.system}"}).text
    assert set(re.findall(r'name="on" value="(\w+)" checked', page)) == set(source.by_key)
    _, copy = saved(referee, form(source))
    assert (copy.mechanics, copy.reminders) == (source.mechanics, source.reminders)


def test_a_new_scenario_starts_with_the_clubs_values():
    club = {"zones.size": "36", "relic_hunt/warband/deeds.either": "Ours", "victory.per": "50"}
    values = values_of(built_in("relic_hunt", "warband"), club)
    assert [values.getlist(key) for key in ("zones.size", "deeds.either", "victory.per")] == [
        ["36"],
        ["Ours"],
        ["50"],
    ]


def test_numbers_names_and_reminders_are_kept(referee):
    values = form(
        on=["tally2", "objectives"],
        objectives__count=3,
        tally2__name="Flags burnt",
        reminders="Mind the river.\r\n\r\nNo boats.",
        title="  The\0  <b>Bridge</b> 🎲 ",
    )
    row, scenario = saved(referee, values)
    assert scenario.title == "The <b>Bridge</b> 🎲"
    assert scenario.mechanic(Objectives).count == 3
    assert scenario.mechanic(Tally) == Tally(name="Flags burnt", slot=2)
    assert scenario.reminders == ("Mind the river.", "No boats.")
    assert scenario in playable()
    for path in ("/scenarios/", f"/scenarios/{row.pk}/"):
        assert "<b>Bridge" not in referee.get(path).text


def test_a_combination_that_cannot_work_is_refused_with_the_reason(referee):
    response = save(referee, form(on=["stragglers", "victory"]))
    assert response.status_code == 422
    assert "Stragglers needs March, which is switched off." in response.text
    assert "cannot be used with Trench Crusade warbands" in response.text
    assert not HouseScenario.objects.exists()


@pytest.mark.parametrize("system", SYSTEMS)
def test_one_button_switches_on_whatever_a_mechanic_needs(system):
    for mechanic in (m for m in CATALOGUE if m.system in (None, system)):
        values = form(system=system, casualties__sudden_death="yes") | {"on": [mechanic.key]}
        values["on"] += [needed.key for needed in editor(values).missing]
        assert editor(values).problems == []


def test_every_bad_value_is_marked_and_what_was_typed_is_kept(referee):
    values = form(
        on=["objectives"],
        title="",
        system="navy",
        objectives__count="9" * 30,
        objectives__control="two",
        reminders="x\n" * 31,
        marks__most="off, so it does not matter",
    )
    response = save(referee, values)
    assert beside(response, "title") == "Give it a name."
    assert beside(response, "system") == "Choose who fights it."
    assert "from 1 to 12" in beside(response, "objectives.count")
    assert "from 0 to 20" in beside(response, "objectives.control")
    assert "30 lines" in beside(response, "reminders")
    assert 'value="two"' in response.text
    assert "error-marks.most" not in response.text


def test_checking_saves_nothing(referee):
    assert referee.post("/scenarios/new/", form()).status_code == 200
    assert not HouseScenario.objects.exists()


def test_a_doubled_save_counts_once_and_a_name_is_used_once(referee):
    assert saved(referee, form()) == saved(referee, form())
    assert "has a scenario" in beside(save(referee, form(title="the bridge")), "title")
    assert "built-in" in beside(save(referee, form(title=BUILT_IN[0].title)), "title")
    assert HouseScenario.objects.count() == 1
    saved(referee, form(title=title_for_a_copy("The Bridge")))
    assert title_for_a_copy("The Bridge") == "The Bridge (copy 2)"


def test_an_edit_changes_no_game_already_started(referee):
    row, scenario = saved(referee, form())
    lists = tables.rosters()
    sides = {side: lists[f"{side} warband"].roster.pk for side in ("red", "blue")}
    referee.post("/games/new/", {"scenario": scenario.key, "start": "", **sides})
    edit = form(length__turns=9, title="Longer")
    assert save(referee, edit, f"/scenarios/{row.pk}/").status_code == 302
    assert house_scenario(HouseScenario.objects.get()).mechanic(Length).turns == 9
    assert tables.game_of(Game.objects.get()).state.setup.scenario == scenario


def test_an_edit_from_an_old_page_warns_before_it_replaces_a_newer_one(referee):
    row, _ = saved(referee, form())
    theirs, ours = (referee.get(f"/scenarios/{row.pk}/") for _ in range(2))
    for _ in range(2):
        assert submit(referee, theirs, {"length.turns": 5}, save="").status_code == 302
    previewed = submit(referee, ours, {"length.turns": 6})
    refused = submit(referee, previewed, save="")
    assert "another device" in tables.refusal(refused)
    assert submit(referee, refused, save="").status_code == 302
    assert house_scenario(HouseScenario.objects.get()).mechanic(Length).turns == 6


@pytest.mark.parametrize("source", BUILT_IN, ids=lambda s: f"{s.key}/{s.system}")
def test_saved_unchanged_it_changes_nothing(referee, source):
    row, _ = saved(referee, form(source))
    HouseValue.objects.create(key="victory.per", value="50")
    assert submit(referee, referee.get(f"/scenarios/{row.pk}/"), save="").status_code == 302
    assert HouseScenario.objects.get().declaration == row.declaration


def test_a_rename_keeps_the_key_that_its_games_are_filed_under(referee):
    row, scenario = saved(referee, form())
    submit(referee, referee.get(f"/scenarios/{row.pk}/"), title="The Ford", save="")
    renamed = house_scenario(HouseScenario.objects.get())
    assert (renamed.title, renamed.key) == ("The Ford", scenario.key)


def test_the_clubs_scenarios_are_in_order_of_name(referee):
    for title in ("Zeal", "Émeute", "ambuscade", "Bridge"):
        saved(referee, form(title=title))
    assert [s.title for s in playable()[-4:]] == ["ambuscade", "Bridge", "Émeute", "Zeal"]


def test_the_archive_can_be_undone(referee):
    row, scenario = saved(referee, form())
    referee.post(f"/scenarios/{row.pk}/archive/", {"archived": "yes"})
    assert scenario not in playable()
    assert "Bring back" in referee.get("/scenarios/").text
    referee.post(f"/scenarios/{row.pk}/archive/", {"archived": "no"})
    assert scenario in playable()


def test_a_damaged_scenario_says_so_and_stops_nothing_else(referee):
    HouseScenario.objects.create(title="Spoilt", declaration="{")
    HouseValue.objects.create(key="zones.size", value="vast")
    assert "is damaged" in referee.get("/scenarios/").text
    assert referee.get("/scenarios/new/").status_code == 200
    assert playable() == list(BUILT_IN)


def test_only_the_referee_gets_in(referee, watcher):
    row, _ = saved(referee, form())
    for end in (
        "",
        "new/",
        "load/",
        "values/",
        *(f"{row.pk}/{e}" for e in ("", "archive/", "share/")),
    ):
        assert watcher.get(f"/scenarios/{end}").status_code == 403
        assert referee.get(f"/scenarios/{end}").status_code in (200, 302)
    for path in (f"/scenarios/{10**30}/", "/scenarios/new/?from=%00"):
        assert referee.get(path).status_code == 404


def test_the_outline_has_each_mechanic_where_it_is_played(referee):
    page = referee.get("/scenarios/new/", {"from": "pitched_battle/army"}).text
    assert 'id="mechanic-battle"' in page.partition('id="phase-2"')[0]
    outline = page.partition('id="steps"')[2].partition("</ol>")[0]
    assert "<small>Play by each side in turn</small>" in outline
    assert "Kind of battle" not in outline.partition("The final sums")[2]
