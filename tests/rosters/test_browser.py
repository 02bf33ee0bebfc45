"""Rosters in a real browser, against the real server."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.rosters.lists import BUILDER_TEXT, COMPANION, TYPED
from tests.servers import Server, on_lan


@pytest.fixture(scope="module")
def server(browser):
    with Server(demo=True) as running:
        yield running


@pytest.fixture
def page(browser, server):
    with browser.new_context(base_url=on_lan(server.url)) as context:
        page = context.new_page()
        page.goto(on_lan(server.referee))
        faults = []
        page.on("pageerror", lambda error: faults.append(error))
        yield page
        assert faults == []


def preview(page, text, path="/rosters/import/"):
    page.goto(path)
    page.get_by_label("Paste the list").fill(text)
    page.get_by_role("button", name="Read the list").click()
    page.wait_for_selector("#editor")


def save(page, player):
    page.locator("[name=new_player]").fill(player)
    page.get_by_role("button", name="Save roster").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()


def test_paste_to_saved_roster_is_three_taps(page):
    page.goto("/players/")
    page.get_by_label("New player").fill("Tapper")
    page.keyboard.press("Enter")
    page.wait_for_url("**/?added")
    page.goto("/rosters/import/")
    expect(page.get_by_label("Paste the list")).to_be_focused()
    page.keyboard.insert_text(BUILDER_TEXT)
    page.get_by_role("button", name="Read the list").click()
    page.get_by_label("Player", exact=True).select_option(label="Tapper")
    page.get_by_role("button", name="Save roster").click()
    expect(page.get_by_role("link", name="New game")).to_be_visible()
    expect(page.get_by_role("row", name="Total")).to_contain_text("480")


def test_a_dropped_file_goes_straight_to_its_preview(page):
    page.goto("/rosters/import/")
    files = page.evaluate_handle(
        "text => { const t = new DataTransfer(); t.items.add(new File([text], 'a')); return t }",
        COMPANION,
    )
    page.dispatch_event("#box", "drop", {"dataTransfer": files})
    expect(page.get_by_label("Roster's name")).to_have_value("Ash Pilgrims")


def test_a_line_is_overruled_with_one_tap_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    preview(page, "Fen army - 300\nBaron - 90\nLances - 40\n10 Eels - 50")
    page.get_by_role("button", name="Line 3 is a unit").click()
    expect(page.locator("#total")).to_have_text("180")
    expect(page.locator("#line-3")).to_be_in_viewport()
    page.get_by_role("button", name="Undo, line 3").click()
    expect(page.locator("#total")).to_have_text("140")


def type_row(page, *cells):
    for index, cell in enumerate(cells, 1):
        page.keyboard.type(cell)
        page.keyboard.press("Enter" if index == len(cells) else "Tab")


def test_an_army_is_typed_without_the_mouse(page):
    page.goto("/rosters/new/")
    page.locator("[name=new_player]").focus()
    type_row(page, "Typist", "Reeds", "", "Baron", "", "90")
    for number in range(5):
        type_row(page, "Eels", f"2{number}", "52,5")
    expect(page.locator("#total")).to_have_text("352.5")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("row", name="Eels 5")).to_contain_text("24")


@pytest.mark.parametrize("units", [28, 52, 100])
def test_a_roster_prints_on_one_page(page, units):
    preview(page, "Baron, General - 90\n" + "20 Eel Spearmen, standard - 160\n" * (units - 1))
    save(page, "Printer")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_every_screen_is_accessible_and_fits(page, scheme, width):
    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, results.generate_report()
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    preview(page, f"{'W' * 120}\n{TYPED}\nHeroes\n{'M' * 115} Boss - 5\n\nفارس 🐉")
    page.get_by_role("button", name="Save roster").click()
    page.wait_for_selector(".refusal")
    check()
    page.get_by_label("Who is the general?").select_option(label="Goblin Warlord")
    page.get_by_label("Which regiment does MMM").select_option(label="Wolf Riders")
    riders = page.get_by_role("group", name="Wolf Riders")
    expect(riders.get_by_placeholder("MMM")).to_be_visible()
    save(page, "N" * 120)
    check()
    preview(
        page, "Wat,Oud,Nieuw\nGoblin Warlord,1,90\nEels,10,80", page.url.split("?")[0] + "import/"
    )
    check()
    for path in ("/rosters/", "/rosters/import/", "/rosters/new/?system=warband", "/players/"):
        page.goto(path)
        check()


def test_back_after_saving_a_list_gives_the_box_again(page):
    preview(page, BUILDER_TEXT)
    page.get_by_role("button", name="Save roster").click()
    page.wait_for_selector(".refusal")
    save(page, "Returner")
    for _ in range(2):
        page.go_back()
        expect(page.get_by_label("Paste the list")).to_be_visible()


def test_typing_a_warband_instead_keeps_what_was_typed(page):
    page.goto("/rosters/new/")
    page.locator("[name=new_player]").focus()
    type_row(page, "Switcher", "Reeds", "", "Baron", "", "90")
    page.get_by_role("button", name="Type a warband instead").click()
    expect(page.get_by_role("group", name="Baron").get_by_label("Leader")).to_be_checked()
    page.get_by_role("button", name="Save roster").click()
    expect(page.get_by_role("row", name="Baron")).to_contain_text("90")


def test_namesakes_are_told_apart_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    # This one has played the worked games, so its models have records to keep apart.
    page.goto("/rosters/?q=Cinder+Choir")
    newer = page.locator(".muster.warband a").first.get_attribute("href") + "import/"
    preview(page, "Sapper - 30 ducats\nSapper - 35 ducats", newer)
    page.get_by_role("button", name="Save roster").click()
    page.get_by_role("link", name="Import a newer list").click()
    page.get_by_label("Paste the list").fill("Sapper - 35 ducats\nSapper - 50 ducats")
    page.get_by_role("button", name="Read the list").click()
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("Choose its line")).to_be_visible()
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_label("Sapper 1 is now").select_option(label="Sapper: 35 ducats, Troop")
    page.get_by_label("Sapper 2 is now").select_option(label="Sapper: 50 ducats, Troop")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Save roster").click()
    expect(page.get_by_role("row", name="Sapper 2")).to_contain_text("50")
