"""Paper games entered as the referee enters them, and reading what pages and downloads say."""

import csv
import io
import re
import uuid
from html import unescape
from html.parser import HTMLParser

from games.models import Game


def fresh_page():
    """What tells a form on a newly opened page from the same form sent twice."""
    return {"csrfmiddlewaretoken": uuid.uuid4().hex}


def paper_form(red, blue, red_vp=5, blue_vp=3, **more):
    """`red` and `blue` are players or rosters."""
    sides = {
        side: f"{who.player_id}.{who.pk}" if hasattr(who, "player_id") else f"{who.pk}."
        for side, who in (("red", red), ("blue", blue))
    }
    usual = {"scenario": "Hold the Bridge", "played_on": "2024-03-01"} | fresh_page()
    return usual | sides | {"red_vp": red_vp, "blue_vp": blue_vp} | more


def on_paper(referee, *sides_and_totals, **more):
    form = paper_form(*sides_and_totals, **more)
    assert referee.post("/history/paper/", form).status_code == 302
    return Game.objects.latest("pk")


def words(response):
    """A page's text, with single spaces."""
    body = re.sub(r"</?bdi>|<style>.*</style>", "", response.text, flags=re.DOTALL)
    return " ".join(unescape(re.sub(r"<[^>]+>", " ", body)).split())


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


class _FirstForm(HTMLParser):
    """What a browser would send for the first form in a page's `main`, if nothing were touched."""

    def __init__(self, page):
        super().__init__()
        self.values, self.open = {}, None
        self.feed(page.partition("<main")[2].partition("</form>")[0])

    def handle_starttag(self, tag, attributes):
        has = dict(attributes)
        if tag in ("select", "textarea"):
            self.open = has["name"]
            self.values[self.open] = [""]
        elif tag == "option" and "selected" in has:
            self.values[self.open] = [has["value"]]
        elif tag == "input" and (has["type"] not in ("checkbox", "radio") or "checked" in has):
            self.values.setdefault(has["name"], []).append(has["value"])

    def handle_data(self, text):
        if self.open and self.lasttag == "textarea":
            self.values[self.open] = [text.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.open = None


def filled_in(response):
    return _FirstForm(response.text).values


def opened(client, address):
    return filled_in(client.get(address))
