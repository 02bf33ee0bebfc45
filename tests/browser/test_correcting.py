"""Correcting a slip in a browser, on the game's page and from the log's own line."""

from playwright.sync_api import expect

from tests.browser.hands import Hands, version
from tests.screens import check_looks, screen
from tests.servers import on_lan


def test_a_correction_lists_what_it_strikes_with_scripts_and_without(browser, club, laptop):
    hands = Hands(laptop)
    hands.start("H1")
    hands.up_to("H1", "turns.end")
    for unit in ("Priest", "Commando"):
        hands.do("casualties.record", unit=unit, fate="down")
    slip = version(laptop) - 1
    hands.do("turns.end")
    hands.do("objectives.score")
    hands.do("unforeseen.roll", roll=1)
    for unit in ("Priest", "Commando"):
        hands.do("casualties.record", unit=unit, fate="standing")

    correct = hands.fill("casualties.correct", unit="Commando", fate="out", turn=1, reason="Dead")
    assert hands.press(correct) == 422
    preview = laptop.locator(".preview")
    expect(preview).to_contain_text("No longer possible")

    with screen(browser, club.referee, java_script_enabled=False, phone=True) as plain:
        plain.goto(on_lan(laptop.url))
        plain.locator("#log summary").click()
        plain.get_by_role("link", name=f"Correct entry {slip}").click()
        plain.get_by_label("Reason").fill("Wrong row")
        plain.get_by_role("button", name="It never happened").click()
        plain.get_by_role("button", name="Save the correction").click()
        expect(plain.locator("#log .struck")).to_have_count(2)

    # The other device's correction arrives, and the preview stays.
    expect(laptop.locator("#log .struck")).to_have_count(2)
    check_looks(laptop)
    assert hands.press(preview.get_by_role("button", name="Save the correction")) == 200
    expect(preview).to_have_count(0)
    expect(laptop.locator("#log")).to_contain_text(f"Struck by entry {version(laptop)}")
