"""Slips of the hand and of the network, none of which may lose or invent anything."""

import pytest
from playwright.sync_api import expect

from games.demo.worked import WORKED
from tests.browser.hands import Hands, caught_up, totals, version
from tests.screens import screen


def pick_warbands(page):
    page.get_by_label("Red's roster").select_option(label="Maud Ellery: The Lantern Company")
    page.get_by_label("Blue's roster").select_option(label="Tomasz Wren: The Cinder Choir")


# Events all come at one moment, however slow the machine, and a click is described as on an iPhone.
AS_ON_AN_IPHONE = """() => {
    Object.defineProperty(Event.prototype, "timeStamp", {value: 1e9});
    addEventListener("click", (event) => event.pointerType === "touch" && Object.defineProperties(
        event, {pointerType: {value: "mouse"}, detail: {value: 1}}
    ), true);
}"""


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_rolls_for_one_unit(browser, club, laptop, touch):
    Hands(laptop).start("T1")
    Hands(laptop).up_to("T1", "stragglers.group")
    with screen(browser, club.referee, has_touch=touch) as page:
        page.goto(laptop.url)
        page.evaluate(AS_ON_AN_IPHONE)
        before, hands = version(page), Hands(page)
        hands.press(hands.fill("stragglers.roll", side="red", unit="Wizard", roll=9))
        again = hands.fill("stragglers.roll", side="red", unit="Halberdiers", roll=9)
        page.evaluate("addEventListener('submit', () => window.sent = true)")
        if touch:
            again.tap()
        else:
            again.hover()
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
        assert not page.evaluate("window.sent")
        hands.do("stragglers.roll", side="red", unit="Halberdiers", roll=4)
        assert version(page) == before + 2


def test_typed_totals_that_are_not_saved_stop_the_finish(laptop):
    hands = Hands(laptop)
    hands.start("T1", settings={"victory.chart": "typed"})
    hands.play(WORKED["T1"].taps[:-1])
    hands.do("victory.enter", red=5, blue=3)
    save, before = hands.fill("victory.enter", blue=30), version(laptop)
    laptop.get_by_role("button", name="Finish the game").click()
    expect(laptop.locator("#trouble")).to_contain_text("Save what you typed")
    assert version(laptop) == before
    hands.press(save)
    hands.do("end.finish")
    assert totals(laptop) == "10-30"


def test_notes_from_two_devices_do_not_overwrite_each_other(browser, club, laptop):
    Hands(laptop).start("T1")
    with screen(browser, club.referee) as second:
        second.goto(laptop.url)
        save = Hands(laptop).fill("desk.note", text="Mine")
        Hands(second).do("desk.note", text="Theirs")
        caught_up(laptop, second)
    assert Hands(laptop).press(save) == 422
    expect(laptop.locator(".refusal")).to_contain_text("Theirs")
    expect(laptop.locator("#f-notes textarea")).to_have_value("Mine")
    assert Hands(laptop).press(save) == 200


def test_the_private_screen_empties_with_no_network(laptop):
    hands = Hands(laptop)
    hands.start("H1")
    hands.up_to("H1", "marks.lock")
    hands.do("desk.look", side="red")
    laptop.context.set_offline(True)
    laptop.get_by_role("button", name="Hide this").click()
    assert "Commando" not in laptop.locator("#live").inner_text()


def test_a_private_screen_leaves_what_the_referee_was_typing(browser, club, laptop):
    hands = Hands(laptop)
    hands.start("H1")
    hands.up_to("H1", "turns.end")
    save = hands.fill("desk.note", text="Mine")
    adjust = hands.fill("end.adjust", side="blue", points=2, reason="Half typed")
    hands.do("desk.look", side="red")
    assert "Mine" not in laptop.locator("#live").inner_text()
    with screen(browser, club.referee) as second:
        second.goto(laptop.url)
        Hands(second).do("desk.note", text="Theirs")
    hands.do("close")
    expect(laptop.locator("#f-notes textarea")).to_have_value("Mine")
    hands.unfold(adjust)
    assert hands.press(adjust) == 200
    expect(laptop.locator("#log")).to_contain_text("Half typed")
    hands.unfold(save)
    assert hands.press(save) == 422
    expect(laptop.locator(".refusal")).to_contain_text("Theirs")


def test_a_private_screen_hides_itself_when_it_is_left(laptop):
    hands = Hands(laptop)
    hands.start("H1")
    hands.up_to("H1", "marks.lock")
    laptop.clock.install()
    hands.do("desk.look", side="red")
    for _ in range(3):
        laptop.keyboard.press("Shift")
        laptop.clock.fast_forward(30_000)
        expect(laptop.locator("#private")).to_contain_text("Priest and Commando")
    laptop.clock.fast_forward(31_000)
    expect(laptop.locator("#scoreboard")).to_be_visible()
    assert "Priest and Commando" not in laptop.content()


def test_a_held_key_is_one_tap(laptop):
    hands = Hands(laptop)
    hands.start("T1")
    hands.up_to("T1", "turns.end")
    before = version(laptop)
    laptop.get_by_role("button", name="End Maud's turn").focus()
    laptop.keyboard.down("Enter")
    laptop.get_by_role("button", name="End Tomasz's turn").focus()
    laptop.keyboard.down("Enter")
    laptop.keyboard.up("Enter")
    hands.do("casualties.record", unit="Knights", fate="out")
    assert version(laptop) == before + 2


def test_another_devices_casualty_leaves_an_open_card_alone(browser, club, laptop):
    hands = Hands(laptop)
    hands.start("T1")
    hands.up_to("T1", "turns.end")
    general = hands.fill(
        "casualties.record", unit="General", fate="out", by="Orc Boyz", treasure="Warlord"
    )
    with screen(browser, club.referee) as second:
        second.goto(laptop.url)
        Hands(second).do("casualties.record", unit="Knights", fate="out")
        caught_up(laptop, second)
    assert hands.press(general) == 200
    expect(laptop.locator("#effects")).to_contain_text("Tomasz's Warlord")
    expect(laptop.locator("#log")).to_contain_text("Orc Boyz")
    expect(laptop.locator("#unit-card")).to_be_empty()


def test_a_button_is_not_pressed_again_by_a_later_change(laptop):
    laptop.get_by_role("link", name="New game").click()
    # Safari's buttons take no focus.
    laptop.evaluate(
        "addEventListener('mousedown', e => e.target.matches('button') && e.preventDefault())"
    )
    pick_warbands(laptop)
    laptop.get_by_role("button", name="Start the game").click()
    expect(laptop.get_by_text("Choose a scenario.")).to_be_visible()
    laptop.get_by_role("radio", name="Hunt for Heroes").dispatch_event("click")
    expect(laptop.get_by_text("Settings for this game")).to_be_visible()


def test_a_shortcut_fills_its_own_fields_and_no_others(laptop):
    laptop.get_by_role("link", name="New game").click()
    laptop.get_by_role("radio", name="Hunt for Heroes").check()
    pick_warbands(laptop)
    laptop.get_by_label("Title").fill("A grudge")
    laptop.locator("#pool summary").click()
    laptop.locator("#pool").get_by_role("button", name="4").click()
    expect(laptop.get_by_role("radio", name="Relic Hunt")).to_be_checked()
    laptop.get_by_role("button", name="Start the game").click()
    expect(laptop.locator("#scoreboard")).to_contain_text("A grudge")
    expect(laptop.locator("#reminders")).to_contain_text("Reliquaries")
