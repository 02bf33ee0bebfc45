"""The club's own values for the built-in scenarios."""

from games.house.values import club_values, offered, stored_key, with_club_values
from scoring.mechanics import Deeds, Victory
from scoring.scenarios import BUILT_IN, built_in
from tests.games.submitting import submit, value_of

PAGE = "/scenarios/values/"
DEEDS = "relic_hunt/warband/deeds.either"


def for_the_club(key, system):
    return with_club_values(built_in(key, system), club_values())


def test_every_value_that_a_game_offers_is_on_the_page_once(referee):
    page, usual = referee.get(PAGE).text, {}
    for scenario in BUILT_IN:
        for item in offered(scenario):
            key = stored_key(scenario, item)
            assert page.count(f'name="{key}"') == 1
            assert usual.setdefault(key, item.value) == item.value
    assert referee.post(PAGE, usual).status_code == 302
    assert club_values() == {}


def test_a_house_value_holds_everywhere_and_deeds_in_their_own_scenario(referee):
    referee.post(PAGE, {"victory.per": " 50", DEEDS: "Ours\r\n\r\nTheirs: a reminder"})
    assert club_values() == {"victory.per": "50", DEEDS: "Ours\nTheirs: a reminder"}
    for key in ("treasure_hunt", "ambush"):
        assert for_the_club(key, "army").mechanic(Victory).per == 50
    assert len(for_the_club("relic_hunt", "warband").mechanic(Deeds).either) == 2
    assert for_the_club("high_ground", "warband") == built_in("high_ground", "warband")
    assert "Usually: 100" in referee.get(PAGE).text


def question(page):
    return page.text.partition('id="question"')[2].partition("</section>")[0]


def test_going_back_asks_first_and_says_what_will_go(referee):
    values = {"victory.per": "50", "zones.size": "30", DEEDS: "Ours"}
    referee.post(PAGE, values)
    asked = submit(referee, referee.get(PAGE), ask="all")
    assert all(f"<bdi>{value}</bdi>" in question(asked) for value in values.values())
    assert club_values() == values
    submit(referee, asked, {"victory.per": "nonsense"}, reset="all")
    assert club_values() == {}


def test_one_group_goes_back_and_what_was_typed_elsewhere_is_saved(referee):
    referee.post(PAGE, {"victory.per": "50", DEEDS: "Ours"})
    asked = submit(referee, referee.get(PAGE), {"zones.size": "30"}, ask="Relic Hunt")
    assert question(asked).count("<li>") == 1
    submit(referee, asked, reset="Relic Hunt")
    assert club_values() == {"victory.per": "50", "zones.size": "30"}


def test_saying_no_loses_nothing(referee):
    referee.post(PAGE, {DEEDS: "Ours"})
    asked = submit(referee, referee.get(PAGE), {"zones.size": "30"}, ask="all")
    kept = submit(referee, asked, ask="")
    assert (question(kept), value_of(kept, "zones.size")) == ("", "30")
    assert club_values() == {DEEDS: "Ours"}


def test_a_page_that_stood_open_changes_only_what_was_changed_on_it(referee):
    referee.post(PAGE, {DEEDS: "Ours\r\nTheirs"})
    page = referee.get(PAGE)
    submit(referee, page)
    assert club_values() == {DEEDS: "Ours\nTheirs"}
    referee.post(PAGE, {"victory.per": "50", "zones.size": "30", DEEDS: "Others"})
    refused = submit(referee, page, {"zones.size": "40"})
    assert "changed this to “30”" in refused.text
    submit(referee, refused)
    assert club_values() == {"victory.per": "50", "zones.size": "40", DEEDS: "Others"}


def test_bad_values_are_marked_and_nothing_is_saved(referee):
    typed = {"victory.per": "0", "zones.size": "36", "battle.pitched_from": "9", DEEDS: "A\nA"}
    response = referee.post(PAGE, typed)
    assert response.status_code == 422
    for key in typed:
        assert (f'id="error-{key}"' in response.text) == (key != "zones.size")
    assert 'value="36"' in response.text
    assert "Two Deeds have the same name." in response.text
    assert club_values() == {}
