"""Taps, timed until the last watcher has the whole update."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress

import psutil
from django.db import connection

from benchmark.club import SIZES, Club
from benchmark.figures import Timing
from benchmark.pages import FULLEST
from benchmark.wire import Answer, Watchers
from games.log.reading import load
from games.models import Game
from scoring import autoplay
from scoring.engine import game as rules
from scoring.engine.ruling import decide
from scoring.engine.taps import Actor, Refused
from scoring.scenarios import BUILT_IN

GOALS = {1: 4, 10: 5, 500: 10}
SAMPLES = 10  # Of each kind of tap, where it can be undone and made again.


def choose(club: Club, game: rules.Game) -> autoplay.Move:
    """A move that the rules accept, made by a player about half the time."""
    random = club.random
    while True:
        beside: list[autoplay.Move] = [
            ("referee", "undo", {"entry": [str(game.latest.newest)]}),
            ("referee", "desk.look", {"side": ["red"]}),
            ("red", "desk.summon", {"side": ["red"]}),
            ("referee", "desk.answer", {}),
            ("referee", "desk.note", {"text": [f"Note {game.version}"]}),
        ]
        options = [random.choice(beside)] if random.random() < 0.08 else []
        for actor, do, values in (*options, *autoplay.moves(game, random, mischief=0.1)):
            actors: tuple[Actor, ...] = ("red", actor) if random.random() < 0.5 else (actor,)
            for who in actors:
                with suppress(Refused):
                    decide(game, who, do, values, random=random)
                    return who, do, values


def _send(club: Club, row: Game, watchers: Watchers, move: autoplay.Move) -> tuple[float, Answer]:
    actor, do, values = move
    time.sleep(0.005)  # Let the last tap's work end. People are far slower than this.
    form = values | {"tap": [do], "seen": [str(row.version)]}
    sent = club.devices[actor].send(f"/games/{row.pk}/", form)
    seconds = watchers.have(row.version + 1) - sent
    answer = club.devices[actor].receive()
    assert answer.status == 200, (do, answer.text[:300])
    row.refresh_from_db()
    return seconds, answer


def _can_repeat(club: Club, row: Game, move: autoplay.Move) -> bool:
    """Whether the newest tap could be undone and then made again."""
    game = load(row)
    try:
        undo = decide(game, "referee", "undo", {"entry": [str(game.version)]}, random=club.random)
        decide(game.extended([undo]), *move, random=club.random)
    except Refused:
        return False
    return True


def _tap(
    club: Club, row: Game, watchers: Watchers, timings: dict[str, Timing], group: str, goal: int
) -> None:
    """With a `group`, a kind of tap that has too few timings is made several times over."""
    actor, do, values = move = choose(club, load(row))
    name = f"{do}, {'referee' if actor == 'referee' else 'player'}"
    if name not in timings:
        form = values | {"tap": [do], "seen": [str(row.version)]}
        queries = club.queries(actor, f"/games/{row.pk}/", form)
        timings[name] = Timing(group, name, goal, queries=queries)
    timing = timings[name]
    while True:
        seconds, answer = _send(club, row, watchers, move)
        timing.add(seconds, club.floor())
        timing.size = answer.size
        if not group or len(timing.seconds) >= SAMPLES or not _can_repeat(club, row, move):
            return
        _send(club, row, watchers, ("referee", "undo", {"entry": [str(row.version)]}))


def every_kind(club: Club, rounds: int) -> Iterator[Timing]:
    """Whole games of every scenario, and at ten times the size both the set-up and the battle."""
    for size, times in SIZES.items():
        timings: dict[str, Timing] = {}
        games = [
            club.new_game(scenario, times) for scenario in BUILT_IN * (rounds if times == 1 else 1)
        ]
        if times > 1:
            games += [club.in_battle(scenario, times) for scenario in BUILT_IN * rounds]
        for game in games:
            row = club.store(game)
            with closing(Watchers(club.devices["watcher"], row.pk, 1)) as watchers:
                while row.status == Game.PLAYING:
                    _tap(club, row, watchers, timings, f"Taps ({size}), {club.name}", GOALS[1])
                    if times > 1 and not game.state.turn and load(row).state.turn:
                        break
            Game.objects.filter(pk=row.pk).update(archived=True)
        yield from (timings[name] for name in sorted(timings))


def crowds(club: Club, taps: int) -> Iterator[Timing]:
    for size, times in SIZES.items():
        for count in (10, 500):
            timings, left = dict[str, Timing](), taps
            while left:
                row = club.store(club.in_battle(FULLEST, times))
                with closing(Watchers(club.devices["watcher"], row.pk, count)) as watchers:
                    while left and row.status == Game.PLAYING:
                        _tap(club, row, watchers, timings, "", GOALS[count])
                        left -= 1
            seconds = [one for timing in timings.values() for one in timing.seconds]
            floors = [one for timing in timings.values() for one in timing.floors]
            group = f"A tap, to the last of {count} watchers ({size})"
            yield Timing(group, club.name, GOALS[count], seconds, floors=floors)


def _footprint(club: Club) -> tuple[str, ...]:
    process = psutil.Process(club.server.pid)
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(*) - 1 FROM pg_stat_activity WHERE datname = current_database() "
            "AND backend_type = 'client backend' AND application_name <> 'floor'"
        )
        (connections,) = cursor.fetchone()
    megabytes = process.memory_info().rss / 1e6
    sockets = len(process.net_connections())
    return f"{megabytes:.0f}", str(connections), str(process.num_threads()), str(sockets)


def full_room(club: Club) -> Iterator[tuple[str, ...]]:
    """Eight tables in play and 500 phones watching them, three times over."""
    yield "Before", *_footprint(club)
    for night in (1, 2, 3):
        with ExitStack() as stack:
            rows = [club.store(club.in_battle(FULLEST, 1)) for _ in range(8)]
            crowd = (Watchers(club.devices["watcher"], row.pk, 63) for row in rows)
            tables = [
                (row, stack.enter_context(closing(w))) for row, w in zip(rows, crowd, strict=True)
            ]
            for row, watchers in tables * 10:
                if row.status == Game.PLAYING:
                    _tap(club, row, watchers, {}, "", 0)
            yield f"8 tables and 504 phones, time {night}", *_footprint(club)
    time.sleep(1)
    yield "After they have gone", *_footprint(club)
