"""Every screen, on a laptop and a phone, light and dark, in a club with the most awkward names."""

import csv
import io
from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.demo.worked import WORKED, as_form
from games.log import writing
from rosters.models import Unit
from scoring.scenarios import built_in
from tests.factories import PlayerFactory
from tests.games.addresses import RULES, filled, furnished
from tests.screens import check_looks, screen
from tests.tables import begun, rosters, stored

MARKUP = '=1+1 <i data-injected>"O\'Neil" & co</i> 🐉'
LONG = "W" * 120
NAMES = MARKUP, LONG, "\u202bفرسان الصحراء 3", "</svg></script>\ndata: <i data-injected>"


@pytest.fixture
def awkward(server):
    """The worked lists with an awkward name for everything that the taps do not call by name."""
    lists, names = rosters(PlayerFactory(name=MARKUP), PlayerFactory(name=LONG)), cycle(NAMES)
    for one in lists.values():
        one.roster.name, one.roster.faction = next(names), next(names)
        one.roster.save()
    subjects = furnished(lists, MARKUP)
    for number, unit in enumerate(Unit.objects.all()):
        Unit.objects.filter(pk=unit.pk).update(name=f"{next(names)[:116]} {number}")
    return server, lists, subjects


def check(page):
    assert not page.locator("[data-injected]").count(), page.url
    check_looks(page)


@pytest.mark.parametrize("phone", [False, True], ids=["laptop", "phone"])
def test_every_page(browser, awkward, phone):
    server, _, subjects = awkward
    client, visited, faults = server.client(server.referee), 0, []
    with screen(browser, server.referee, phone=phone) as page:
        home = page.url.removesuffix("/")
        for address in (filled(route, subjects) for route in RULES if not route.endswith("live/")):
            answer = client.get(address, follow_redirects=False)
            shown = "attachment" not in answer.headers.get("content-disposition", "")
            if shown and answer.text.lstrip().startswith("<!doctype"):
                page.goto(home + address)
                try:
                    check(page)
                except AssertionError as fault:
                    faults.append(str(fault))
                visited += 1
    assert not faults, "\n".join(faults)
    assert visited >= 35


def test_a_whole_game_through_the_stream(browser, awkward):
    server, lists, _ = awkward
    scenario = built_in("heroes_and_treasure", "warband")
    usual = begun(scenario, lists).state.setup
    for one in lists.values():
        one.units = list(one.roster.units.all())
    row, steps = stored(begun(scenario, lists), title=LONG), set()
    with screen(browser, server.referee, phone=True) as page:
        page.goto(f"{page.url}games/{row.pk}/")
        for do, values in WORKED["C1"].taps:
            game = writing.tap(row.pk, "referee", do, as_form(usual, values)).game
            if (step := (game.state.step, game.state.over)) not in steps:
                steps.add(step)
                expect(page.locator("#live")).to_have_attribute("data-version", str(game.version))
                page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
                check(page)
        expect(page.locator("#scoreboard")).to_contain_text(MARKUP)
        for part in ("report/", "print/", "log/"):
            page.goto(f"{page.url.partition('games/')[0]}games/{row.pk}/{part}")
            check(page)


def test_a_name_stays_text_in_a_spreadsheet(awkward):
    server, _, subjects = awkward
    client = server.client(server.watch)
    for route in (route for route in RULES if route.endswith(".csv")):
        text = client.get(filled(route, subjects)).text.removeprefix("\ufeff")
        cells = [cell for row in csv.reader(io.StringIO(text)) for cell in row]
        assert any(MARKUP in cell for cell in cells), route
        assert not any(cell.startswith("=") for cell in cells), route
