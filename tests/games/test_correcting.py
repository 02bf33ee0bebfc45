"""Corrections over HTTP, with no scripts: from the log's line, through the preview, to the log."""

import re
from html import unescape

import pytest

from tests.tables import game_of, post, worked


@pytest.fixture
def slip(referee):
    """The Priest is put Down in turn 1, by mistake, and gets up again."""
    row = worked("H1", until="turns.end")
    post(referee, row, "casualties.record", unit="Priest", fate="down")
    number = game_of(row).version
    post(referee, row, "casualties.record", unit="Priest", fate="standing")
    return row, number, f"/games/{row.pk}/?correct={number}"


def press(client, address, page, label, **typed):
    """Send the page's form as a browser would, by the button with that label."""
    data = dict(re.findall(r'<input type="hidden" name="(\w+)" value="(.*?)"', page))
    for name, options in re.findall(r'<select [^>]*name="(\w+)"(.*?)</select>', page, re.DOTALL):
        data[name] = "".join(re.findall(r'value="(\w+)" selected', options))
    data |= dict(re.findall(r'<input id="[^"]*" name="(\w+)" value="(.*?)"', page))
    data["tap"] = unescape(re.search(rf'value="([^"]*)"[^>]*>{label}<', page)[1])
    return client.post(address, data | typed)


@pytest.mark.parametrize("page", ["", "log/"])
def test_only_the_referees_log_leads_to_a_correction(referee, watcher, slip, page):
    row, _, link = slip
    assert f'href="{link}"' in referee.get(f"/games/{row.pk}/{page}").text
    assert '?correct=1"' not in referee.get(f"/games/{row.pk}/{page}").text
    assert "?correct=" not in watcher.get(f"/games/{row.pk}/{page}").text
    assert "<form" not in watcher.get(link).text


def test_a_line_opens_as_recorded_and_unchanged_changes_nothing(referee, slip):
    row, _, link = slip
    before, page = game_of(row).version, referee.get(link).text
    assert re.findall(r"selected>(.*?)<", page) == ["Priest", "Down", "Not noted", "Turn 1"]
    answer = press(referee, link, page, "Correct it", reason="Checking")
    assert "nothing changed" in answer.text
    assert game_of(row).version == before


def test_what_would_be_struck_is_listed_first_and_then_shows_in_the_log(referee, slip):
    row, number, link = slip
    before = game_of(row).version
    asked = press(referee, link, referee.get(link).text, "It never happened", reason="Wrong row")
    assert (asked.status_code, game_of(row).version) == (422, before)
    assert "Priest" in asked.text.partition("No longer possible")[2]
    for _ in range(2):
        assert press(referee, link, asked.text, "Save the correction").url == f"/games/{row.pk}/"
    assert game_of(row).version == before + 1
    log = referee.get(f"/games/{row.pk}/log/").text
    assert log.count('<li class="struck">') == 2
    assert f"Corrected by entry {before + 1}" in log
    assert f"Struck by entry {before + 1}" in log
    assert f'?correct={number}"' not in log


@pytest.mark.parametrize("number", ["", "0", "x", "9999"])
def test_there_is_no_such_line(referee, slip, number):
    assert referee.get(f"/games/{slip[0].pk}/?correct={number}").status_code == 404
