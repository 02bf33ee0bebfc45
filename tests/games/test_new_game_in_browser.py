"""A referee changes their mind on New game, and corrects a game's player afterwards."""

from playwright.sync_api import expect

from tests.screens import check_looks, screen
from tests.servers import Server


def test_a_chosen_chart_stays_in_view_and_a_side_moves(browser):
    with Server(demo=True, games=20) as server, screen(browser, server.referee) as page:
        page.get_by_role("link", name="New game").click()
        page.get_by_role("radio", name="Treasure Hunt").check()
        page.get_by_label("Red's roster").select_option(label="Maud Ellery: The Count's Column")
        page.get_by_label("Blue's roster").select_option(label="Tomasz Wren: The Split Fang")
        page.get_by_text("Settings for this game").click()
        page.locator('[name="victory.chart"]').select_option("value")
        page.get_by_role("radio", name="Relic Hunt").check()
        expect(page.locator("#set-aside")).to_contain_text("Points value")
        page.get_by_role("radio", name="Pitched Battle").check()
        expect(page.locator("#changed")).to_be_visible()
        expect(page.locator("#changed")).to_contain_text("Points value")
        page.set_viewport_size({"width": 360, "height": 740})
        check_looks(page)
        page.get_by_role("button", name="Start the game").dblclick()
        expect(page.locator("#scoreboard")).to_be_visible()
        game = page.url

        page.goto(f"{server.url}/games/new/")
        page.get_by_role("button", name="Same settings as the last table").click()
        expect(page.locator('[name="victory.chart"]')).to_have_value("value")

        page.goto(f"{game}details/")
        page.get_by_label("Red was played by").select_option(label="Tomasz Wren")
        page.get_by_label("Blue was played by").select_option(label="Maud Ellery")
        check_looks(page)
        page.get_by_role("button", name="Save").click()
        page.goto(f"{game}log/")
        expect(page.locator("main")).to_contain_text("from Maud Ellery to Tomasz Wren")
