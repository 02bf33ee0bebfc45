"""One intention counts once, whatever the hand or the network does."""

import re

import pytest
from playwright.sync_api import expect

from games.demo.worked import WORKED
from tests.browser.hands import PLAYER, Hands, paired, version
from tests.screens import screen

# Each click happens at `window.moment`, however slow the machine.
TIMED_CLICKS = """() => {
    window.moment = 1e9;
    Object.defineProperty(MouseEvent.prototype, "timeStamp", {get: () => window.moment});
    addEventListener("submit", () => window.sent += 1);
    window.sent = 0;
}"""
ANSWERS_WAIT = """() => {
    const [real, later] = [fetch, new Promise((wake) => (window.deliver = wake))];
    window.fetch = (...request) => real(...request).then((answer) => later.then(() => answer));
}"""


def at_the_stragglers(page):
    hands = Hands(page)
    hands.start("T1")
    hands.up_to("T1", "stragglers.group")
    return hands


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.mark.parametrize("arrived", [True, False])
def test_a_roll_whose_answer_is_lost_counts_once_and_the_banner_clears(laptop, arrived):
    hands, held = at_the_stragglers(laptop), []
    before, banner = version(laptop), laptop.locator("#trouble")

    def lose_the_first(route):
        held.append(route)
        if len(held) == 1:
            if arrived:
                route.fetch()
            route.abort()

    laptop.route(laptop.url, lose_the_first)
    hands.click(hands.fill("stragglers.roll", side="red", unit="Wizard", roll=9))
    expect(banner).to_contain_text("do not make it again")
    expect(laptop.locator("#live")).to_have_attribute("data-version", str(before + arrived))
    laptop.wait_for_timeout(1100)
    laptop.locator('button[value*="side=red"][value$="roll=9"]').first.click()
    assert held[1].request.post_data == held[0].request.post_data
    held[1].continue_()
    expect(banner).to_contain_text("Your tap is saved, once")
    expect(banner).to_be_hidden()
    assert (version(laptop), len(held)) == (before + 1, 2)
    expect(laptop.locator(".refusal")).to_have_count(0)


@pytest.mark.parametrize("touch", [False, True])
def test_a_slow_double_click_on_destroyed_captures_no_standard(browser, club, laptop, touch):
    Hands(laptop).start("T1")
    Hands(laptop).up_to("T1", "turns.end")
    with screen(browser, club.referee, has_touch=touch) as page:
        page.goto(laptop.url)
        page.evaluate(TIMED_CLICKS)
        hands, before = Hands(page), version(page)
        unit = next(values["unit"] for do, values in WORKED["T1"].taps if do == "victory.capture")
        destroyed = hands.fill("casualties.record", unit=unit, fate="out")
        destroyed.scroll_into_view_if_needed()
        spot, click = centre(destroyed), page.touchscreen.tap if touch else page.mouse.click
        click(*spot)
        expect(page.locator("#live")).to_have_attribute("data-version", str(before + 1))
        under = page.evaluate("([x, y]) => document.elementFromPoint(x, y).value", list(spot))
        assert under.startswith("victory.capture")
        page.evaluate("moment += 380")
        click(*spot)
        assert page.evaluate("sent") == 1
        page.evaluate("moment += 380")
        click(*spot)
        expect(page.locator("#live")).to_have_attribute("data-version", str(before + 2))


def test_dice_entered_quickly_all_count(laptop):
    at_the_stragglers(laptop)
    laptop.evaluate(TIMED_CLICKS)
    before = version(laptop)
    for count, roll in enumerate((9, 10, 10), 1):
        laptop.locator(f'button[value*="side=red"][value$="roll={roll}"]').first.click()
        expect(laptop.locator("#live")).to_have_attribute("data-version", str(before + count))
        laptop.evaluate("moment += 200")


def test_a_double_tap_on_a_slow_link_pairs_the_phone(browser, club, laptop):
    laptop.get_by_role("link", name="Phones").click()
    laptop.get_by_role("button", name=PLAYER["red"]).click()
    with screen(browser, laptop.locator(".address").inner_text(), phone=True) as phone:
        link = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
        network = phone.context.new_cdp_session(phone)
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", link)
        phone.get_by_role("button", name="Yes, pair this phone").evaluate(
            "button => { setTimeout(() => button.click(), 200); button.click(); }"
        )
        expect(phone).not_to_have_url(re.compile("/pair/"))
        expect(phone.get_by_role("link", name="Rosters")).to_be_visible()
    expect(laptop.get_by_text("A phone is paired.")).to_be_visible()
    expect(laptop.get_by_role("button", name="Cancel the code")).to_have_count(0)


def test_the_secret_deeds_shut_after_a_claim_whose_update_comes_first(browser, laptop):
    Hands(laptop).start("H1")
    Hands(laptop).up_to("H1", "turns.end")
    Hands(laptop).do("casualties.record", unit="Commando", fate="out")
    with paired(browser, laptop, "red") as red:
        red.evaluate(ANSWERS_WAIT)
        Hands(red).fill("secret_deeds.risk", side="red", unit="Commando").tap()
        expect(red.locator("#f-risk-red")).to_have_count(0)
        red.evaluate("deliver()")
        expect(red.locator(".own:not([open])")).to_be_visible()
