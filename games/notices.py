"""The PostgreSQL channel on which every app process hears of a change."""

import threading

from django.db import connection, transaction

CHANNEL = "tablemarshal"
ROOM = "room"  # The board and the projector, which follow every game.
# Players' own pages, which follow who is at which table but not each tap. A trigger on games
# announces it, and announcing ROOM includes it.
SEATING = "seating"
GAME = "game:"  # With a game's id after it.
PAIRINGS = "pairing:"  # With a player's id after it. Ends that player's streams.
EVERYBODY = "everybody"  # Ends every stream, so that each device shows its pass again.

# A tap's answer waits up to this long for its update to go out, since threads that run at once slow
# each other. Without the wait, updates reached 1 watcher 15% later and 10 watchers 11% later, and
# 500 no later (medians of alternate taps on two busy cores: 100, 100 and 30 pairs).
HEAD_START_SECONDS = 0.015
# The topics that this process has streams of. The hub sets a topic's event as an update goes out.
followed: dict[str, threading.Event] = {}


def announce(topic: str) -> None:
    """It is heard when the transaction commits, and never if it does not."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    if sent := followed.get(topic):
        sent.clear()
        transaction.on_commit(lambda: sent.wait(HEAD_START_SECONDS))
