"""Paper games entered as the referee enters them, and reading what pages and downloads say."""

import csv
import io
import re
import uuid
from html import unescape

from games.models import Game
from tests.html_forms import forms_in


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


def filled_in(response):
    """What a browser would send for the page's first form, if nothing were touched."""
    return forms_in(response.text, "")[0].values


def opened(client, address):
    return filled_in(client.get(address))
