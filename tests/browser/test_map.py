"""Arranging the map by pointer, touch, keyboard and plain form, and the pages that are printed."""

from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from playwright.sync_api import expect
from pypdf import PdfReader

from scoring.autoplay import play_one
from scoring.engine.battlefield import map_of
from scoring.engine.forces import SIDES, muster
from scoring.engine.game import replay
from scoring.engine.ruling import start
from scoring.scenarios import BUILT_IN, built_in
from tests.browser.hands import caught_up
from tests.scoring.playing import unit
from tests.screens import check_looks, screen
from tests.tables import begun, game_of, rosters, stored, worked


def opened(page, row):
    page.goto(page.url.partition("/games/")[0].rstrip("/") + f"/games/{row.pk}/")
    return page


def centre(page, key):
    symbol = page.locator(f'#field [data-key="{key}"] .symbol')
    symbol.scroll_into_view_if_needed()
    box = symbol.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def inch(page):
    return page.locator("#field .ground").bounding_box()["width"] / 36


def saved(page, row, key, place):
    expect(page.locator(f'#f-map-marker [value="{key}"]')).to_have_attribute("data-place", place)
    battlefield = map_of(game_of(row).state)
    return next((item.x, item.y) for item in battlefield.markers if item.key == key)


def test_the_referee_drags_nudges_names_and_adds_markers(browser, server):
    row = worked("H1", until="objectives.score")
    with screen(browser, server.referee) as page, screen(browser, server.watch) as watcher:
        opened(watcher, row)
        opened(page, row).get_by_text("Arrange", exact=True).click()
        (x, y), step = centre(page, "objective-1"), inch(page)
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x - 6 * step, y - 2 * step, steps=3)
        page.mouse.up()
        assert saved(page, row, "objective-1", "12 6") == (-6, 12)
        assert centre(page, "objective-1") == pytest.approx((x - 6 * step, y - 2 * step), abs=2)

        before = game_of(row).version
        for key in ("ArrowRight", "ArrowRight", "ArrowDown"):
            page.keyboard.press(key)
        assert saved(page, row, "objective-1", "14 7") == (-4, 11)
        assert game_of(row).version == before + 1

        page.get_by_label("Name", exact=True).fill("The Belfry")
        page.keyboard.press("Enter")
        expect(watcher.locator("#field .name", has_text="The Belfry")).to_be_visible()
        page.get_by_label("A new marker").fill("Burnt tank")
        page.get_by_role("button", name="Add", exact=True).click()
        expect(page.locator("#field .chosen")).to_contain_text("Burnt tank")
        page.get_by_role("button", name="Turn the map").click()
        assert saved(page, row, "objective-1", "29 14") == (-4, 11)
        assert page.evaluate("document.documentElement.scrollHeight") == 768
        check_looks(page)
        page.get_by_role("button", name="Remove").click()
        expect(page.locator("#field .marker")).to_have_count(8)
        caught_up(watcher, page)
        assert "Objective" in page.locator(".undo").inner_text()


def test_a_finger_drags_a_marker(browser, server):
    row = worked("H1", until="turns.end")
    with screen(browser, server.referee, phone=True) as phone:
        opened(phone, row).get_by_text("Arrange", exact=True).tap()
        (x, y), step = centre(phone, "objective-3"), inch(phone)
        finger = phone.context.new_cdp_session(phone)
        for kind, shift in (("touchStart", 0), ("touchMove", 3), ("touchMove", 8), ("touchEnd", 8)):
            points = [] if kind == "touchEnd" else [{"x": x + shift * step, "y": y}]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        assert saved(phone, row, "objective-3", "26 28") == (8, -10)
        expect(phone.locator("[name=marker]")).to_have_value("objective-3")
        check_looks(phone)
        phone.get_by_role("link", name="Keep for the club").tap()
        expect(phone.get_by_text("From now on")).to_be_visible()
        check_looks(phone)


def test_a_plain_form_moves_a_marker(browser, server):
    row = worked("H1", until="turns.end")
    with screen(browser, server.referee, java_script_enabled=False) as page:
        opened(page, row).get_by_text("Arrange", exact=True).click()
        page.locator("[name=marker]").select_option(label="Objective 2")
        page.get_by_label("Inches from left").fill("30")
        page.get_by_label("Inches from top").fill("99")
        page.locator("#f-map-marker").get_by_role("button", name="Save").click()
        expect(page.locator("#arranging .refusal")).to_contain_text("from 0 to 36")
        page.get_by_label("Inches from top").fill("9")
        page.locator("#f-map-marker").get_by_role("button", name="Save").click()
        assert saved(page, row, "objective-2", "30 9") == (12, 9)


def pages(page):
    """On Letter, which is shorter than A4."""
    return len(PdfReader(BytesIO(page.pdf(format="Letter"))).pages)


def test_every_briefing_is_one_page(browser, server):
    with screen(browser, server.watch) as page:
        for scenario in BUILT_IN:
            page.goto(f"{server.url}/briefings/{scenario.key}/for/{scenario.system}/")
            assert pages(page) == 1, scenario.title
        page.set_viewport_size({"width": 360, "height": 740})
        page.goto(f"{server.url}/briefings/hunt_for_heroes/for/warband/")
        check_looks(page)


@pytest.mark.parametrize(("system", "turn"), [("army", 1), ("warband", 0), ("warband", 3)])
def test_a_printout_of_twenty_units_a_side_is_two_pages_at_most(browser, server, system, turn):
    """Heroes and Treasure has the most to say."""
    setup = begun(built_in("heroes_and_treasure", system), rosters()).state.setup
    for side in SIDES:
        force = setup.force(side)
        more = (unit(f"Veteran Regiment {n}", 120) for n in range(20 - len(force.units)))
        units = muster(side, system, [*force.units, *more])
        setup = replace(setup, **{side: replace(force, units=units)})
    game, random = replay([start(setup)]), Random(1)
    while game.state.turn < turn and not game.state.over:
        game = play_one(game, random)
    with screen(browser, server.watch) as page:
        page.goto(f"{server.url}/games/{stored(game).pk}/print/")
        expect(page.locator(".muster li")).to_have_count(40)
        assert pages(page) <= 2
