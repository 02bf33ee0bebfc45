from playwright.sync_api import expect

from tests.screens import LAPTOP, check_looks, screen
from tests.servers import Server

AWKWARD = "=<b>😀" + "W" * 80 + " שלום"


def test_a_campaign_from_its_first_game_to_a_saved_report(browser, tmp_path):
    with Server(demo=True) as server, screen(browser, server.referee, phone=True) as page:
        site = page.url.rstrip("/")
        page.goto(f"{site}/players/")
        page.locator("#id-name").fill(AWKWARD)
        page.keyboard.press("Enter")
        page.wait_for_url("**/?added")
        page.goto(f"{site}/campaigns/new/")
        page.get_by_label("Name", exact=True).fill(AWKWARD)
        page.get_by_label("Any other").check()
        check_looks(page)
        page.get_by_role("button", name="Save the campaign").click()
        page.get_by_role("link", name="Enter a paper game").click()
        page.get_by_label("Scenario", exact=True).fill(AWKWARD)
        for side, place, total in (("Red", 1, "1000000"), ("Blue", 2, "3")):
            page.get_by_label(f"{side}'s player").select_option(index=place)
            page.get_by_label(f"{side}'s VP").fill(total)
        check_looks(page)
        page.get_by_role("button", name="Save the game").click()
        expect(page.locator(".outcome h2")).to_contain_text(f"{AWKWARD.split()[0]} beats")
        check_looks(page)
        page.locator('.heading a[href^="/campaigns/"]').click()
        expect(page.locator(".standings .points")).to_have_text(["3", "0"])
        check_looks(page)
        page.locator(".standings").get_by_role("link", name=AWKWARD).click()
        expect(page.locator("h1")).to_have_text(AWKWARD)
        check_looks(page)

        page.goto(f"{site}/history/?q=C1")
        page.locator(".games a").click()
        page.get_by_role("link", name="Turn 2", exact=True).click()
        expect(page.locator(".entry")).to_contain_text("Turn 2 begins.")
        check_looks(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="Save a copy").click()
        download.value.save_as(saved := tmp_path / "report.html")

    with browser.new_context(**LAPTOP, offline=True) as home:
        page = home.new_page()
        page.goto(saved.as_uri())
        entry = page.locator(".entry:visible")
        expect(entry).to_contain_text("Entry 1 of")
        page.get_by_role("link", name="Forward").click()
        expect(entry).to_contain_text("Entry 2 of")
        page.get_by_role("link", name="End", exact=True).click()
        expect(page.locator(".frame:visible .vp")).to_have_text(["24", "48"])
        check_looks(page)


def test_a_paper_result_entered_twice_corrected_and_brought_back(browser):
    def enter(page):
        page.goto(f"{site}/history/paper/")
        page.get_by_label("Scenario", exact=True).fill("Château")
        for side, place, total in (("Red", 1, "5"), ("Blue", 2, "3")):
            unlisted = page.get_by_label(f"{side}'s player").get_by_text("an unlisted force")
            page.get_by_label(f"{side}'s player").select_option(
                unlisted.nth(place).get_attribute("value")
            )
            page.get_by_label(f"{side}'s VP").fill(total)
        page.get_by_role("button", name="Save the game").click()

    with Server(demo=True) as server, screen(browser, server.referee, phone=True) as page:
        site = page.url.rstrip("/")
        enter(page)
        page.wait_for_url("**/report/")
        first = page.url
        enter(page)
        expect(page.locator("#refusal")).to_contain_text("is in already")
        check_looks(page)
        page.get_by_label("This was a second game").check()
        page.get_by_role("button", name="Save the game").click()
        page.wait_for_url("**/report/")

        page.goto(first)
        page.get_by_role("link", name="Enter it again").click()
        page.get_by_label("Red's VP").fill("6")
        page.get_by_role("button", name="Save the game").click()
        expect(page.locator(".outcome h2")).to_contain_text("6–3")
        page.goto(first)
        page.get_by_role("link", name="Bring it back").click()
        expect(page.locator("h1")).to_have_text("Which entry counts?")
        check_looks(page)
        page.get_by_role("button", name="bring the other back").click()
        page.wait_for_url(first.removesuffix("report/"))
        page.goto(f"{site}/history/?q=chateau")
        expect(page.locator(".games .side.red > b")).to_have_text(["5", "5"])
