"""Calls for the referee from other tables."""

import pytest

from tests.cast import phone_of
from tests.tables import post, rosters, worked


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
