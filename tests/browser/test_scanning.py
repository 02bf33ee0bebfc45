"""Each QR code is decoded from a screenshot, and a phone opens what it says."""

import pytest
from playwright.sync_api import expect

from tests.browser.camera import scan
from tests.browser.hands import PLAYER
from tests.screens import screen


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_rooms_code_lets_a_phone_watch(browser, club, laptop, scheme):
    laptop.emulate_media(color_scheme=scheme)
    laptop.get_by_role("link", name="Show the room's code").click()
    (link,) = scan(laptop)
    assert link == laptop.locator(".address").inner_text()
    with screen(browser, link, phone=True) as phone:
        expect(phone.get_by_role("heading", name="Tables")).to_be_visible()
        expect(phone.get_by_role("link", name="New game")).to_have_count(0)


def test_both_printed_cards_hold_the_rooms_code(club, laptop):
    laptop.goto(f"{club.url}/phones/")
    link = laptop.locator(".address").inner_text()
    laptop.get_by_role("link", name="Print table cards").click()
    laptop.emulate_media(media="print")
    laptop.set_viewport_size({"width": 794, "height": 1123})  # A4
    assert scan(laptop) == [link, link]


def test_a_players_code_pairs_a_phone_and_then_leaves_the_screen(browser, club, laptop):
    laptop.goto(f"{club.url}/phones/")
    laptop.get_by_role("button", name=PLAYER["blue"]).click()
    expect(laptop.get_by_text("It works once.")).to_be_visible()
    (link,) = scan(laptop)
    with screen(browser, link, phone=True) as phone:
        expect(phone.get_by_role("heading", name=f"Are you {PLAYER['blue']}?")).to_be_visible()
        phone.get_by_role("button", name="Yes, pair this phone").click()
        expect(laptop.get_by_text("A phone is paired.")).to_be_visible()
    assert scan(laptop) == []


def test_the_referees_code_shows_on_request_and_makes_a_second_referee(browser, club, laptop):
    laptop.goto(f"{club.url}/phones/referee/")
    assert scan(laptop) == []
    laptop.get_by_role("button", name="Show the code").click()
    expect(laptop.get_by_role("link", name="Hide it")).to_be_visible()
    (link,) = scan(laptop)
    with screen(browser, link, phone=True) as phone:
        expect(phone.get_by_role("link", name="New game")).to_be_visible()
