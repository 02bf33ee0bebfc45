"""W1 on two phones, with every die entered."""

from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import pytest
from django.db import connection
from playwright.sync_api import expect

from games.access import passes
from tests.browser.hands import Hands
from tests.screens import check_looks, screen
from tests.servers import Server
from tests.warbands.playing import W1_BLUE, W1_RED, W1_RED_AFTER_THE_RANSOM, as_form, figures
from tests.warbands.test_worked_steps import check_w1

MOST_TAPS = 32


@pytest.fixture
def server(transactional_db, cluster_url):
    """It serves the test's own database."""
    address = urlsplit(cluster_url)._replace(path=connection.settings_dict["NAME"])
    with Server(database_url=address.geturl()) as running:
        yield running


class Thumbs(Hands):
    def take(self, taps, ids):
        for do, named in taps:
            button, rest = self.button(do, as_form(named, ids))
            for name, (value,) in rest.items():
                box = button.locator("xpath=ancestor::form").locator(f'[name="{name}"]')
                if box.input_value() != value:
                    self.taps += 1
                    box.fill(value)
            assert self.press(button) == 200


@contextmanager
def phone_of(browser, server, player):
    with screen(browser, server.url + passes.pairing_path(player.pk), phone=True) as page:
        page.get_by_role("button", name="Yes, pair this phone").click()
        page.wait_for_url(lambda url: "/pair/" not in url)
        yield Thumbs(page)


def go(page, path):
    page.goto(urlsplit(page.url)._replace(path=path, query="").geturl())


def test_w1_on_two_phones(browser, server, club):
    row = club.fight()
    ids = {unit.name: unit.pk for roster in club.rosters for unit in roster.units.all()}
    with ExitStack() as stack:
        red, blue = (stack.enter_context(phone_of(browser, server, r.player)) for r in club.rosters)
        for thumbs, roster in zip((red, blue), club.rosters, strict=True):
            go(thumbs.page, f"/games/{row.pk}/")
            thumbs.click(thumbs.page.get_by_role("link", name=f"{roster.player}'s post-battle"))
            expect(thumbs.page.get_by_role("heading", name="Opening figures")).to_be_visible()
        blue.take(W1_BLUE[:1], ids)
        check_looks(blue.page)
        red.take(W1_RED, ids)
        assert blue.press(blue.page.get_by_role("button", name="Take 15 ducats")) == 200
        expect(red.page.get_by_role("heading", name="Promotions")).to_be_visible()
        red.take(W1_RED_AFTER_THE_RANSOM, ids)
        blue.take(W1_BLUE[1:], ids)
        assert max(red.taps, blue.taps) <= MOST_TAPS
        red.page.get_by_role("link", name="See the campaign sheet").click()
        expect(red.page.get_by_role("heading", name="The fallen")).to_be_visible()
        check_looks(red.page)
    check_w1(club.red, club.blue)
    assert figures(club.blue.sheet) == (185, 1, 9, 4)
