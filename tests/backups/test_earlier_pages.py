"""No page from before a restore changes anything after it."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import pytest
from django.db import connection

from games.access import guard
from games.access.visitors import Role
from games.backups import folder, restoring
from games.backups.errors import RestoredMeanwhile
from tests.backups import clubs
from tests.cast import visitor
from tests.servers import wait_for

ADD_PLAYER = "/players/new/"


@pytest.fixture
def browser_like(club):
    return visitor(Role.REFEREE, enforce_csrf_checks=True)


def token(client):
    return re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get("/backups/").text)[1]


def add_player(client, token):
    return client.post(ADD_PLAYER, {"name": "Maud", "csrfmiddlewaretoken": token})


def has_maud():
    return "Maud" in {row["name"] for row in clubs.everything()["players"]}


def on_a_thread(pool, work, *arguments):
    def run():
        try:
            return work(*arguments)
        finally:
            connection.close()

    return pool.submit(run)


def somebody_waits():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


def test_an_earlier_form_or_tap_is_refused_after_each_restore(club, browser_like):
    data = clubs.taken()
    for _ in range(2):
        earlier = token(browser_like)
        clubs.restore(data)
        form = add_player(browser_like, earlier)
        later = token(browser_like)
        headers = {"X-CSRFToken": earlier, "HX-Request": "true"}
        tap = browser_like.post(f"/games/{club[1].pk}/", {"do": "undo"}, headers=headers)
        for refused in (form, tap):
            assert (refused.status_code, "has been restored" in refused.text) == (403, True)
        assert clubs.everything() == clubs.content(data)
        assert add_player(browser_like, later).status_code == 302
        assert has_maud()


def test_pages_that_reload_together_both_work(browser_like):
    token(browser_like)
    cookie = browser_like.cookies["csrftoken"].value
    clubs.restore(clubs.taken())
    first = token(browser_like)
    browser_like.cookies["csrftoken"] = cookie
    token(browser_like)
    assert add_player(browser_like, first).status_code == 302


def test_a_form_that_is_under_way_is_saved_before_the_restore(
    browser_like, backups_folder, monkeypatch
):
    data, earlier = clubs.taken(), token(browser_like)
    let_in, go_on = threading.Event(), threading.Event()

    def slowly(key, identify=guard.identify):
        visitor = identify(key)
        let_in.set()
        assert go_on.wait(60)
        return visitor

    monkeypatch.setattr(guard, "identify", slowly)
    with ThreadPoolExecutor() as pool:
        sent = on_a_thread(pool, add_player, browser_like, earlier)
        assert let_in.wait(60)
        restored = on_a_thread(pool, clubs.restore, data)
        wait_for(lambda: restored.done() or somebody_waits(), "the restore to wait")
        go_on.set()
    assert sent.result().status_code == 302
    assert not has_maud()
    assert "Maud" in str(clubs.rows(restored.result().replaced.read_bytes(), "players"))


def test_a_second_tap_on_restore_is_told_what_the_first_did(browser_like, backups_folder):
    data, page = clubs.taken(), token(browser_like)
    for again in (False, True):
        sent = {"file": BytesIO(data), "csrfmiddlewaretoken": page}
        text = browser_like.post("/backups/restore/", sent, follow=True).text
        assert ("<b>Restored</b>" in text, "restored nothing more" in text) == (True, again)
    assert len(folder.copies()) == 1


def test_a_restore_that_waited_for_another_does_not_follow_it(club, backups_folder):
    data = clubs.taken()
    restoring.restore(BytesIO(data), stamp="")
    with pytest.raises(RestoredMeanwhile):
        restoring.restore(BytesIO(data), stamp="")
    assert len(folder.copies()) == 1
