"""What a tap costs a phone: the bytes of its update, and the time until it is drawn."""

import shutil
import time
from collections.abc import Iterator
from statistics import median

from playwright.sync_api import sync_playwright

from benchmark.club import Club
from benchmark.pages import FULLEST
from benchmark.taps import choose
from games.access.guard import COOKIE
from games.log.reading import load
from games.models import Game
from tests import driver
from tests.conftest import BROWSER_FLAGS
from tests.screens import PHONE

TAPS = 40
# The moment of the first frame that is painted with each new version.
NOTE_FRAMES = """() => {
    window.drawn = {};
    document.addEventListener("morphed", () => {
        const { version } = document.getElementById("live").dataset;
        requestAnimationFrame(() => setTimeout(() => (drawn[version] = Date.now())));
    });
}"""


def _tap(club: Club, row: Game) -> float:
    """Gives the moment of sending, by the clock that the browser shares."""
    actor, do, values = choose(club, load(row))
    sent = time.time()
    club.devices[actor].ask(f"/games/{row.pk}/", values | {"tap": [do], "seen": [str(row.version)]})
    row.refresh_from_db()
    return sent


def update_sizes(club: Club) -> Iterator[tuple[str, ...]]:
    """Compressed bytes on each audience's stream, over one whole game."""
    row = club.store(club.new_game(FULLEST, 1))
    sizes: dict[str, list[int]] = {"watcher": [], "red": [], "referee": []}
    streams = {}
    for role in sizes:
        device = driver.Device(club.server)
        device.http.cookies.set(COOKIE, club.devices[role].key)
        streams[role] = device.follow(f"/games/{row.pk}/")
        streams[role].reaches(row.version)
    while row.status == Game.PLAYING:
        _tap(club, row)
        for role, stream in streams.items():
            before = stream.size
            stream.reaches(row.version)
            sizes[role].append(stream.size - before)
    for role, found in sizes.items():
        streams[role].close()
        over = sum(size > 2048 for size in found)
        yield role, f"{median(found):,.0f}", f"{max(found):,}", f"{over} of {len(found)}"


def drawing_times(club: Club) -> Iterator[tuple[str, ...]]:
    """From a tap on another device, in Chromium with its CPU slowed four times."""
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=BROWSER_FLAGS
        )
        for role in ("watcher", "red"):
            row = club.store(club.in_battle(FULLEST, 1))
            times: list[float] = []
            page = chromium.new_context(**PHONE, reduced_motion="reduce").new_page()
            key = club.devices[role].key
            page.context.add_cookies([{"name": COOKIE, "value": key, "url": club.server.url}])
            page.goto(f"{club.server.url}/games/{row.pk}/")
            page.evaluate(NOTE_FRAMES)
            page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            while len(times) < TAPS and row.status == Game.PLAYING:
                page.wait_for_timeout(200)
                sent = _tap(club, row)
                page.wait_for_timeout(300)
                while not page.evaluate("version => drawn[version]", row.version):
                    page.wait_for_timeout(100)
                times.append(page.evaluate("version => drawn[version]", row.version) - 1000 * sent)
            page.context.close()
            yield role, f"{median(times):.0f}", f"{max(times):.0f}"
        chromium.close()
