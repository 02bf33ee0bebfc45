"""The worked games that have controls of their own, played on the laptop's one screen."""

import pytest
from playwright.sync_api import expect

from scoring.engine.words import figure
from tests.browser.hands import IDS, Hands, totals
from tests.browser.test_one_screen import open_game
from tests.scoring.playing import Play
from tests.scoring.test_army_games import PLAYED_OUT, break_through, flank_attack
from tests.screens import check_looks, screen
from tests.tables import begun, game_of, rosters, stored


def taps_of(game, monkeypatch):
    """The scenario of a worked game, and its taps."""
    taps, tap = [], Play.tap

    def noted(play, do, actor="referee", **values):
        if actor != "referee":
            taps.append(("desk.look", {"side": actor}))
        taps.append((do, values))
        return tap(play, do, actor, **values)

    monkeypatch.setattr(Play, "tap", noted)
    return game().state.setup.scenario, taps


def enter(hands, do, values):
    if do in ("breakthrough.leave", "victory.capture"):
        hands.open_card(IDS[values["unit"]])
    hands.do(do, **values)


@pytest.mark.parametrize("game", [flank_attack, break_through])
def test_a_worked_game_is_played_without_scrolling(browser, server, game, monkeypatch):
    scenario, taps = taps_of(game, monkeypatch)
    row, (red, blue, winner) = stored(begun(scenario, rosters())), PLAYED_OUT[game]
    with screen(browser, server.referee) as page:
        open_game(page, row)
        hands = Hands(page)
        for do, values in taps:
            enter(hands, do, values)
        page.reload()
        assert totals(page) == f"{figure(red)}-{figure(blue)}"
        assert hands.scrolling == set()
    assert game_of(row).state.result.winner == winner


def test_a_refused_split_keeps_its_ticks(browser, server, monkeypatch):
    scenario, taps = taps_of(flank_attack, monkeypatch)
    with screen(browser, server.referee) as page:
        open_game(page, stored(begun(scenario, rosters())))
        hands = Hands(page)
        hands.play(taps[:2])
        assert hands.press(hands.fill("flanking.split", units=["Wolf Riders"])) == 422
        expect(page.get_by_text("The flanking force is worth 60")).to_be_in_viewport()
        expect(page.get_by_label("Wolf Riders")).to_be_checked()
        check_looks(page)
        hands.do("flanking.split", units=["Boar Boyz"])
        expect(page.locator("#undone")).to_contain_text("360 points round the flank")
