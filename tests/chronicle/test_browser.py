"""The chronicle from the command and from a phone, and then read at home."""

from playwright.sync_api import expect

from tests.chronicle import campaigns
from tests.chronicle.campaigns import HOSTILE, address
from tests.screens import PHONE, check_looks, screen
from tests.servers import Server

NAME = "The Winter Salient"


def test_the_command_and_a_phone_get_the_same_file(browser, tmp_path):
    served, stopped, downloaded = (tmp_path / f"{name}.html" for name in "abc")
    with Server(demo=True) as server:
        with screen(browser, server.watch, phone=True) as page:
            page.get_by_role("link", name="Campaigns").click()
            page.get_by_role("link", name=NAME).click()
            page.locator(".games a[href$='report/']").first.click()
            with page.expect_download() as download:
                page.get_by_role("link", name="Save the chronicle").click()
            download.value.save_as(downloaded)
            page.get_by_role("link", name="Share the result").click()
            expect(page.locator("img.to-share")).to_have_js_property("naturalWidth", 1200)
            page.locator(".to-copy").click()
            selected = page.evaluate("getSelection().toString()")
            assert selected.split() == page.locator(".to-copy").inner_text().split()
            check_looks(page)
        assert server.run("chronicle", NAME, served).returncode == 0
        server.stop()
        assert server.run("chronicle", NAME.lower(), stopped).returncode == 0
        assert served.read_bytes() == stopped.read_bytes() == downloaded.read_bytes()
        for words, why in (
            (("Summer", served), "No campaign is called “Summer”"),
            ((NAME, tmp_path / "no" / "folder.html"), "cannot be written"),
        ):
            refused = server.run("chronicle", *words)
            assert (refused.returncode, why in refused.stderr) == (1, True)


def test_hostile_names_read_offline_at_360_pixels_with_scripts_off(browser, watcher, tmp_path):
    campaign, lists = campaigns.played(HOSTILE, "W" * 120, HOSTILE)
    for each in lists.values():
        each.roster.name = HOSTILE
        each.roster.save()
        each.roster.units.update(name=HOSTILE)
    (saved := tmp_path / "chronicle.html").write_bytes(watcher.get(address(campaign)).content)

    with browser.new_context(**PHONE, offline=True, java_script_enabled=False) as home:
        page, asked = home.new_page(), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto(saved.as_uri())
        expect(page.locator("h1")).to_have_text(HOSTILE)
        page.get_by_role("link", name="2 Jan 2027").click()
        page.locator("#part-2 .results a").click()
        expect(page.locator("#battle-2 .vp")).to_have_text(["24", "48"])
        expect(page.locator("#battle-2 .duel")).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        assert [url for url in asked if not url.startswith("data:")] == [saved.as_uri()]

    # The checker is itself a script.
    with browser.new_context(**PHONE, offline=True) as home:
        page = home.new_page()
        page.goto(saved.as_uri())
        check_looks(page)
