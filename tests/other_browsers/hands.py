"""Working a game's page through WebDriver, as tests/browser/hands.py does through Playwright."""

import time

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from scoring.engine.prompts import read_tap
from tests.browser.hands import IDS, SCROLLING
from tests.servers import wait_for

DOUBLE_TAP_SECONDS = 0.65
NOTE_FAULTS = """window.faults = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));"""
SHOWN = """const twins = [...document.querySelectorAll(arguments[0])];
return twins.find((twin) => twin.getBoundingClientRect().width) ?? twins[0]"""
COVERED = """const open = document.querySelector(".drawer[open], #unit-card > *");
return open && !open.contains(arguments[0])"""


class Hands:
    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script
        self.scrolling = set()  # The parts that did not fit, at any tap of the battle.
        self.pressed_at = 0

    def all(self, css):
        return self.run("return [...document.querySelectorAll(arguments[0])]", css)

    def has(self, css):
        return self.run("return Boolean(document.querySelector(arguments[0]))", css)

    def find(self, css):
        return wait_for(lambda: self.all(css), css)[0]

    def named(self, tag, text):
        path = f'//{tag}[contains(normalize-space(), "{text}")]'
        return wait_for(lambda: self.driver.find_elements(By.XPATH, path), text)[0]

    def text(self, css):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return [" ".join(text.split()) for text in self.run(script, css)]

    def version(self):
        return self.run("return document.querySelector('#live')?.dataset.version")

    def catch_up(self, other):
        wait_for(lambda: self.version() == other.version(), "a live update")

    def watch_for_faults(self):
        """`faults` is a list until the page is next loaded."""
        self.find("#scoreboard")
        wait_for(lambda: self.run("return document.readyState") == "complete", "the page")
        self.run(NOTE_FAULTS)

    def unfold(self, element):
        """Shut any pop-up that is in its way, and open the folds that it is in."""
        if self.run(COVERED, element):
            ActionChains(self.driver).send_keys(Keys.ESCAPE).perform()
        for fold in element.find_elements(By.XPATH, "ancestor::details[not(@open)]/summary"):
            if fold != element:
                self.tap(fold)

    def tap(self, element):
        self.run("arguments[0].scrollIntoView({block: 'center'})", element)
        time.sleep(max(0, self.pressed_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        element.click()

    def click(self, element):
        self.unfold(element)
        self.tap(element)

    def press(self, button):
        if self.has("#live[data-step]:not([data-step^='0'], [data-step*=end]) #bar"):
            self.scrolling.update(self.run(f"return ({SCROLLING})()"))
        self.tap(button)
        self.pressed_at = time.monotonic()
        wait_for(lambda: not self.has("[aria-busy]"), "the answer to a tap")

    def open_card(self, unit_id):
        self.click(self.find(f'.ranks [data-key="{unit_id}"] a.unit'))
        self.find(f'#unit-card [data-unit="{unit_id}"]')

    def button(self, do, values, within=""):
        """The button for a command, and the values that it leaves to the form's fields."""
        script = "return [...document.querySelectorAll(arguments[0])].map(b => b.value)"
        for tap in self.run(script, f"{within} button[name=tap]"):
            name, arguments = read_tap(tap)
            rest = {key: value for key, value in values.items() if key not in arguments}
            fits = all(values.get(key, value) == value for key, value in arguments.items())
            if name == do and fits and "roll" not in rest:
                # A marker's buttons are on the map or in a list, by the screen's width.
                return self.run(SHOWN, f'{within} button[value="{tap}"]'), rest
        return None, {}

    def fill(self, do, **named):
        values = {
            key: [IDS.get(one, str(one)) for one in (value if isinstance(value, list) else [value])]
            for key, value in named.items()
        }
        button, rest = self.button(do, values)
        if not button and self.has("#private"):
            self.do("close")
            button, rest = self.button(do, values)
        if do == "casualties.record" and button and list(rest) == ["treasure"]:
            # The row's button asks where the treasure goes, and each answer is a button.
            self.unfold(button)
            self.press(button)
            button, rest = self.button(do, values, "#unit-card")
        elif do == "casualties.record" and (rest or not button):
            self.open_card(values["unit"][0])
            button, rest = self.button(do, values, "#unit-card")
        elif do == "deeds.claim":
            self.open_card(values["unit"][0])
            return self.named("*[@id='unit-card']//button", named["deed"])
        assert button, f"no button for {do} {named}"
        self.unfold(button)
        form = self.run("return arguments[0].form.getAttribute('id')", button)
        for key, chosen in rest.items():
            field = f'[id="{form}"] [name="{key}"]'
            for value in chosen:
                if self.find(field).tag_name == "select":
                    Select(self.find(field)).select_by_value(value)
                elif not (box := self.find(f'{field}[value="{value}"]')).is_selected():
                    self.tap(box)
        return button

    def do(self, do, **named):
        button = self.fill(do, **named)
        before = self.version()
        self.press(button)
        assert not self.text(".refusal, #trouble:not([hidden])")
        assert do == "close" or self.version() != before, f"{do} {named} changed nothing"
