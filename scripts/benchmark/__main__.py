import argparse
import os
import time
from collections.abc import Iterable
from contextlib import ExitStack
from statistics import median

import django

os.environ.pop("DATABASE_URL", None)
os.environ.pop("TABLEMARSHAL_DATA_DIR", None)
# Playwright parks an event loop in this thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from benchmark import chores, chronicle, figures, floor, pages, phone, progress, rounds, taps  # noqa: E402
from benchmark.club import Club  # noqa: E402
from tests.servers import Server  # noqa: E402

PARTS = ("pages", "taps", "crowds", "rounds", "warbands", "chronicle", "phone", "room", "chores")
RUNS, ROSTERS = 11, 1000

parser = argparse.ArgumentParser("bench.py", description="Time the real server, on loopback.")
parser.add_argument("--games", type=int, default=5000, help="the club's size, or 0 for the sample")
parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
parser.add_argument("--all", action="store_true", help="list every page and every kind of tap")
options = parser.parse_args()
parts = options.only or PARTS


def report(found: Iterable[figures.Timing]) -> None:
    timings = list(found)
    if floors := [one for timing in timings for one in timing.floors]:
        print(f"The median floor is {median(floors) * 1000:.2f} ms, of {len(floors):,} taken.\n")
    print(figures.slowest(timings), flush=True)
    if options.all:
        print(figures.everything(timings), flush=True)


def show(heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    print(figures.table(heads, rows), flush=True)


began = time.perf_counter()
with Server(demo=True, games=options.games) as server, ExitStack() as stack:
    name = f"{options.games:,} games" if options.games else "sample club"
    print(f"`demo` took {time.perf_counter() - began:.0f} s to serve the {name}.\n", flush=True)
    club = Club(server, name, stack.enter_context(floor.served(server.database_url)))
    if options.games:
        club.fill_rosters(ROSTERS)
    for part, measure in (
        ("pages", pages.pages(club, RUNS)),
        ("taps", taps.every_kind(club, rounds=1)),
        ("crowds", taps.crowds(club, 30)),
        ("rounds", rounds.rounds(club, RUNS)),
        ("warbands", progress.progress(club, RUNS)),
        ("chronicle", chronicle.chronicle(club)),
    ):
        if part in parts:
            report(measure)
    if "phone" in parts:
        show(["A phone's first load", "Bytes"], pages.first_loads(club))
        show(["An update", "Median bytes", "Most", "Over 2 KB"], phone.update_sizes(club))
        show(["A tap, until drawn", "Median ms", "Most"], phone.drawing_times(club))
    if "room" in parts:
        show(["The app", "MB", "Database connections", "Threads", "Sockets"], taps.full_room(club))
    stack.close()  # The chores need no floor, and they stop PostgreSQL.
    if "chores" in parts:
        report([*chores.chores(club, RUNS), chores.start_up(club)])
