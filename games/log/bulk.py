"""Storing many whole games at once, as the sample club and a restore do."""

from collections.abc import Iterable

from django.db import DataError, IntegrityError, transaction

from games.log.reading import replayed, stored_logs
from games.log.sql import copy_in
from games.log.summary import appearances, differences, seats, summary
from games.log.writing import entry_row
from games.models import Appearance, Game, Seat
from rosters.models import Player, Roster, Unit
from scoring.engine import game as rules

BATCH = 100


def store_many(games: Iterable[tuple[Game, rules.Game]]) -> None:
    """Each row is new, and holds its game's summary already."""
    batch = list(games)
    Game.objects.bulk_create(row for row, _ in batch)
    copy_in([entry_row(row.pk, entry) for row, game in batch for entry in game.entries])
    copy_in([seat for row, game in batch for seat in seats(row.pk, game.state)])
    copy_in([each for row, game in batch for each in appearances(row.pk, game.state)])


class _Known:
    """The ids that a log may refer to."""

    def __init__(self) -> None:
        self.players, self.rosters, self.units = (
            set(model.objects.values_list("pk", flat=True)) for model in (Player, Roster, Unit)
        )

    def cover(self, game: rules.Game) -> bool:
        setup = game.state.setup
        return all(
            force.player_id in self.players
            and (not force.roster_id or force.roster_id in self.rosters)
            and all(not unit.source or unit.source in self.units for unit in force.units)
            for force in (setup.red, setup.blue)
        )


def _rebuild(rows: list[Game], known: _Known) -> None:
    logs = stored_logs(rows)
    new_seats: list[Seat] = []
    new_appearances: list[Appearance] = []
    for row in rows:
        try:
            game = replayed(logs[row.pk]).game
            # A log that has lost its end would otherwise pass for a shorter game.
            if game.version < row.version or not known.cover(game):
                continue
            columns, state = summary(game), game.state
            its_seats, its_appearances = seats(row.pk, state), appearances(row.pk, state)
        # A damaged log can make the rules fail in any way.
        except Exception:
            continue
        if changes := differences(row, columns):
            Game.objects.filter(pk=row.pk).update(**changes)
        new_seats += its_seats
        new_appearances += its_appearances
    rebuilt = {seat.game_id for seat in new_seats}
    for kind in (Seat, Appearance):
        kind.objects.filter(game_id__in=rebuilt).delete()
    copy_in(new_seats)
    copy_in(new_appearances)


def _attempt(rows: list[Game], known: _Known) -> bool:
    """A damaged log may also sum up to something that no column can hold."""
    try:
        with transaction.atomic():
            _rebuild(rows, known)
    except (DataError, IntegrityError):
        return False
    return True


def rebuild_summaries() -> None:
    """Work every game's summary rows out again. A log that cannot be read keeps those it has."""
    known, done = _Known(), 0
    while rows := list(Game.objects.filter(pk__gt=done).order_by("pk")[:BATCH]):
        if not _attempt(rows, known):
            for row in rows:
                _attempt([row], known)
        done = rows[-1].pk
