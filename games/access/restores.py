"""Keeping the pages from before a restore from changing anything after it.

A restore brings back old ids and reuses newer ones, so an open form may name somebody else's
roster or game. Each restore therefore has a random stamp, which becomes part of every CSRF token.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection
from django.http import HttpRequest
from django.utils.crypto import get_random_string

# A request that may change something shares this advisory lock, and a restore holds it alone.
RESTORE_LOCK = 0x7AB1F
_STAMP_LENGTH, _CSRF_SECRET_LENGTH = 8, 32


def new_stamp() -> str:
    return get_random_string(_STAMP_LENGTH)


def stamp_csrf_secret(request: HttpRequest, stamp: str) -> None:
    """Start the browser's CSRF secret with the stamp, so Django refuses every earlier token.

    The rest of the secret stays, so pages that reload at the same moment agree on the new one.
    """
    if stamp:
        secret = request.COOKIES.get(settings.CSRF_COOKIE_NAME, "")
        if not (len(secret) == _CSRF_SECRET_LENGTH and secret.isascii() and secret.isalnum()):
            secret = get_random_string(_CSRF_SECRET_LENGTH)
        request.COOKIES[settings.CSRF_COOKIE_NAME] = stamp + secret[len(stamp) :]


@contextmanager
def holding_off_restores() -> Iterator[None]:
    """Wait for a restore that has begun, and make any other wait for the end of this block."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock_shared(%s)", [RESTORE_LOCK])
    try:
        yield
    finally:
        # A connection that has been lost has given its lock up already.
        with suppress(Error), connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock_shared(%s)", [RESTORE_LOCK])
