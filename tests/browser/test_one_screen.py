"""The whole turn on one screen: what is in view, the keys, and the reveal."""

from random import Random

import pytest
from playwright.sync_api import expect

from games.demo.club import enlist
from games.demo.lists import unit
from games.demo.worked import WORKED, as_form
from games.log import writing
from scoring import autoplay
from scoring.scenarios import built_in
from tests.browser.hands import SCROLLING, Hands, totals, version
from tests.screens import check_looks, screen
from tests.tables import begun, game_of, rosters, stored, worked

ALWAYS_IN_VIEW = "#total-red", "#total-blue", "#stepper", "#effects", ".map", "#next", "#f-undo"


def open_game(page, row):
    page.goto(f"{page.url.partition('games/')[0]}games/{row.pk}/")


def twenty_a_side(key, system):
    lists = rosters()
    for side in ("red", "blue"):
        usual = lists[f"{side} {system}"]
        units = [unit(one.name, 100, *one.tags) for one in usual.units]
        tags = ["regiment"] if system == "army" else []
        units += [unit(f"Spearmen of the Gate {n}", 60, *tags) for n in range(20 - len(units))]
        lists[f"{side} {system}"] = enlist(usual.roster.player, "Twenty", "", system, units)
    game, random = begun(built_in(key, system), lists), Random(1)
    while game.state.step != "play":
        game = autoplay.play_one(game, random)
    return stored(game)


@pytest.mark.parametrize(
    ("key", "system"), [("hunt_for_heroes", "warband"), ("pitched_battle", "army")]
)
def test_twenty_units_a_side_are_all_in_view_and_stay_put(browser, server, key, system):
    row = twenty_a_side(key, system)
    with screen(browser, server.referee) as page:
        open_game(page, row)
        parts = page.locator(", ".join([*ALWAYS_IN_VIEW, ".ranks li"]))
        assert parts.count() == len(ALWAYS_IN_VIEW) + 40
        for part in parts.all():
            expect(part).to_be_in_viewport(ratio=0.98)
        assert page.evaluate(SCROLLING) == []
        places = "all => all.map(e => Math.round(e.getBoundingClientRect().bottom))"
        before = parts.evaluate_all(places)
        Hands(page).press(page.locator("button[value='casualties.record unit=r5 fate=out']"))
        assert parts.evaluate_all(places) == before
        check_looks(page)


def test_keys_roll_go_on_and_undo(browser, server):
    road, battle = worked("T1", until="stragglers.group"), worked("H1", until="turns.end")
    with screen(browser, server.referee) as page:
        open_game(page, road)
        page.keyboard.type("10")
        expect(page.locator("#undone")).to_contain_text("Wizard arrived (10 on 2D6)")
        page.keyboard.type("3")
        expect(page.locator("#undone")).to_contain_text("Champion, went missing (3 on 2D6)")
        open_game(page, battle)
        for key, shows in (("n", "Who holds"), ("n", "Turn 2 begins"), ("1", "Record casualties")):
            page.keyboard.press(key)
            expect(page.locator("#prompt")).to_contain_text(shows)
        page.keyboard.press("u")
        expect(page.locator("#prompt")).to_contain_text("Turn 2 begins")
        before = version(page)
        Hands(page).fill("desk.note", text="")
        page.keyboard.type("run 5")
        page.keyboard.press("Escape")
        expect(page.locator("#f-notes")).to_be_hidden()
        assert game_of(battle).version == before


@pytest.mark.parametrize(
    ("until", "next_action"), [("turns.end", "#next"), ("unforeseen.roll", ".docked")]
)
def test_on_a_phone_the_next_action_is_under_the_thumb(browser, server, until, next_action):
    row = worked("H1", until=until)
    with screen(browser, server.referee, phone=True) as page:
        open_game(page, row)
        for scrolled in (0, 5000):
            page.evaluate(f"scrollTo(0, {scrolled})")
            expect(page.locator(next_action)).to_be_in_viewport(ratio=1)
            expect(page.locator("#total-red")).to_be_in_viewport()
            assert page.locator(next_action).bounding_box()["y"] > page.viewport_size["height"] / 2


def finish(row):
    do, values = WORKED["C1"].taps[-1]
    writing.tap(row.pk, "referee", do, as_form(game_of(row).state.setup, values))


def test_the_reveal_turns_secrets_over_one_at_a_time_and_doubles_last(browser, server):
    row = worked("C1", until="end.finish")
    with screen(browser, server.watch, phone=True, reduced_motion="no-preference") as page:
        page.clock.install()
        open_game(page, row)
        page.clock.pause_at(page.evaluate("Date.now() / 1000") + 2)
        finish(row)
        running, turned = page.locator("#revealing .running"), page.locator("#revealing li.turned")
        expect(running).to_have_text(["20", "19"])
        for count in range(1, 8):
            page.clock.run_for(1500)
            expect(turned).to_have_count(count)
        expect(running).to_have_text(["24", "24"])
        page.clock.run_for(1500)
        expect(running).to_have_text(["24", "48"])
        page.get_by_role("button", name="Skip").click()
        expect(page.locator("#revealing")).to_have_count(0)
        page.reload()
        expect(page.locator("#revealing")).to_have_count(0)


def test_with_reduced_motion_the_result_comes_at_once(browser, server):
    row = worked("C1", until="end.finish")
    with screen(browser, server.watch, reduced_motion="reduce") as page:
        open_game(page, row)
        finish(row)
        expect(page.locator("#result")).to_contain_text("Otto beats Maud 48–24")
        assert (totals(page), page.locator("#revealing").count()) == ("24-48", 0)


def test_an_update_can_move_an_element_into_the_one_before_it(browser, server):
    before = '<div><p id="outer"></p><b id="inner">1</b><i id="last"></i></div>'
    after = '<div><p id="outer"><b id="inner">2</b></p><u></u><i id="last"></i></div>'
    morphed = """([before, after]) => {
        const part = document.body.appendChild(parse(before));
        morph(part, parse(after), false);
        return part.outerHTML;
    }"""
    with screen(browser, server.watch) as page:
        assert page.evaluate(morphed, [before, after]) == after
