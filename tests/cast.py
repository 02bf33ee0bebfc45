"""The fixed cast of the HTTP tests. Each is a test client that has opened its own link."""

import pytest
from django.test import Client

from games.access import passes
from games.access.visitors import Role


def visitor(role=None, **options):
    client = Client(headers={"host": "localhost"}, **options)
    if role:
        client.get(passes.link_path(role))
    return client


def phone_of(player):
    """A client paired with the player, which ends any earlier pairing."""
    client = visitor()
    client.get(passes.pairing_path(player.pk))
    assert client.post("/pair/").status_code == 302
    return client


@pytest.fixture
def referee(db):
    return visitor(Role.REFEREE)


@pytest.fixture
def watcher(db):
    return visitor(Role.WATCHER)


@pytest.fixture
def stranger(db):
    return visitor()
