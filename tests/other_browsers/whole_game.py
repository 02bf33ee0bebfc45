"""Heroes and Treasure in Firefox and in WebKit, on the laptop and on a player's phone.

The ordinary run leaves this file out, so name it:

    python3 scripts/test.py -s tests/other_browsers/whole_game.py -k firefox
"""

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from games.demo.worked import WORKED
from tests.browser.hands import IDS, LISTS, PLAYER
from tests.other_browsers.hands import Hands
from tests.other_browsers.windows import LAPTOP, PHONE, firefox, webkit
from tests.servers import Server, wait_for

OWN = ("march.seal", "stragglers.roll", "marks.seal", "secret_deeds.")


def start(laptop):
    laptop.click(laptop.named("a", "New game"))
    laptop.click(laptop.named("label", "Heroes and Treasure"))
    for side, player in PLAYER.items():
        label = laptop.named("label", f"{side.title()}'s roster")
        roster = Select(laptop.find(f"#{label.get_attribute('for')}"))
        roster.select_by_visible_text(f"{player}: {LISTS[f'{side} warband'][0]}")
        laptop.find(f"[id^=units-{side}]")
    laptop.click(laptop.named("button", "Start the game"))
    laptop.find("#scoreboard")


def pair(laptop, phone, player):
    laptop.click(laptop.named("a", "Phones"))
    laptop.click(laptop.named("button", player))
    phone.driver.get(laptop.find("#pairing .address").text)
    phone.click(phone.named("button", "Yes, pair this phone"))
    laptop.named("p", "A phone is paired.")
    laptop.click(laptop.named("a", "Back to their game"))


def go_back_after_saving_a_list(laptop, server):
    """The preview answered a POST, and a browser may refuse to show such a page again."""
    laptop.driver.get(f"{server.url}/rosters/import/")
    laptop.find("textarea").send_keys("Captain (General) - 100", Keys.ENTER, "10 Archers - 80")
    laptop.click(laptop.named("button", "Read the list"))
    laptop.find("[name=new_player]").send_keys("Returner")
    laptop.click(laptop.named("button", "Save roster"))
    wait_for(lambda: "/import/" not in laptop.driver.current_url, "the saved roster")
    laptop.driver.back()
    wait_for(lambda: "/import/" in laptop.driver.current_url, "the page before")
    # Firefox gives the box to paste into, and WebKit the preview. Neither saves a second time.
    buttons = {"Read the list", "Save roster"}
    wait_for(lambda: buttons & set(laptop.text("button")), "the form again")
    saved = "SELECT count(*) FROM rosters_roster JOIN rosters_player p ON p.id = player_id"
    assert server.sql(f"{saved} WHERE p.name = 'Returner'") == [(1,)]


@pytest.fixture(params=[firefox, webkit])
def table(request):
    """A sample club, the referee's window and a phone's."""
    window = request.param
    with Server(demo=True) as server, window(LAPTOP) as wide, window(PHONE) as narrow:
        print(wide.capabilities["browserName"], wide.capabilities["browserVersion"])
        wide.get(server.referee)
        yield server, Hands(wide), Hands(narrow)


def test_a_whole_game(table, tmp_path):
    server, laptop, phone = table
    print(f"Screenshots are in {tmp_path}")

    def look(step):
        for name, hands in (("laptop", laptop), ("phone", phone)):
            hands.driver.save_screenshot(tmp_path / f"{step}-{name}.png")
            assert hands.run("return document.documentElement.scrollWidth <= innerWidth"), step

    start(laptop)
    laptop.driver.back()
    laptop.named("button", "Start the game")
    laptop.driver.forward()
    pair(laptop, phone, PLAYER["red"])
    for hands in (laptop, phone):
        hands.watch_for_faults()
        print("Window:", hands.run("return [innerWidth, innerHeight]"))

    last, seen = laptop, set()
    for number, (do, values) in enumerate(WORKED["C1"].taps):
        if (do, values) == ("desk.look", {"side": "red"}):
            continue
        hands = phone if do.startswith(OWN) and values["side"] == "red" else laptop
        if hands is phone or not laptop.has("#private"):
            hands.catch_up(last)
        if do not in seen:
            seen.add(do)
            if do == "deeds.claim":
                hands.open_card(IDS[values["unit"]])
            look(f"{number:02}-{do}")
        hands.do(do, **values)
        last = hands

    for hands in (laptop, phone):
        wait_for(lambda hands=hands: hands.has("#revealing .turned"), "the reveal")
    look("reveal")
    for hands in (laptop, phone):
        wait_for(lambda hands=hands: not hands.has("#revealing"), "the end of the reveal")
        assert hands.text("#scoreboard .total") == ["24", "48"]
        assert "Tomasz beats Maud 48–24" in hands.text("#result")[0]
        assert hands.run("return window.faults") == []
    look("result")

    # A page that Back brings out of the browser's memory catches up, and is live again.
    laptop.click(laptop.named("a", "Tables"))
    laptop.named("h1", "Tables")
    phone.do("desk.confirm", side="red")
    laptop.driver.back()
    laptop.named("*[@id='result']", "Confirmed by Maud")

    # Opening one drawer shuts the other.
    for number, summary in enumerate(laptop.all(".drawer > summary")):
        laptop.tap(summary)
        assert len(laptop.all(".drawer[open]")) == 1
        look(f"drawer-{number}")
    go_back_after_saving_a_list(laptop, server)
    assert not laptop.scrolling
