"""The new-game page."""

import re
import uuid
from html import unescape

import pytest

from games.house.values import club_values
from games.models import Campaign, Game, HouseValue
from games.play.new_game.campaign_advice import unmet_pairs
from games.play.new_game.menus import Listed
from scoring.mechanics import Deeds, Marks, Victory
from scoring.scenarios import built_in
from tests.factories import RosterFactory, UnitFactory
from tests.games.submitting import submit, value_of
from tests.tables import game_of, refusal, rosters, worked

NEW = "/games/new/"
CHART = {"victory.chart": "value"}


@pytest.fixture
def lists(db):
    return rosters()


def form(lists, system="army", scenario="treasure_hunt", **more):
    sides = {side: lists[f"{side} {system}"].roster.pk for side in ("red", "blue")}
    page = uuid.uuid4().hex
    return {"scenario": scenario, "start": "", "csrfmiddlewaretoken": page, **sides, **more}


def hidden(page, name):
    return unescape(re.search(rf'name="{name}" value="(.*?)"', page.text)[1])


def newest():
    return game_of(Game.objects.latest("id")).state.setup


def test_a_doubled_submit_starts_one_game(referee, lists):
    data = form(lists, title="Grudge")
    assert referee.post(NEW, data).url == referee.post(NEW, data).url
    assert [(game.title, game.table_number) for game in Game.objects.all()] == [("Grudge", 1)]


def test_the_next_game_takes_the_next_free_table(referee, lists):
    for _ in range(2):
        referee.post(NEW, form(lists))
    assert Game.objects.latest("id").table_number == 2


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"scenario": ""}, "Choose a scenario"),
        ({"scenario": "hunt_for_heroes"}, "Trench Crusade warbands"),
        ({"blue": "9999999999999999999999"}, "Choose Blue's roster"),
        ({"limit": "1,000"}, "no thousands separator"),
        ({"table": "0"}, "from 1 to 999"),
        ({"settings_for": "treasure_hunt/army", "victory.per": "0"}, "from 1 to"),
    ],
)
def test_a_mistake_is_named_and_what_was_typed_is_kept(referee, lists, change, message):
    answer = referee.post(NEW, form(lists, title="Grudge") | change)
    assert message in refusal(answer)
    assert 'value="Grudge"' in answer.text
    assert not Game.objects.exists()


def test_nobody_plays_both_sides(referee, lists):
    data = form(lists, blue=lists["red army"].roster.pk)
    assert "cannot play both sides" in refusal(referee.post(NEW, data))


def test_an_army_needs_its_general(referee, lists):
    red = lists["red army"]
    listed = hidden(referee.post(NEW, {"red": red.roster.pk}), "red_listed")
    data = form(lists, red_listed=listed, red_units=[red.units[1].pk])
    assert "exactly one general" in refusal(referee.post(NEW, data))


def test_who_stays_at_home_outlasts_a_save_of_the_roster(referee, lists):
    red = lists["red army"]
    listed = hidden(referee.post(NEW, {"red": red.roster.pk}), "red_listed")
    *taking, at_home = red.units
    recruit = UnitFactory(roster=red.roster, position=99)
    referee.post(NEW, form(lists, red_listed=listed, red_units=[unit.pk for unit in taking]))
    assert [unit.source for unit in newest().red.left_out] == [at_home.pk]
    assert {unit.source for unit in newest().red.units} == {u.pk for u in (*taking, recruit)}


def test_another_roster_starts_with_everybody(referee, lists):
    listed = hidden(referee.post(NEW, {"red": lists["red warband"].roster.pk}), "red_listed")
    referee.post(NEW, form(lists, red_listed=listed))
    assert newest().red.cost == 1044


def test_a_huge_stack_is_refused_before_it_is_split(referee, lists):
    UnitFactory(roster=lists["red warband"].roster, size=2_000_000_000)
    assert "at most 500" in refusal(referee.post(NEW, form(lists, "warband", "hunt_for_heroes")))


def test_an_army_over_the_limit_is_warned_of_and_then_allowed(referee, lists):
    warned = referee.post(NEW, form(lists, limit="1000"))
    assert " is worth 1044, over the agreed 1000" in warned.text
    assert not Game.objects.exists()
    allowed = form(lists, limit="1000", allowed=hidden(warned, "allowed"))
    assert referee.post(NEW, allowed).status_code == 302


def test_house_values_are_for_one_game_unless_kept_and_old_games_keep_theirs(referee, lists):
    own = {"settings_for": "treasure_hunt/army", "victory.general": "5"}
    generals = []
    for data in (form(lists, **own), form(lists), form(lists, **own, keep="yes")):
        referee.post(NEW, data)
    referee.post(NEW, form(lists, scenario="pitched_battle"))
    for row in Game.objects.order_by("id"):
        generals.append(game_of(row).state.mechanic(Victory).general)
    assert generals == [5, 1, 5, 5]


def test_editing_a_roster_changes_no_game(referee, lists):
    referee.post(NEW, form(lists))
    lists["red army"].roster.units.update(name="Renamed", cost=1)
    assert newest().red.cost == 1044


def test_the_last_tables_settings_are_offered(referee, lists):
    own = {"settings_for": "treasure_hunt/army", "victory.chart": "value", "limit": "1500"}
    referee.post(NEW, form(lists, **own))
    page = referee.get(f"{NEW}?like").text
    assert 'value="treasure_hunt" checked' in page
    assert 'value="value" selected' in page
    assert 'value="1500"' in page


@pytest.mark.parametrize(
    ("die", "key"),
    list(
        enumerate(
            ["claim_no_mans_land", "hunt_for_heroes", "high_ground", "relic_hunt", "supply_raid"], 1
        )
    ),
)
def test_a_d6_picks_from_the_campaigns_pool(referee, lists, die, key):
    assert f'value="{key}" checked' in referee.post(NEW, {"die": die}).text


def test_on_a_6_the_player_with_fewer_games_picks(referee, lists):
    assert "A 6: the player with fewer games picks" in referee.post(NEW, {"die": 6}).text


def test_a_campaign_suggests_those_who_have_not_met(referee, lists):
    campaign = Campaign.objects.create(name="Winter")
    third = RosterFactory(player__name="Nell")
    campaign.rosters.set([third, lists["red army"].roster, lists["blue army"].roster])
    worked("T1", lists, campaign=campaign)
    pairs = re.findall(
        r'name="pair" value="(\d+) (\d+)"', referee.get(NEW, {"campaign": campaign.pk}).text
    )
    assert pairs == [(str(third.pk), str(lists["red army"].roster.pk))]


def test_a_warband_over_its_campaign_limit_is_warned_of(referee, lists):
    campaign = Campaign.objects.create(name="Winter", trench_crusade=True)
    UnitFactory(roster=lists["red warband"].roster, size=3, cost=150)
    data = form(lists, "warband", "hunt_for_heroes", campaign=campaign.pk)
    page = referee.post(NEW, data).text
    assert "Red is worth 745 ducats; the limit for its game 1 of the campaign is 700" in page
    assert "Red has 11 models; the limit for its game 1 of the campaign is 10" in page
    worked("H1", lists, campaign=campaign)
    assert referee.post(NEW, data).status_code == 302
    assert campaign.players.count() == 2


def test_settings_survive_the_rosters_being_of_the_other_system(referee, lists):
    typed = {
        "settings_for": "heroes_and_treasure/army",
        "deeds.either": "",
        "marks.no_elite_scores": "yes",
    }
    referee.post(NEW, form(lists, "warband", "heroes_and_treasure", **typed))
    scenario = newest().scenario
    assert scenario.mechanic(Marks).no_elite_scores
    assert len(scenario.mechanic(Deeds).either) == 2
    page = referee.get(NEW, {"like": Game.objects.get().pk}).text
    assert hidden(referee.get(f"{NEW}?like"), "settings_for") == "heroes_and_treasure/warband"
    assert 'value="yes" selected' in page.partition('name="marks.no_elite_scores"')[2][:200]


def test_a_table_in_use_is_refused_but_not_to_a_doubled_submit(referee, lists):
    data = form(lists, table="3")
    assert referee.post(NEW, data).url == referee.post(NEW, data).url
    assert "in progress at table 3" in refusal(referee.post(NEW, form(lists, table="3")))


def picked(referee, lists, system, scenario):
    data = form(lists, system, scenario)
    del data["start"]
    return referee.post(NEW, data)


def listed_under(page, id):
    text = page.text.partition(f'id="{id}"')[2].partition("</ul>")[0]
    return " ".join(re.sub("<.*?>", "", text).split())


@pytest.mark.parametrize("by_way_of", [[], ["hunt_for_heroes"], ["ambush", ""]], ids=str)
def test_a_chosen_chart_outlasts_a_change_of_scenario(referee, lists, by_way_of):
    page = submit(referee, picked(referee, lists, "army", "treasure_hunt"), CHART)
    for scenario in [*by_way_of, "pitched_battle"]:
        page = submit(referee, page, scenario=scenario)
    assert re.search("Points value.* instead of Small scale", listed_under(page, "changed"))
    submit(referee, page, start="")
    assert newest().scenario.mechanic(Victory).chart == "value"


def test_a_setting_that_is_put_back_stays_put_back(referee, lists):
    page = submit(referee, picked(referee, lists, "army", "treasure_hunt"), CHART)
    page = submit(referee, page, {"victory.chart": "small"}, scenario="pitched_battle")
    assert (value_of(page, "victory.chart"), listed_under(page, "changed")) == ("small", "")


def test_typed_deeds_are_set_aside_under_another_scenario_and_come_back(referee, lists):
    page = picked(referee, lists, "warband", "relic_hunt")
    page = submit(referee, page, {"deeds.either": "Ours\r\nTheirs"}, scenario="high_ground")
    assert "Ours" not in value_of(page, "deeds.either")
    assert "Ours; Theirs" in listed_under(page, "set-aside")
    submit(referee, submit(referee, page, scenario="relic_hunt"), start="")
    assert newest().scenario.mechanic(Deeds).either == ("Ours", "Theirs")


def test_untouched_settings_are_the_scenarios_own_and_keep_nothing(referee, lists):
    page = picked(referee, lists, "warband", "relic_hunt")
    page = submit(referee, page, scenario="high_ground")
    assert (listed_under(page, "changed"), listed_under(page, "set-aside")) == ("", "")
    submit(referee, page, keep="on", start="")
    assert (newest().scenario, club_values()) == (built_in("high_ground", "warband"), {})


def test_a_damaged_house_value_is_shown_and_can_be_typed_over(referee, lists):
    HouseValue.objects.create(key="victory.per", value="vast")
    page = submit(referee, picked(referee, lists, "army", "pitched_battle"), start="")
    assert "whole number" in refusal(page)
    assert submit(referee, page, {"victory.per": "50"}, start="").status_code == 302


def test_the_last_campaign_being_archived_meanwhile_is_said(referee, lists):
    campaign = Campaign.objects.create(name="Winter", archived=True)
    assert "has been archived" in refusal(referee.post(NEW, form(lists, campaign=campaign.pk)))


def test_rosters_are_in_order_of_name_and_namesakes_differ(referee):
    for name in ("Zoe", "Émile", "adam", "Bob", "Bob"):
        RosterFactory(player__name=name, name="New army")
    menu = referee.get(NEW).text.partition('data-key="army">')[2].partition("</optgroup>")[0]
    labels = re.findall(r">([^<>]+)</option>", menu)
    assert [label.partition(":")[0] for label in labels] == ["adam", "Bob", "Bob", "Émile", "Zoe"]
    assert len(set(labels)) == 5


class Met(set):
    asked = 0

    def __contains__(self, pair):
        self.asked += 1
        return super().__contains__(pair)


def test_pairing_does_work_in_proportion_to_rosters_and_games():
    systems = ("army", "warband")
    field = [Listed(n, n // 3 + 1, "", "", systems[n % 2]) for n in range(999)]
    met = Met(frozenset((1, other)) for other in range(2, 334))
    players = [roster.player_id for pair in unmet_pairs(field, met) for roster in pair]
    assert sorted(players) == list(range(2, 334))
    assert met.asked <= len(field) + 2 * len(met)
