"""Every URL, tried by every role."""

import pytest
from django.db import connection, transaction
from django.http import HttpResponse
from django.test.utils import CaptureQueriesContext
from django.urls import path

from games.access import passes
from games.access.visitors import Role
from tests.cast import phone_of, visitor
from tests.factories import PlayerFactory
from tests.games.addresses import RULES, filled, furnished, routes
from tests.tables import rosters, worked

urlpatterns = [path("forgotten/", lambda request: HttpResponse("No rule is stated."))]


def test_every_url_has_a_stated_rule():
    assert sorted(routes()) == sorted(RULES)


@pytest.mark.urls(__name__)
def test_a_view_that_states_no_rule_is_refused_to_the_referee_too(db):
    client = visitor()
    client.cookies["tablemarshal"] = passes.link_path(Role.REFEREE).split("/")[2]
    assert client.get("/forgotten/").status_code == 403


def tried(client, method, address):
    """Whether it got in, and whether it changed anything. Any change is then undone."""
    cookies = {name: cookie.value for name, cookie in client.cookies.items()}
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        answer = getattr(client, method)(address)
        writes = [
            q for q in queries if q["sql"].lstrip().startswith(("INSERT", "UPDATE", "DELETE"))
        ]
        transaction.set_rollback(True)
    client.cookies.load(cookies)
    assert answer.status_code < 500
    shut = answer.status_code == 403 and "no longer works" not in answer.text
    return not shut, bool(writes)


@pytest.mark.parametrize("route", RULES)
def test_each_role_gets_what_the_rule_says(db, route):
    lists, elsewhere = rosters(), rosters(PlayerFactory(), PlayerFactory())
    address = filled(route, furnished(lists, until="turns.end"))
    cast = {
        "stranger": visitor(),
        "watcher": visitor(Role.WATCHER),
        "other player": phone_of(worked("T1", elsewhere, until=0).red_player),
        "player": phone_of(lists["red army"].roster.player),
        "referee": visitor(Role.REFEREE),
    }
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
