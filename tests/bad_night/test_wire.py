"""What streams and answers put on the wire: how much, and for whom."""

import re
from contextlib import ExitStack
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.live.replies import BASE_HEADER
from games.live.updates import Update, edits_between
from tests.bad_night.conftest import red_player
from tests.driver import Device, Page, apply_edits

USUAL_UPDATE = 2048
markup = st.text("<>ab\n😀", max_size=40)


@settings(derandomize=True, deadline=None)
@given(markup, markup)
def test_edits_turn_any_text_into_any_other(old, new):
    assert apply_edits(old, edits_between(old, new)) == new


def test_a_small_change_to_a_large_fragment_is_small_unless_an_update_was_skipped():
    random = Random(1)
    shapes = [f'<path d="M{random.random()} {random.random()}"/>' for _ in range(1500)]
    updates = [None]
    for version in (1, 2, 3):
        shapes[version * 400] = f"<b>{version}</b>"
        updates.append(Update(version, "".join(shapes), updates[-1]))
    _, first, second, third = updates
    assert len(third.after(second).deflated) < 200
    assert third.after(first) is third.after(None)
    assert len(third.after(None).text) > len(third.html)


@pytest.mark.parametrize("game", [("hunt_for_heroes", "warband"), ("treasure_hunt", "army")])
def test_nine_taps_in_ten_cost_each_audience_under_2_kb(server, referee, watcher, game):
    page, random, sizes = referee.start_game(*game), Random(3), []
    devices = referee, watcher, referee.pair(red_player(server, page))
    with ExitStack() as stack:
        streams = [stack.enter_context(device.follow(page.path)) for device in devices]
        for stream in streams:
            stream.until("ping")
        while not page.over:
            page, before = referee.play(page, random), [stream.size for stream in streams]
            for stream in streams:
                stream.reaches(page.version)
            sizes.append(max(s.size - size for s, size in zip(streams, before, strict=True)))
        for device, stream in zip(devices, streams, strict=True):
            with device.follow(page.path) as newcomer:
                assert newcomer.until("update") == stream.page
    assert sorted(sizes)[len(sizes) * 9 // 10] <= USUAL_UPDATE


def test_a_taps_answer_is_edits_to_what_the_tappers_stream_sent(referee, page):
    with referee.follow(page.path) as stream:
        base = stream.until("ping")
        answer = referee.send(referee.adjustment(page), headers={BASE_HEADER: stream.digest})
        assert answer.headers[BASE_HEADER] == stream.digest
        assert answer.num_bytes_downloaded <= USUAL_UPDATE
        assert Page(apply_edits(base.html, answer.json())) == stream.reaches(page.version + 1)


def test_the_digest_of_another_audiences_fragment_is_like_any_unknown_one(
    server, referee, watcher, page
):
    with referee.pair(red_player(server, page)).follow(page.path) as red:
        red.until("ping")
        for device in (referee, watcher):
            for digest in (red.digest, "unknown"):
                answer = device.http.get(page.path, headers={BASE_HEADER: digest})
                assert BASE_HEADER not in answer.headers
                assert Page(answer.text).version == page.version


def test_games_that_differ_only_in_a_secret_send_the_same_events(server, referee, watcher):
    def events(speed):
        page = referee.start_game("treasure_hunt", "army")
        red = referee.pair(red_player(server, page))
        with ExitStack() as stack:
            streams = [stack.enter_context(d.follow(page.path)) for d in (referee, watcher, red)]
            for stream in streams:
                stream.until("ping")
            red.send(page.tap("march.seal", side="red", speed=speed)).raise_for_status()
            for stream in streams:
                stream.reaches(page.version + 1)
        # The games' ids and the clock differ, and so do the digests of fragments that show them.
        differing = rb'/games/\d+/|"digest":"\w+"|\d\d:\d\d|[Tt]able \d+'
        return [re.sub(differing, b"", b"".join(stream.events)) for stream in streams]

    assert [one == other for one, other in zip(events(3), events(8), strict=True)] == [
        True,
        True,
        False,
    ]


def test_a_shared_stream_gives_each_page_what_its_own_would(server, referee, watcher, page):
    other, phone = referee.start_game(), referee.pair(red_player(server, page))
    paths = page.path, other.path, "/", "/projector/"
    for device in (watcher, phone, referee):
        with device.follow_all([f"{path}live/" for path in paths]) as shared:
            shared.until("ping")
        for path in paths:
            with device.follow(path) as single:
                assert shared.pages[f"{path}live/"] == single.until("ping")


def test_a_shared_stream_leaves_out_what_cannot_be_followed(server, watcher, page):
    asked = [f"{page.path}live/", "/games/999999/live/", "/backups/", "/shared/live/", "\n\n"]
    with watcher.follow_all(asked) as stream:
        stream.until("ping")
        assert list(stream.pages) == asked[:1]
        assert stream.refused == ["/games/999999/live/", "/shared/live/"]
    with Device(server).follow_all(asked) as stream:
        assert stream.status == 403


def test_the_referees_stream_carries_calls_from_other_tables(server, referee, page):
    other = referee.start_game()
    phone = referee.pair(red_player(server, other))
    with referee.follow_all(["/aside/live/"]) as stream:
        stream.until("ping")
        phone.send(other.tap("desk.summon", side="red")).raise_for_status()
        stream.until("update")
        assert b"Call from table" in stream.events[-1]


def test_a_page_from_before_a_restore_is_only_told_so(watcher, page):
    with watcher.follow_all([f"{page.path}live/?restore=earlier"]) as stream:
        assert [stream.read(), stream.read()] == ["restored", "ping"]
