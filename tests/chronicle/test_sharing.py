"""Pictures and text for the club's chat, and workbooks."""

import struct
from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import load_workbook

from games.chronicle.pictures import fitted
from tests import tables
from tests.chronicle import campaigns
from tests.chronicle.campaigns import HOSTILE, address
from tests.factories import PlayerFactory
from tests.history.clubs import on_paper, rows


def size_of(response):
    assert response["Content-Type"] == "image/png"
    assert response.content.startswith(b"\x89PNG")
    return struct.unpack(">II", response.content[16:24])


def test_a_result_as_text_has_the_winner_first(watcher):
    campaign, _ = campaigns.played(titles=("T3",))
    text = watcher.get(f"/games/{campaign.games.get().pk}/result.txt").text
    assert text.startswith(
        "Otto beats Maud 12–7\nT3 · Treasure Hunt · Winter · 1 Jan 2027\n\n"
        "Otto (The Split Fang, Orcs and Goblins): 12\nMaud (The Count's Column, The Empire): 7\n\n"
        "Maud gambled on a march at speed 8"
    )


def test_the_standings_as_text(watcher):
    campaign, _ = campaigns.played()
    assert watcher.get(address(campaign, "standings.txt")).text == (
        "Winter\nStandings after 3 games\n\n"
        "1. Otto: 7 points (W2 D1 L0)\n2. Maud: 1 point (W0 D1 L2)\n"
    )


def test_any_name_can_be_pictured(watcher):
    campaign, _ = campaigns.played(HOSTILE, HOSTILE, "\x01\ufffe<image/>", titles=("T3",))
    row = campaign.games.get()
    assert size_of(watcher.get(f"/games/{row.pk}/result.png")) == (1200, 675)
    assert size_of(watcher.get(address(campaign, "standings.png"))) == (1200, 444)
    for page in (f"/games/{row.pk}/share/", address(campaign, "share/")):
        assert "&lt;script&gt;alert" in watcher.get(page).text


def test_a_picture_of_the_standings_stops_at_a_readable_height(watcher):
    campaign, _ = campaigns.played(titles=())
    campaign.players.set(PlayerFactory.create_batch(40))
    assert size_of(watcher.get(address(campaign, "standings.png"))) == (1200, 2408)


def test_a_long_line_shrinks_and_then_is_cut():
    assert fitted("Ida", 500, 40) == ("Ida", 40)
    assert fitted("n" * 25, 500, 40) == ("n" * 25, 34)
    assert fitted("n" * 100, 500, 40) == ("n" * 34 + "…", 24)


@pytest.mark.parametrize("page", ["share/", "result.png", "result.txt"])
def test_an_unfinished_game_has_no_result_to_share(watcher, page):
    response = watcher.get(f"/games/{tables.worked('C1', until='end.finish').pk}/{page}")
    assert response.status_code == 409
    assert "not finished" in response.text


def test_a_workbook_has_the_csvs_columns_with_names_as_text(referee):
    players = PlayerFactory(name="=1+1"), PlayerFactory(name="007\x01")
    on_paper(referee, *players, 42.5, 3, title="#N/A")
    head, game = load_workbook(BytesIO(referee.get("/history/results.xlsx").content)).active.rows
    assert [cell.value for cell in head] == rows(referee.get("/history/results.csv"))[0]
    assert [(cell.value, cell.data_type) for cell in game[:8]] == [
        (datetime(2024, 3, 1), "d"),
        (None, "n"),
        ("#N/A", "s"),
        ("Hold the Bridge", "s"),
        ("=1+1", "s"),
        ("007", "s"),
        (42.5, "n"),
        (3, "n"),
    ]
