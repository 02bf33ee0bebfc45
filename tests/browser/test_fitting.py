"""Names and numbers fit where they are shown."""

from games.demo.worked import played, tap
from scoring.scenarios import built_in
from tests.factories import PlayerFactory
from tests.screens import check_looks, screen
from tests.tables import begun, rosters, stored

CUT_OFF = """all => all.filter(
    e => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight * 1.2
).map(e => e.innerText)"""


def test_the_projector_shows_whole_names_beside_any_score(browser, server):
    names = "Greta Lindqvist", "Maximilian Featherstonehaugh"
    lists = rosters(*(PlayerFactory(name=name) for name in names))
    with screen(browser, server.watch) as page:
        for points in (2344, 99999.25, 14.5, 99999, 7, 350, 1234.5, 12):
            taps = [tap("end.adjust", side=s, points=points, reason="x") for s in ("red", "blue")]
            stored(played(begun(built_in("pitched_battle", "army"), lists), taps))
            page.goto(f"{server.url}/projector/")
            for width, height in ((1920, 1080), (1280, 720), (1024, 768)):
                page.set_viewport_size({"width": width, "height": height})
                assert not page.locator(".tally, .tally > *").evaluate_all(CUT_OFF), (points, width)
                assert page.evaluate("document.documentElement.scrollHeight") <= height, (
                    points,
                    width,
                )
        check_looks(page)
