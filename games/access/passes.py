"""Passes: unguessable links that leave a cookie. There are no accounts."""

import re
import secrets
from base64 import urlsafe_b64encode
from hashlib import blake2b

from django.db import connection, transaction
from django.db.models import QuerySet
from django.urls import reverse

from games.access import network
from games.access.visitors import Role, Visitor
from games.models import Pass
from games.notices import EVERYBODY, PAIRINGS, announce

STRANGER = Visitor(Role.STRANGER)
_KEY = re.compile(r"[\w-]{22}", re.ASCII)
_HOLDER = """
    SELECT role, player_id, (SELECT stamp FROM games_restore) FROM games_pass
    LEFT JOIN rosters_player player ON player.id = player_id
    WHERE key = %s AND player.archived IS NOT TRUE
"""


def new_key() -> str:
    return secrets.token_urlsafe(16)


def _shared(role: Role) -> Pass:
    defaults = {"role": role, "key": new_key}
    return Pass.objects.get_or_create(holder=role.name.lower(), defaults=defaults)[0]


def join_path(key: str) -> str:
    return reverse("phones:join", args=[key])


def link_path(role: Role) -> str:
    """The referee's link, or the room's."""
    return join_path(_shared(role).key)


def holder_of(key: str) -> Visitor:
    if not _KEY.fullmatch(key):
        return STRANGER
    # Every request asks this, taps included. It takes 0.12 ms of CPU, and 0.56 ms with the ORM.
    with connection.cursor() as cursor:
        cursor.execute(_HOLDER, [key])
        row = cursor.fetchone()
    return Visitor(Role(row[0]), row[1], row[2] or "") if row else STRANGER


@transaction.atomic
def replace(role: Role) -> str:
    """End the referee's or the room's pass, and give the new key."""
    Pass.objects.filter(pk=_shared(role).pk).update(key=(key := new_key()))
    announce(EVERYBODY)
    return key


def pairing_path(player_id: int) -> str:
    """A player's one-use link. Until it is used, any earlier phone goes on working."""
    defaults = {"role": Role.PLAYER, "player_id": player_id, "key": new_key}
    row, _ = Pass.objects.get_or_create(holder=f"player:{player_id}", defaults=defaults)
    Pass.objects.filter(pk=row.pk, code="").update(code=new_key())
    return join_path(Pass.objects.get(pk=row.pk).code)


def awaiting(code: str) -> Pass | None:
    """The pass whose pairing code this is, if the code has not been used."""
    if not _KEY.fullmatch(code):
        return None
    return _of_players().filter(code=code).select_related("player").first()


def key_for(code: str, phone: str) -> str:
    """The key that a code gives to one phone, which is known by a random value of its own.

    A phone that asks twice gets the same key, so a lost answer does not lose the pairing.
    """
    digest = blake2b(f"{code} {phone}".encode(), digest_size=16).digest()
    return urlsafe_b64encode(digest).decode().rstrip("=")


@transaction.atomic
def pair(code: str, phone: str = "", host: str = "") -> str | None:
    """Use a code up, which ends the old pairing, and give the phone's key."""
    row, key = awaiting(code), key_for(code, phone or new_key())
    unused = Pass.objects.filter(code=code)
    if not row or not unused.update(key=key, code="", paired=True, host=host):
        return None
    announce(f"{PAIRINGS}{row.player_id}")
    return key


def paired_players() -> set[int]:
    """The players whose phones can open the app now."""
    rows = _of_players().filter(paired=True).values_list("player_id", "host")
    return {player_id for player_id, host in rows if not host or network.is_own_host(host)}


def cancel_code(player_id: int) -> None:
    """A phone that is already paired stays so."""
    Pass.objects.filter(player_id=player_id).update(code="")


@transaction.atomic
def unpair(player_id: int) -> None:
    """End a player's pairing, and any code that has been shown."""
    Pass.objects.filter(player_id=player_id).delete()
    announce(f"{PAIRINGS}{player_id}")


def _of_players() -> QuerySet[Pass]:
    """An archived player has no pass."""
    return Pass.objects.filter(player__archived=False)
