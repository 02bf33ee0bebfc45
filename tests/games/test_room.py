"""Several tables at once: their numbers, their dates and their calls."""

import pytest

from tests.cast import phone_of
from tests.tables import game_of, post, refusal, rosters, worked


def details(referee, row, **changes):
    stored = {"played_on": row.played_on, "table_number": row.table_number or ""}
    return referee.post(f"/games/{row.pk}/details/", stored | changes)


@pytest.mark.parametrize("day", ["2207-01-02", "0207-01-02"])
def test_details_refuse_a_day_that_cannot_be(referee, day):
    assert "today at the latest" in refusal(details(referee, worked("T1"), played_on=day))


def test_details_refuse_a_table_in_use_only_to_a_game_in_progress(referee):
    lists = rosters()
    worked("T1", lists, until=0, table_number=3)
    playing, finished = (worked("T1", lists, until=n, table_number=4) for n in (0, None))
    assert "in progress at table 3" in refusal(details(referee, playing, table_number=3))
    assert details(referee, playing, title="Renamed").status_code == 302
    assert details(referee, finished, table_number=3).status_code == 302


@pytest.mark.parametrize(("other", "kept"), [(3, None), (4, 3)])
@pytest.mark.parametrize("way", ["end.reopen", "undo", "archive"])
def test_a_game_that_comes_back_gives_up_a_number_that_is_taken(referee, way, other, kept):
    lists = rosters()
    row = worked("T1", lists, until=0 if way == "archive" else None, table_number=3)
    later = worked("T1", lists, until=0, table_number=other)
    if way == "archive":
        for archived in ("yes", "no"):
            details(referee, row, archived=archived)
    else:
        post(referee, row, way, reason="Miscounted", entry=row.version)
    assert not any(game_of(one).state.over for one in (row, later))
    assert (row.table_number, later.table_number) == (kept, other)
    assert ("No table number" in referee.get("/").text) == (kept is None)


@pytest.mark.parametrize("until", [0, None], ids=["playing", "finished"])
def test_only_the_referee_sees_a_call_from_another_table(referee, watcher, until):
    lists = rosters()
    here, there = worked("T1", lists, until=0), worked("T1", lists, until=until, table_number=7)
    phone, link = phone_of(there.red_player), f'href="/games/{there.pk}/">Call from table 7'
    post(phone, there, "desk.summon", side="red")
    pages = (client.get(f"/games/{here.pk}/").text for client in (referee, watcher, phone))
    assert [link in page for page in pages] == [True, False, False]
    assert link not in referee.get(f"/games/{there.pk}/").text
    post(referee, there, "desk.answer")
    assert link not in referee.get(f"/games/{here.pk}/").text
