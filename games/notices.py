"""The PostgreSQL channel on which every app process hears of a change."""

import threading

from django.db import connection, transaction

CHANNEL = "tablemarshal"
ROOM = "room"
GAME = "game:"
PAIRINGS = "pairing:"  # Ends one player's streams.
EVERYBODY = "everybody"  # Ends every stream, so that each device shows its pass again.

HEAD_START_SECONDS = 0.015
# The topics that this process has streams of. The hub sets a topic's event as an update goes out.
followed: dict[str, threading.Event] = {}


def announce(topic: str) -> None:
    """It is heard when the transaction commits, and never if it does not."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    if sent := followed.get(topic):
        # The update goes out sooner if this thread's own answer does not compete with it.
        sent.clear()
        transaction.on_commit(lambda: sent.wait(HEAD_START_SECONDS))
