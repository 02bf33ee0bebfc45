"""Noting a download or a restore in the log of each unfinished game that has a secret.

A download holds the secrets, and a restore wipes any look since the backup from the log.
"""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime

from django.utils.dateformat import format as format_date
from django.utils.timezone import localtime

from games.log import writing
from games.log.reading import UnreadableLog, load
from games.models import Game
from scoring.engine import asides
from scoring.engine.events import Sealed
from scoring.engine.taps import Refused


def _games_with_secrets() -> Iterator[tuple[int, int]]:
    """Each one's id, and the number of its latest entry that sealed something."""
    for row in Game.objects.exclude(status=Game.FINISHED):
        with suppress(UnreadableLog):
            game = load(row)
            seals = {
                entry.number
                for entry in game.entries
                if any(isinstance(event, Sealed) for event in entry.events)
            }
            # A secret that was undone stays sealed, so it is a secret still.
            if game.state.keepers or seals & game.struck:
                yield row.pk, max(seals)


def note_download(submission: str) -> None:
    """Downloading twice from one page is one look, unless more was sealed in between."""
    for game_id, last_seal in _games_with_secrets():
        request = f"{submission}:{last_seal}" if submission else ""
        with suppress(Refused):
            writing.tap(game_id, "referee", "desk.copy", {}, request=request)


def note_restore(made: datetime) -> None:
    values = {"made": [format_date(localtime(made), r"\o\n j F Y \a\t H:i")]}
    for game_id, _ in _games_with_secrets():
        with suppress(Refused):
            writing.tap(game_id, "referee", asides.RESTORED, values)
