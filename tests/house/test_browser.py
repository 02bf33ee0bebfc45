"""A referee builds a scenario, plays it and reads its report."""

from playwright.sync_api import expect

from tests.browser.hands import LISTS, PLAYER, Hands, totals
from tests.screens import check_looks, screen
from tests.servers import Server


def on_both_sizes(page):
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        check_looks(page)


def build(page):
    page.get_by_role("link", name="Build a scenario").click()
    page.get_by_label("Name", exact=True).fill("The Burning Mill")
    page.get_by_label("Reminders for the table").fill("The mill stands in the centre.")
    page.get_by_text("Settings Length").click()
    page.locator('[name="length.turns"]').fill("2")
    for mechanic in ("tally1", "kills"):
        page.locator(f"[name=on][value={mechanic}]").check()
    page.locator("#settings-tally1 summary").click()
    page.locator('[name="tally1.name"]').fill("Sails burnt")
    page.locator('[name="tally1.rates"]').fill("2, 5")
    page.get_by_role("button", name="Save the scenario").click()
    expect(page.locator(".refusal")).to_contain_text("needs Casualties, which is switched off")
    on_both_sizes(page)
    page.get_by_role("button", name="Switch on Casualties").click()
    expect(page.locator("[name=on][value=casualties]")).to_be_checked()
    page.get_by_role("button", name="Save the scenario").click()
    expect(page.get_by_role("main").get_by_role("status")).to_have_text("Saved")


def play(page):
    page.get_by_role("link", name="Play The Burning Mill").click()
    for side, player in PLAYER.items():
        roster = f"{player}: {LISTS[f'{side} warband'][0]}"
        page.get_by_label(f"{side.title()}'s roster").select_option(label=roster)
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator("#scoreboard")).to_be_visible()
    assert "The mill stands in the centre." in page.request.get(f"{page.url}print/").text()
    hands = Hands(page)
    for side in ("blue", "red"):
        hands.do("tally1.count", by=side)
        hands.do("turns.end")
    hands.do("end.finish")


def test_a_house_scenario_from_nothing_to_its_report_and_on_to_another_club(browser):
    with Server(demo=True, games=20) as server, screen(browser, server.referee) as page:
        page.get_by_role("link", name="Scenarios").click()
        build(page)
        on_both_sizes(page)
        with page.expect_download() as download:
            page.get_by_role("link", name="Share").click()
        play(page)
        assert totals(page) == "5-2"
        page.goto(f"{page.url}report/")
        for words in ("The Burning Mill", "Sails burnt", PLAYER["red"]):
            expect(page.locator("main")).to_contain_text(words)

        page.goto(f"{server.url}/scenarios/")
        page.get_by_text("Load another club's scenario").click()
        page.get_by_label("Scenario file").set_input_files(download.value.path())
        page.get_by_role("button", name="Open it").click()
        expect(page.locator('[name="tally1.rates"]')).to_have_value("2, 5")

        page.goto(f"{server.url}/scenarios/values/")
        page.locator('[name="victory.per"]').fill("50")
        page.get_by_role("button", name="Save for the club").click()
        expect(page.get_by_text("Usually: 100")).to_be_visible()
        on_both_sizes(page)
        page.get_by_role("button", name="All back to the usual").click()
        expect(page.locator("#question")).to_be_in_viewport()
        on_both_sizes(page)
        page.get_by_role("button", name="Yes, back to the usual").click()
        expect(page.locator('[name="victory.per"]')).to_have_value("100")

        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(f"{server.url}/scenarios/")
        page.get_by_text("Load another club's scenario").click()
        spoilt = {"name": "list.json", "mimeType": "application/json", "buffer": b"{}"}
        page.get_by_label("Scenario file").set_input_files(spoilt)
        page.get_by_role("button", name="Open it").click()
        expect(page.get_by_text("That is not a scenario file")).to_be_in_viewport()
