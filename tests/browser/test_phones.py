"""A referee, two phones and a watcher. The phones are 360 px wide, and not on localhost."""

import signal
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from games.demo.worked import WORKED
from tests.browser.hands import Hands, caught_up, paired, totals
from tests.screens import check_looks, screen
from tests.servers import on_lan

OWN = ("march.", "stragglers.", "marks.seal", "secret_deeds.")


@pytest.fixture
def table(browser, club, laptop):
    """Start a worked game, and give Red's and Blue's phones and a watcher's, all on its page."""
    with ExitStack() as stack:

        def start(title, **options):
            Hands(laptop).start(title, **options)
            phones = [stack.enter_context(paired(browser, laptop, s)) for s in ("red", "blue")]
            phones.append(stack.enter_context(screen(browser, club.watch, phone=True)))
            phones[-1].goto(on_lan(laptop.url))
            return phones

        yield start


def test_a_whole_game_of_heroes_and_treasure(laptop, table):
    red, blue, watcher = table("C1")
    assert not red.evaluate("isSecureContext")
    pages, last, looked = {"red": red, "blue": blue}, laptop, set()
    for do, values in WORKED["C1"].taps:
        if do == "desk.look":
            continue
        page = pages[values["side"]] if do.startswith(OWN) and "side" in values else laptop
        caught_up(page, last)
        if do == "secret_deeds.risk":
            notice = red.locator(".own").get_by_text("may be able to claim")
            expect(notice).to_be_hidden()
            red.get_by_text("An enemy Elite fell").click()
            expect(notice).to_be_visible()
            caught_up(blue, last)
            expect(blue.get_by_text("may be able to claim")).to_have_count(0)
        if do not in looked and (page is not laptop or do == "objectives.score"):
            looked.add(do)
            check_looks(watcher if page is laptop else page)
        Hands(page).do(do, **values)
        last = page
    for page in (red, blue, watcher):
        caught_up(page, laptop)
        assert totals(page) == "24-48"
    check_looks(red)
    Hands(red).do("desk.confirm", side="red")
    expect(laptop.locator("#result")).to_contain_text("Confirmed by Maud")
    expect(watcher.locator("#live button[name=tap]")).to_have_count(0)


def test_a_secret_shows_only_while_held_and_moves_to_a_new_phone(browser, laptop, table):
    red, _, _ = table("T1")
    Hands(red).do("march.seal", side="red", speed=7)
    Hands(red).do("march.seal", side="red", speed=9)
    expect(red.locator("#peeked")).to_be_hidden()
    with paired(browser, laptop, "red") as new:
        expect(red.get_by_role("heading", name="Scan the code")).to_be_visible()
        new.locator("#secrets summary").click()
        new.get_by_role("button", name="Hold to peek").hover()
        new.mouse.down()
        expect(new.locator("#peeked")).to_be_visible()
        expect(new.locator("#peeked")).to_contain_text("9")
        Hands(laptop).do("desk.note", text="An update, in the middle of the peek")
        caught_up(new, laptop)
        expect(new.locator("#peeked")).to_be_visible()
        new.mouse.up()
        expect(new.locator("#peeked")).to_be_hidden()


def test_an_update_never_wipes_a_half_filled_form(laptop, table):
    red, blue, _ = table("H1", players_score=True)
    Hands(laptop).up_to("H1", "desk.look")
    caught_up(red, laptop)
    seal = Hands(red).fill("marks.seal", side="red", marks=["Priest"], asset="Cleric")
    caught_up(blue, laptop)
    Hands(blue).do("marks.seal", side="blue", marks=["Sniper"], asset="Priest")
    caught_up(red, blue)
    expect(red.get_by_role("checkbox", name="Priest")).to_be_checked()
    assert Hands(red).press(seal) == 200

    caught_up(laptop, red)
    Hands(laptop).do("marks.lock")
    Hands(laptop).unfold(laptop.locator("#f-deed"))
    laptop.locator("#f-deed select").select_option(label="Heretic 2")
    adjust = Hands(laptop).fill("end.adjust", side="red", points=2, reason="Half typed")
    caught_up(red, laptop)
    Hands(red).do("casualties.record", unit="Commando", fate="out")
    Hands(red).do("turns.end")
    Hands(red).do("objectives.score")
    caught_up(laptop, red)
    expect(laptop.locator("#f-adjust").get_by_label("Reason")).to_be_focused()
    expect(laptop.locator("#f-deed option:checked")).to_have_text("Heretic 2")
    assert Hands(laptop).press(adjust) == 200
    expect(red.locator("#log")).to_contain_text("Half typed")


def test_a_call_reaches_the_board(laptop, table):
    red, _, _ = table("T1")
    game = laptop.url
    laptop.get_by_role("link", name="Tables").click()
    Hands(red).do("desk.summon", side="red")
    expect(red.locator("#called")).to_be_in_viewport()
    expect(laptop.locator(".calling")).to_contain_text("Maud Ellery called the referee")
    laptop.goto(game)
    Hands(laptop).do("desk.answer")
    expect(red.get_by_role("button", name="Call the referee")).to_be_visible()


def test_a_call_reaches_another_tables_page(laptop, table):
    red, _, _ = table("T1")
    calling = laptop.url
    laptop.get_by_role("link", name="Tables").click()
    Hands(laptop).start("H1")
    Hands(laptop).fill("desk.note", text="Half typed")
    Hands(red).do("desk.summon", side="red")
    call = laptop.get_by_role("link", name="Call from table")
    expect(call).to_be_in_viewport()
    expect(laptop.locator("#f-notes textarea")).to_have_value("Half typed")
    check_looks(laptop)
    second = laptop.context.new_page()
    second.goto(laptop.url)
    second.get_by_role("link", name="Call from table").click()
    expect(second).to_have_url(calling)
    Hands(second).do("desk.answer")
    expect(call).to_have_count(0)


def test_an_open_fold_shuts_before_it_shows_a_new_claim_and_when_it_is_left(laptop, table):
    red, _, _ = table("H1")
    Hands(laptop).up_to("H1", "turns.end")
    red.get_by_text("Your secret Deeds").click()
    expect(red.locator(".own[open]")).to_contain_text("nothing to claim")
    Hands(laptop).do("casualties.record", unit="Commando", fate="out")
    expect(red.locator(".own:not([open])")).to_contain_text("may be able to claim")
    red.clock.install()
    red.get_by_text("Your secret Deeds").click()
    expect(red.locator(".own[open]")).to_be_visible()
    red.clock.fast_forward(61_000)
    expect(red.locator(".own[open]")).to_have_count(0)


def test_a_phone_says_when_it_loses_the_laptop_and_catches_up(club, laptop, table):
    red, _, watcher = table("T1")
    club.process.send_signal(signal.SIGSTOP)
    try:
        expect(watcher.locator("#lost")).to_be_visible()
    finally:
        club.process.send_signal(signal.SIGCONT)
    expect(watcher.locator("#lost")).to_be_hidden()

    club.stop()
    expect(red.locator("#lost")).to_be_visible()
    red.locator('button[value$="speed=8"]').click()
    expect(red.locator("#trouble")).to_contain_text("keeps sending your tap")
    expect(red.locator("#prompt")).to_contain_text("Maud is choosing")
    club.start()
    expect(red.locator("#lost")).to_be_hidden()
    expect(watcher.locator("#prompt")).to_contain_text("Maud has sealed")
    expect(red.locator("#trouble")).to_be_hidden()


def test_a_hidden_page_has_no_stream_and_is_current_when_shown(laptop, table):
    _, _, watcher = table("H1")
    hide = """hidden => {
        Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    watcher.evaluate(hide, True)
    Hands(laptop).up_to("H1", "desk.look")
    expect(watcher.locator("#live")).to_have_attribute("data-version", "1")
    watcher.evaluate(hide, False)
    caught_up(watcher, laptop)
