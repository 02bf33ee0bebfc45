"""Replaying every stored game, to check its log and the rows that sum it up."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from django.db import connection, transaction
from django.db.models import Model

from games.log.reading import replayed, shown, stored_logs
from games.log.summary import appearances, differences, seats, summary
from games.models import Appearance, Game, Seat
from scoring.engine import game as rules

BATCH = 200


def _content(rows: Iterable[Model]) -> list[str]:
    def ordered(value: object) -> object:
        return sorted(value.items()) if isinstance(value, dict) else value

    return sorted(
        repr([ordered(getattr(row, f.attname)) for f in row._meta.fields if not f.primary_key])
        for row in rows
    )


def _faults(
    row: Game, game: rules.Game, its_seats: list[Seat], its_appearances: list[Appearance]
) -> Iterator[str]:
    # The board's words may be put differently by a later release, so they are not compared.
    expected = summary(game) | {"glance": row.glance}
    if wrong := differences(row, expected):
        yield f"its summary differs from its log in {', '.join(wrong)}"
    same_seats = _content(its_seats) == _content(seats(row.pk, game.state))
    if not same_seats or _content(its_appearances) != _content(appearances(row.pk, game.state)):
        yield "its history rows differ from its log"
    if result := game.state.result:
        for score in (result.score.red, result.score.blue):
            if sum(line.points for line in score.lines) * score.factor != score.total:
                yield "its score lines do not add up"


def _check(rows: list[Game]) -> Iterator[str]:
    logs = stored_logs(rows)
    seated: dict[int, list[Seat]] = defaultdict(list)
    done: dict[int, list[Appearance]] = defaultdict(list)
    for seat in Seat.objects.filter(game_id__in=logs):
        seated[seat.game_id].append(seat)
    for appearance in Appearance.objects.filter(game_id__in=logs):
        done[appearance.game_id].append(appearance)
    for row in rows:
        try:
            game = shown(replayed(logs[row.pk])).game
            found = list(_faults(row, game, seated[row.pk], done[row.pk]))
        # A damaged log can make the rules fail in any way, and the other games still count.
        except Exception as error:
            found = [f"its log cannot be read ({error})"]
        yield from (f"Game {row.pk}, “{row}”: {fault}." for fault in found)


def verify(also: Callable[[], Iterable[str]] = list) -> tuple[int, list[str]]:
    """How many games were checked, and a sentence for each fault, with any that `also` finds."""
    faults: list[str] = []
    count, outermost = 0, not connection.in_atomic_block
    with transaction.atomic():
        if outermost:
            # One snapshot, so that a game being played does not look unsound.
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        games = iter(Game.objects.order_by("id"))
        while rows := list(islice(games, BATCH)):
            count += len(rows)
            faults += _check(rows)
        faults += also()
    return count, faults
