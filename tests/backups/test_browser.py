"""The Backups page in a browser, while the room watches."""

from tests.backups import clubs
from tests.screens import check_looks, screen
from tests.servers import Server


def test_restoring_a_file_and_going_back(browser, club, tmp_path):
    (small := tmp_path / "small.tmbackup").write_bytes(clubs.taken())
    with (
        Server(demo=True, games=40) as server,
        screen(browser, server.referee) as page,
        screen(browser, server.watch, phone=True) as phone,
    ):
        left_open = page.context.new_page()
        left_open.goto(f"{server.url}/players/")
        page.get_by_role("link", name="Backups").click()
        with page.expect_download() as download:
            page.get_by_role("button", name="Download a backup").click()
        assert len(clubs.rows(download.value.path().read_bytes(), "games")) == 40

        page.get_by_label("Backup file").set_input_files(small)
        with phone.expect_event("load"):
            page.get_by_role("button", name="Replace the club").click()
        page.get_by_text("now has 2 players and 2 games").wait_for()
        phone.get_by_text("Zoë").first.wait_for()
        check_looks(page)

        form = left_open.locator("form[action='/players/new/']")
        form.get_by_role("textbox").fill("Maud")
        form.get_by_role("button").click()
        left_open.get_by_text("The club has been restored").wait_for()

        page.set_viewport_size({"width": 360, "height": 740})
        check_looks(page)
        row = page.get_by_role("listitem").filter(has_text="Before a restore")
        row.get_by_role("link", name="Restore").click()
        page.get_by_text("Every change since then will go").wait_for()
        check_looks(page)
        page.get_by_role("button", name="Yes, replace the club").dblclick(delay=60)
        page.get_by_text("and 40 games.").wait_for()
        assert "all sound" in server.run("verify").stdout
