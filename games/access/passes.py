"""Passes: unguessable links that leave a cookie. There are no accounts."""

import re
import secrets

from django.db import connection, transaction

from games.access.visitors import Role, Visitor
from games.models import Pass
from games.notices import EVERYBODY, PAIRINGS, announce

STRANGER = Visitor(Role.STRANGER)
_KEY = re.compile(r"[\w-]{22}", re.ASCII)


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def _shared(role: Role) -> Pass:
    defaults = {"role": role, "key": _new_key}
    return Pass.objects.get_or_create(holder=role.name.lower(), defaults=defaults)[0]


def link_path(role: Role) -> str:
    """The referee's link, or the room's."""
    return f"/join/{_shared(role).key}/"


def holder_of(key: str) -> Visitor:
    if not _KEY.fullmatch(key):
        return STRANGER
    # Every request asks this, and the ORM would take several times as long as the database.
    with connection.cursor() as cursor:
        cursor.execute("SELECT role, player_id FROM games_pass WHERE key = %s", [key])
        row = cursor.fetchone()
    return Visitor(Role(row[0]), row[1]) if row else STRANGER


@transaction.atomic
def replace(role: Role) -> str:
    """End the referee's or the room's pass, and give the new key."""
    Pass.objects.filter(pk=_shared(role).pk).update(key=(key := _new_key()))
    announce(EVERYBODY)
    return key


def pairing_path(player_id: int) -> str:
    """A player's one-use link. Until it is used, any earlier phone goes on working."""
    defaults = {"role": Role.PLAYER, "player_id": player_id, "key": _new_key}
    row, _ = Pass.objects.get_or_create(holder=f"player:{player_id}", defaults=defaults)
    if not row.code:
        row.code = _new_key()
        row.save(update_fields=["code"])
    return f"/join/{row.code}/"


def awaiting(code: str) -> Pass | None:
    return (
        Pass.objects.filter(code=code).select_related("player").first()
        if _KEY.fullmatch(code)
        else None
    )


@transaction.atomic
def pair(code: str) -> str | None:
    """Use a code up, which ends the old pairing, and give the phone's key."""
    key = _new_key()
    if not _KEY.fullmatch(code) or not Pass.objects.filter(code=code).update(
        key=key, code="", paired=True
    ):
        return None
    announce(f"{PAIRINGS}{Pass.objects.get(key=key).player_id}")
    return key


@transaction.atomic
def unpair(player_id: int) -> None:
    """End a player's pairing, and any code that has been shown."""
    Pass.objects.filter(player_id=player_id).delete()
    announce(f"{PAIRINGS}{player_id}")
