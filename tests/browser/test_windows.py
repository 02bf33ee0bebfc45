"""Many live windows in one browser, which opens only six connections to the laptop."""

import pytest
from playwright.sync_api import expect

from tests.driver import Device
from tests.screens import screen
from tests.servers import on_lan


def window(page, path):
    """Another window of the same browser. Playwright keeps them all visible."""
    other = page.context.new_page()
    other.goto("/".join(page.url.split("/")[:3]) + path)
    return other


def shows(page, version):
    expect(page.locator("#live")).to_have_attribute("data-version", str(version), timeout=20_000)


def test_eight_windows_stay_live_and_taps_get_through(browser, club):
    referee = Device(club, club.referee)
    games = [referee.start_game(title=f"Window {number}") for number in range(5)]
    with screen(browser, on_lan(club.referee)) as board:
        assert not board.evaluate("isSecureContext")
        projector, twin = window(board, "/projector/"), window(board, games[0].path)
        windows = [window(board, game.path) for game in games]
        for page, game in zip(windows, games, strict=True):
            shows(page, referee.adjust(game).version)

        windows[0].locator('#live button[value^="undo"]').first.click()
        for page in (windows[0], twin):
            shows(page, games[0].version + 2)
        shows(windows[1], games[1].version + 1)

        # The first window to open is no more needed than any other.
        board.goto("about:blank")
        windows.pop().close()
        referee.start_game(title="The late table")
        expect(projector.locator("#live")).to_contain_text("The late table", timeout=20_000)
        for page in (projector, twin, *windows):
            expect(page.locator("#lost")).to_be_hidden()


def test_a_window_whose_game_is_gone_says_so_and_the_others_go_on(browser, club):
    referee = Device(club, club.referee)
    gone, kept = referee.start_game(), referee.start_game()
    with screen(browser, club.watch) as board:
        first, second = window(board, gone.path), window(board, kept.path)
        gone = referee.adjust(gone)
        shows(first, gone.version)
        game_id = gone.path.split("/")[2]
        club.sql("UPDATE games_game SET archived = true WHERE id = %s", game_id)
        club.sql("SELECT pg_notify('tablemarshal', %s)", f"game:{game_id}")
        expect(first.locator("#live")).to_have_count(0, timeout=20_000)
        shows(second, referee.adjust(kept).version)
        expect(second.locator("#lost")).to_be_hidden(timeout=20_000)


@pytest.mark.parametrize("script", ["", "delete window.SharedWorker"], ids=["shared", "unshared"])
def test_a_page_built_from_edits_is_the_page_that_a_reload_gives(browser, club, script):
    referee = Device(club, club.referee)
    game = referee.start_game()
    with screen(browser, club.watch, phone=True) as phone:
        phone.context.add_init_script(script)
        page = window(phone, game.path)
        for reason in ("Plain", "<b>Tags</b> & 😀", 'A "quote", a \\ and é'):
            game = referee.adjust(game, reason)
            shows(page, game.version)
        assert page.locator("#live").text_content() == (
            window(phone, game.path).locator("#live").text_content()
        )
