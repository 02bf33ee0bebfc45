"""A whole event, on a laptop, two phones and a projector."""

import re
from contextlib import ExitStack

from playwright.sync_api import expect

from games.access import passes
from games.access.visitors import Role
from games.log import writing
from tests.cast import visitor
from tests.rounds.events import Event
from tests.screens import check_looks, screen
from tests.tables import worked

expect.set_options(timeout=20_000)


def press(page, label):
    page.get_by_role("button", name=label).or_(page.get_by_role("link", name=label)).first.click()


def paired_phone(stack, browser, server, player):
    link = server.url + passes.pairing_path(player.pk)
    phone = stack.enter_context(screen(browser, link, phone=True))
    press(phone, "Yes, pair this phone")
    phone.wait_for_load_state()
    return phone


def loser(table):
    """Whoever is later in the alphabet."""
    return max(("red", "blue"), key=table.player)


def concede(table):
    writing.tap(table.game.pk, "referee", "end.concede", {"side": [loser(table)]})
    writing.tap(table.game.pk, "referee", "end.finish", {})


def type_result(laptop, table):
    card = laptop.locator(f"#pair-{table.pairing.pk}")
    for side in ("red", "blue"):
        card.get_by_label(f"{table.player(side)}'s victory").fill(
            "3" if side == loser(table) else "8"
        )
    card.get_by_role("button", name="Save result").click()
    expect(card).to_contain_text("8–3")


def test_seven_players_play_three_rounds_to_one_winner(browser, server):
    event = Event(visitor(Role.REFEREE), 7, "warband")
    with ExitStack() as stack:
        laptop = stack.enter_context(screen(browser, server.referee))
        wall = stack.enter_context(screen(browser, server.watch))
        press(wall, "Projector")
        phones = {n: paired_phone(stack, browser, server, event.players[n]) for n in ("Ada", "Bob")}
        # This phone's own clock is a day out.
        phones["Ada"].add_init_script("{ const now = Date.now; Date.now = () => now() + 864e5; }")
        phones["Ada"].reload()

        laptop.goto(f"{server.url}/campaigns/{event.campaign.pk}/")
        press(laptop, "Pair round 1")
        laptop.get_by_label("Minutes on the clock").fill("90")
        laptop.get_by_text("Fix a pair").click()
        for row, pair in enumerate((("Ada", "Gus"), ("Bob", "Fay"))):
            for field, name in zip(("one", "other"), pair, strict=True):
                laptop.select_option(f"[name={field}-{row}]", label=name)
        check_looks(laptop)
        press(laptop, "Draft the pairs")
        laptop.locator("li", has_text="Bob").get_by_label("On paper", exact=True).check()
        check_looks(laptop)
        press(laptop, "Start every table")

        expect(wall.locator("h1")).to_have_text("Round 1: who plays where")
        expect(wall.locator(".banner")).to_contain_text("has the bye")
        expect(phones["Bob"].locator(".due")).to_contain_text(re.compile(r"Table \d, against Fay"))
        expect(phones["Ada"].locator(".due .clock")).to_have_text(re.compile(r"^(90:00|8\d:\d\d)$"))
        for page in (laptop, wall, phones["Ada"]):
            check_looks(page)
        press(phones["Ada"], "Open the game")
        expect(phones["Ada"].locator("#aside .clock")).to_have_text(re.compile(r"^8\d:\d\d$"))

        ends = event.round.ends
        server.kill()
        expect(wall.locator("#lost")).to_be_visible()
        server.start()
        expect(wall.locator("#lost")).to_be_hidden()
        assert event.round.ends == ends
        laptop.get_by_label("A line for the board").fill("Lunch is at one")
        press(laptop, "Announce")
        for page in (wall, *phones.values()):
            expect(page.get_by_text("Lunch is at one").locator("visible=true")).to_have_count(1)
        phones["Ada"].get_by_label("Dismiss").click()
        expect(phones["Ada"].get_by_text("Lunch is at one")).to_be_hidden()

        laptop.goto(server.url)
        for number in (1, 2, 3):
            for table in event.sheet.tables:
                type_result(laptop, table) if table.on_paper else concede(table)
            expect(wall.locator("h1")).to_have_text(f"Standings after round {number}")
            if number < 3:
                for tap in (f"Pair round {number + 1}", "Draft the pairs", "Start every table"):
                    press(laptop, tap)
                expect(wall.locator("h1")).to_contain_text(f"Round {number + 1}")
            if number == 1:
                phones["Ada"].locator("#notices").get_by_role("link", name="against").click()
                expect(phones["Ada"].locator("#notices a")).to_have_count(0)
            laptop.goto(server.url)

        expect(wall.locator(".ranks .first")).to_have_text(re.compile(r"^\s*1Ada\s*3–0–09$"))
        check_looks(wall)
        standings = event.ledger.standings
        assert sorted(standing.byes for standing in standings) == [0, 0, 0, 0, 1, 1, 1]
        assert all(len(games) == 1 for s in standings for games in s.against.values())


def test_a_call_shows_on_any_page_of_the_referees(browser, server):
    event = Event(visitor(Role.REFEREE), 2)
    (table,) = event.start().tables
    with screen(browser, server.referee) as laptop:
        press(laptop, "Rosters")
        writing.tap(table.game.pk, "red", "desk.summon", {"side": ["red"]})
        press(laptop, "Call from table 1")
        expect(laptop).to_have_url(f"{server.url}/games/{table.game.pk}/")


def test_the_reveal_plays_on_the_projector(browser, server):
    game = worked("C1", until="end.finish")
    with screen(browser, server.watch, reduced_motion="no-preference") as wall:
        press(wall, "Projector")
        press(wall, "C1")
        expect(wall.locator(".map")).to_be_visible()
        check_looks(wall)
        writing.tap(game.pk, "referee", "end.finish", {})
        expect(wall.locator("#revealing li.turned").first).to_be_visible()
        press(wall, "Skip")
        expect(wall.locator(".stage")).to_have_text("Otto beats Maud 48–24")
