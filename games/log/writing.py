"""The one path by which a game is started or changed."""

import time
from datetime import date
from random import SystemRandom
from typing import NamedTuple

from django.db import IntegrityError, transaction

from games.log.reading import Log, keep, read
from games.log.sql import append, game_row
from games.log.summary import differences, moment, rewrite_records, summary
from games.models import Campaign, Entry, Game
from games.notices import GAME, announce
from scoring import codec
from scoring.engine import game as rules
from scoring.engine.asides import Filed
from scoring.engine.ruling import decide
from scoring.engine.seats import SeatMoved
from scoring.engine.taps import Actor, Values, refuse

_DICE = SystemRandom()


class Written(NamedTuple):
    row: Game
    game: rules.Game
    repeated: bool  # The request had been stored before, and nothing changed.


def now() -> float:
    """To the microsecond, as the database keeps it."""
    return round(time.time(), 6)


def entry_row(game_id: int, entry: rules.Entry, request: str = "") -> Entry:
    return Entry(
        game_id=game_id,
        number=entry.number,
        request=request,
        at=moment(entry.at),
        by=entry.by,
        events=codec.encode(entry.events),
    )


def store(
    game: rules.Game,
    *,
    origin: str,
    played_on: date,
    title: str = "",
    campaign: Campaign | None = None,
    table_number: int | None = None,
) -> Game:
    """Store a new game with its entries so far. The same `origin` again gives the same game."""
    try:
        with transaction.atomic():
            row = Game.objects.create(
                origin=origin,
                played_on=played_on,
                title=title,
                campaign=campaign,
                table_number=table_number,
                **summary(game),
            )
            Entry.objects.bulk_create(entry_row(row.pk, entry) for entry in game.entries)
            rewrite_records(row.pk, game.state)
            announce(f"{GAME}{row.pk}")
    except IntegrityError:
        if earlier := Game.objects.filter(origin=origin).first():
            return earlier
        raise
    return row


def tap(
    game_id: int,
    actor: Actor,
    do: str,
    values: Values,
    *,
    seen: int | None = None,
    request: str = "",
) -> Written:
    """Put a tap to the rules, and append what they decide. Raises `Refused`."""
    with transaction.atomic():
        if not (row := game_row(game_id, lock=True)):
            raise Game.DoesNotExist
        log = read(row)
        if request and request in log.requests:
            if log.requests[request] in log.game.struck:
                refuse("That was recorded, and has since been undone. Tap again to do it afresh.")
            return Written(row, log.game, repeated=True)
        entry = decide(log.game, actor, do, values, random=_DICE, seen=seen, at=now())
        game = log.game.extended([entry])
        changes = differences(row, summary(game))
        if changes.get("status") == Game.PLAYING:
            row.bring_back(status=Game.PLAYING)
        append(entry_row(game_id, entry, request), changes)
        # Some Glory is earned only in a campaign.
        refiled = isinstance(entry.events[0], Filed | SeatMoved)
        if refiled or game.state.result != log.game.state.result:
            rewrite_records(game_id, game.state)
        announce(f"{GAME}{game_id}")
        vars(row).update(changes)
        keep(row, Log(game, {**log.requests, request: entry.number}, row.updated))
    return Written(row, game, repeated=False)
