"""Every URL, tried by every role."""

import pytest
from django.db import connection, transaction
from django.http import HttpResponse
from django.urls import include, path

from games.access import passes
from games.access.visitors import Role
from games.models import Submission
from tests.cast import phone_of, visitor
from tests.factories import PlayerFactory
from tests.games.addresses import RULES, filled, furnished, routes
from tests.tables import rosters, worked

urlpatterns = [
    path("forgotten/", lambda request: HttpResponse("No rule is stated.")),
    path("", include("config.urls")),
]


def test_every_url_has_a_stated_rule():
    assert sorted(routes()) == sorted(RULES)


@pytest.mark.urls(__name__)
def test_a_view_that_states_no_rule_is_refused_to_the_referee_too(db):
    client = visitor()
    client.cookies["tablemarshal"] = passes.link_path(Role.REFEREE).split("/")[2]
    assert client.get("/forgotten/").status_code == 403


def rows_written():
    """By this transaction, as PostgreSQL counts them, whatever statement wrote them."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sum(n_tup_ins + n_tup_upd + n_tup_del) FROM pg_stat_xact_user_tables "
            "WHERE relname <> %s",
            [Submission._meta.db_table],
        )
        return cursor.fetchone()[0]


def tried(client, method, address, data=None):
    """Whether it got in, and whether it changed anything. Any change is then undone."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic():
        before = rows_written()
        answer = getattr(client, method)(address, data)
        changed = rows_written() != before
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    assert answer.status_code < 500
    shut = answer.status_code == 403 and "no longer works" not in answer.text
    return not shut, changed


def cast_for(lists):
    elsewhere = rosters(PlayerFactory(), PlayerFactory())
    return {
        "stranger": visitor(),
        "watcher": visitor(Role.WATCHER),
        "other player": phone_of(worked("T1", elsewhere, until=0).red_player),
        "player": phone_of(lists["red army"].roster.player),
        "referee": visitor(Role.REFEREE),
    }


def test_a_tap_is_written_only_for_those_who_may_make_it(db):
    lists = rosters()
    row = worked("C1", lists, until="turns.end")
    tap = {"tap": "desk.summon side=red", "seen": row.version}
    for role, client in cast_for(lists).items():
        allowed = role in ("player", "referee")
        assert tried(client, "post", f"/games/{row.pk}/", tap) == (allowed, allowed), role


@pytest.mark.slow
@pytest.mark.parametrize("route", RULES)
def test_each_role_gets_what_the_rule_says(db, route):
    lists = rosters()
    address = filled(route, furnished(lists, until="turns.end"))
    cast = cast_for(lists)
    readers, writers = RULES[route]
    for role, client in cast.items():
        assert tried(client, "get", address) == (role in readers, False), f"{role} reads"
        admitted, changed = tried(client, "post", address)
        if writers is None:
            assert not changed
            assert admitted <= (role in readers)
        else:
            assert admitted == (role in writers), f"{role} posts"
            assert changed <= admitted
