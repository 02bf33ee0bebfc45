"""Browser pages that fail a test on any script error, and on any request to another host."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe

from tests.servers import on_lan

LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@contextmanager
def screen(browser, link, *, phone=False, **options):
    """A device of its own that has opened a link. A phone comes by a name that is not localhost."""
    link = on_lan(link) if phone else link
    # With motion, the reveal covers a finished game's page for some seconds.
    options.setdefault("reduced_motion", "reduce")
    with browser.new_context(**(PHONE if phone else LAPTOP), **options) as context:
        page, faults, host = context.new_page(), [], urlsplit(link).netloc
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: urlsplit(r.url).netloc != host and faults.append(r.url))
        page.goto(link)
        yield page
        assert not faults


def check_looks(page):
    """No accessibility violation in light or dark, and no sideways scroll."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        # Preloading would fetch stylesheets in a way that only the checker does.
        found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
        assert not found.violations_count, f"{page.url}, {scheme}\n{found.generate_report()}"
    width = page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url
