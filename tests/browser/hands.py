"""Working a game's page as a person does, and counting the taps."""

import re
from contextlib import contextmanager

from playwright.sync_api import expect

from games.demo.lists import PLAYERS, worked_lists
from games.demo.worked import WORKED
from scoring.engine.prompts import read_tap
from scoring.scenarios import built_in
from tests.screens import screen

expect.set_options(timeout=20_000)
PLAYER = dict(zip(("red", "blue"), PLAYERS, strict=False))
LISTS = worked_lists()
IDS = {
    unit.name: f"{key[0]}{number}"
    for key, (_, _, units) in LISTS.items()
    for number, unit in enumerate(units, 1)
}
PAUSE = """control => {
    const {x, y, width, height} = control.getBoundingClientRect();
    const near = pressed && Math.hypot(x + width / 2 - pressed.x, y + height / 2 - pressed.y) < 30;
    const again = near && !touched && control.textContent === pressed.label;
    return near && !again ? Math.min(620, Math.max(0, pressed.at + 620 - performance.now())) : 0;
}"""
# What has scrolled, or would have to for all of it to be seen.
SCROLLING = """() => [document.documentElement, ...document.querySelectorAll(
    "#now, #field, #field > .panel, .ranks ul, .drawer[open] .popup, #unit-card .popup"
)].filter(e => e.scrollHeight > e.clientHeight + 1).map(e => e.innerText.slice(0, 300))"""

FORM_ID = "button => button.form.getAttribute('id')"


def version(page):
    return int(page.locator("#live").get_attribute("data-version"))


def caught_up(page, other):
    expect(page.locator("#live")).to_have_attribute("data-version", str(version(other)))


def totals(page):
    return "-".join(page.locator(".total").all_inner_texts())


@contextmanager
def paired(browser, laptop, side):
    """A phone that has scanned the code which the referee shows for that side's player."""
    tab = laptop.context.new_page()
    tab.goto(re.sub(r"(?<=\d)/.*", "/phones/", laptop.url))
    tab.get_by_role("button", name=PLAYER[side]).click()
    with screen(browser, tab.locator(".address").inner_text(), phone=True) as phone:
        phone.get_by_role("button", name="Yes, pair this phone").click()
        expect(tab.get_by_text("A phone is paired.")).to_be_visible()
        tab.close()
        yield phone


class Hands:
    def __init__(self, page):
        self.page, self.taps = page, 0
        self.scrolling = set()  # The parts that did not fit, at any tap of the battle.

    def click(self, locator):
        """Open any fold that hides it, and click it."""
        self.unfold(locator)
        self.taps += 1
        self.pause_before(locator)
        locator.click()

    def pause_before(self, locator):
        """Any sooner after the last tap, on the same spot, would be half of a double tap."""
        if self.page.locator(
            "#live[data-step]:not([data-step^='0'], [data-step*=end]) #bar"
        ).count():
            self.scrolling.update(self.page.evaluate(SCROLLING))
        locator.scroll_into_view_if_needed()
        self.page.wait_for_timeout(locator.evaluate(PAUSE))

    def unfold(self, locator):
        """Shut any pop-up that is in its way, and open the folds that it is in."""
        covered = "e => { const open = document.querySelector('.drawer[open], #unit-card > *');"
        if locator.evaluate(f"{covered} return open && !open.contains(e) }}"):
            self.taps += 1
            self.page.keyboard.press("Escape")
        while (folds := locator.locator("xpath=ancestor::details[not(@open)]/summary")).count():
            self.taps += 1
            self.pause_before(folds.first)
            folds.first.click()

    def start(self, title, *, players_score=False, settings=()):
        """From the home page to the first step of a worked game."""
        page, worked = self.page, WORKED[title]
        self.click(page.get_by_role("link", name="New game"))
        self.click(page.get_by_role("radio", name=built_in(worked.scenario, worked.system).title))
        for side, player in PLAYER.items():
            self.taps += 1
            roster = f"{player}: {LISTS[f'{side} {worked.system}'][0]}"
            page.get_by_label(f"{side.title()}'s roster").select_option(label=roster)
        if players_score:
            self.click(page.get_by_label("Players keep the score"))
        for name, value in dict(settings).items():
            page.wait_for_selector("[id^=units-blue]")
            self.unfold(field := page.locator(f'[name="{name}"]'))
            field.select_option(value)
        self.click(page.get_by_role("button", name="Start the game"))
        expect(page.locator("#scoreboard")).to_be_visible()
        page.wait_for_load_state()
        page.evaluate("window.neverReloaded = true")

    def open_card(self, unit_id):
        self.click(self.page.locator(f'.ranks [data-key="{unit_id}"] a.unit'))
        card = self.page.locator(f'#unit-card [data-unit="{unit_id}"]')
        expect(card).to_be_visible()
        return card

    def button(self, do, values, within=None):
        """The button for a command, and the values that it leaves to the form's fields."""
        within = within or self.page
        for tap in within.locator("button[name=tap]").evaluate_all("b => b.map(b => b.value)"):
            name, arguments = read_tap(tap)
            if name == do and all(values.get(k, v) == v for k, v in arguments.items()):
                rest = {key: value for key, value in values.items() if key not in arguments}
                if "roll" not in rest:
                    # A marker's buttons are on the map or in a list, by the screen's width.
                    twins = within.locator(f'button[value="{tap}"]')
                    shown = twins.locator("visible=true")
                    return (shown if shown.count() else twins).first, rest
        return None, {}

    def fill(self, do, **named):
        values = {
            key: [IDS.get(one, str(one)) for one in (value if isinstance(value, list) else [value])]
            for key, value in named.items()
        }
        button, rest = self.button(do, values)
        if not button and self.page.locator("#private").count():
            self.do("close")
            button, rest = self.button(do, values)
        if do == "casualties.record" and button and list(rest) == ["treasure"]:
            # The row's button asks where the treasure goes, and each answer is a button.
            assert self.press(button) == 422
            button, rest = self.button(do, values, self.page.locator("#unit-card"))
        elif do == "casualties.record" and (rest or not button):
            button, rest = self.button(do, values, self.open_card(values["unit"][0]))
        elif do == "deeds.claim":
            card = self.open_card(values["unit"][0])
            return card.get_by_role("button", name=named["deed"])
        assert button, f"no button for {do} {named}"
        self.unfold(button)
        form = self.page.locator(f"[id='{button.evaluate(FORM_ID)}']")
        for key, chosen in rest.items():
            control = form.locator(f'[name="{key}"]')
            for value in chosen:
                self.taps += 1
                if form.locator(f'select[name="{key}"]').count():
                    control.select_option(value)
                elif control.first.get_attribute("type"):
                    box = form.locator(f'[name="{key}"][value="{value}"]')
                    self.pause_before(box)
                    box.check()
                else:
                    control.fill(value)
        return button

    def press(self, button):
        self.taps += 1
        with self.page.expect_response(lambda r: r.request.method == "POST") as answer:
            self.pause_before(button)
            if self.page.evaluate("navigator.maxTouchPoints"):
                button.tap()
            else:
                button.click()
        expect(self.page.locator("[aria-busy], .htmx-request")).to_have_count(0)
        return answer.value.status

    def do(self, do, **named):
        status = self.press(self.fill(do, **named))
        assert status == 200, self.page.locator(".refusal, #trouble").all_inner_texts()

    def play(self, taps):
        for do, values in taps:
            self.do(do, **values)

    def up_to(self, title, do, nth=0):
        """Play a worked game until just before a command."""
        taps = WORKED[title].taps
        self.play(taps[: [n for n, tap in enumerate(taps) if tap[0] == do][nth]])
