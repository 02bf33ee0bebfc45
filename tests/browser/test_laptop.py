"""Whole games on the referee's laptop, with no phones."""

import pytest
from playwright.sync_api import expect

from games.demo.worked import WORKED
from tests.browser.hands import Hands, totals, version
from tests.screens import check_looks, screen


@pytest.mark.parametrize(
    ("title", "score", "verdict", "most_taps"),
    [
        ("T3", "7-12", "Tomasz beats Maud 12–7", 47),
        ("H1", "24-24", "draw", 61),
        ("C1", "24-48", "Tomasz beats Maud 48–24", 86),
    ],
)
def test_a_worked_game(laptop, title, score, verdict, most_taps, record_property):
    hands = Hands(laptop)
    hands.start(title)
    hands.play(WORKED[title].taps)
    assert totals(laptop) == score
    expect(laptop.locator("#result")).to_contain_text(verdict)
    record_property("taps", hands.taps)
    assert hands.taps <= most_taps
    assert not hands.scrolling
    assert laptop.evaluate("window.neverReloaded")


def test_every_step_looks_right(laptop):
    hands, seen = Hands(laptop), set()
    for title in ("T3", "H1"):
        laptop.get_by_role("link", name="Tables").click()
        hands.start(title)
        for do, values in WORKED[title].taps:
            if do not in seen:
                seen.add(do)
                check_looks(laptop)
            hands.do(do, **values)
    check_looks(laptop)


def test_a_bad_roll_is_refused_beside_its_field_and_kept(laptop):
    hands = Hands(laptop)
    hands.start("T1")
    hands.up_to("T1", "stragglers.group")
    before, field = version(laptop), laptop.locator("#f-typed-red").get_by_label("2D6")
    field.fill("13")
    field.press("Enter")
    expect(laptop.locator("#f-typed-red .refusal")).to_contain_text("from 2 to 12")
    expect(field).to_have_value("13")
    assert version(laptop) == before

    field.fill("9")
    field.press("Enter")
    expect(laptop.locator("#log")).to_contain_text("Wizard arrived")
    expect(field).to_have_value("")
    expect(field).to_be_focused()
    expect(laptop.locator(".refusal")).to_have_count(0)


def test_the_private_screen_leaves_no_trace(laptop):
    hands = Hands(laptop)
    hands.start("H1")
    hands.up_to("H1", "marks.lock")
    hands.do("desk.look", side="red")
    expect(laptop.locator("#private")).to_contain_text("Priest and Commando")
    hands.do("close")
    assert "Priest and Commando" not in laptop.content()
    assert laptop.evaluate("localStorage.length") == 0
    assert "Priest" not in laptop.evaluate("JSON.stringify(sessionStorage)")
    expect(laptop.locator("#log")).to_contain_text("Maud's private screen")


def test_undo_correct_and_reopen(laptop):
    hands = Hands(laptop)
    hands.start("H2")
    hands.play(WORKED["H2"].taps)
    assert totals(laptop) == "13-15"
    hands.do("end.reopen", reason="Turn 1 was miscounted")
    hands.do("objectives.recount", turn=1, hold1="red", reason="A model was behind the wall")
    hands.do("end.adjust", side="blue", points=5, reason="A slip")
    hands.do("undo")
    hands.do("end.finish")
    assert totals(laptop) == "15-15"
    expect(laptop.locator("#result")).to_contain_text("Maud beats Tomasz")


def test_the_new_game_page_previews_warnings_and_keeps_what_was_typed(laptop):
    laptop.get_by_role("link", name="New game").click()
    laptop.get_by_label("Title").fill("A grudge")
    laptop.get_by_role("button", name="Start the game").click()
    expect(laptop.get_by_text("Choose a scenario.")).to_be_visible()
    laptop.get_by_role("radio", name="Hunt for Heroes").check()
    laptop.get_by_label("Red's roster").select_option(label="Maud Ellery: The Lantern Company")
    laptop.get_by_label("Blue's roster").select_option(label="Tomasz Wren: The Cinder Choir")
    laptop.locator("#side-red summary").click()
    laptop.locator("#side-red").get_by_label("Sniper").uncheck()
    expect(laptop.locator("#start")).to_contain_text("Sniper")
    laptop.get_by_text("Settings for this game").click()
    check_looks(laptop)
    laptop.get_by_role("button", name="Allow it, and start").click()
    expect(laptop.locator("#scoreboard")).to_contain_text("A grudge")
    expect(laptop.locator("#force-red li")).to_have_count(7)


def test_a_game_can_be_played_without_scripts(browser, club):
    with screen(browser, club.referee, java_script_enabled=False) as page:
        page.get_by_role("link", name="New game").click()
        page.get_by_role("radio", name="Treasure Hunt").check()
        page.get_by_label("Red's roster").select_option(label="Maud Ellery: The Count's Column")
        page.get_by_label("Blue's roster").select_option(label="Tomasz Wren: The Split Fang")
        page.get_by_role("button", name="Start the game").click()
        for side, speed in (("Maud", "8"), ("Tomasz", "5")):
            page.get_by_role("button", name=f"Pass the laptop to {side}").click()
            page.locator(f'button[value$="speed={speed}"]').click()
        page.get_by_role("button", name="Reveal both speeds").click()
        expect(page.locator("#effects")).to_contain_text("Maud's General")
        for side in ("red", "blue"):
            page.locator(f"#f-typed-{side}").get_by_role("button", name="Roll all").click()
        for do in ("battle.choose", "length.roll", "deployment."):
            while (step := page.locator(f"button[value^='{do}']:visible")).count():
                step.first.click()
        page.locator("#force-red").get_by_role("link", name="General").click()
        page.get_by_role("radio", name="Warlord", exact=True).check()
        page.get_by_role("radio", name="Drops on the ground").check()
        page.locator("#unit-card").get_by_role("button", name="Destroyed").click()
        expect(page.locator("#effects")).to_contain_text("on the ground")
        page.locator("#next").click()
        page.locator("#log summary").click()
        expect(page.locator("#log")).to_contain_text("ended turn 1")
