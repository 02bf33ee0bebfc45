import argparse
import os
import time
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

PARTS = ("pages", "taps", "crowds", "chronicle", "rounds", "warbands", "phone", "room", "chores")
RUNS = 15

parser = argparse.ArgumentParser("bench.py", description="Time the real server, on loopback.")
parser.add_argument("--games", type=int, default=5000, help="the larger club's size, or 0 for none")
parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
parser.add_argument("--all", action="store_true", help="list every page and every kind of tap")
options = parser.parse_args()
parts = options.only or PARTS
timings: list[figures.Timing] = []
tables: list[str] = []

for games in dict.fromkeys((0, options.games)):
    began = time.perf_counter()
    with Server(demo=True, games=games) as server, ExitStack() as stack:
        name = f"{games:,} games" if games else "sample club"
        timings.append(
            figures.Timing(f"demo, {name}", "the command", None, [time.perf_counter() - began])
        )
        club = Club(server, name, stack.enter_context(floor.served(server.database_url)))
        for part, measure in (
            ("pages", pages.pages(club, RUNS)),
            ("taps", taps.every_kind(club, rounds=1)),
            ("crowds", taps.crowds(club, 30)),
            ("rounds", rounds.rounds(club, RUNS)),
            ("warbands", progress.progress(club, RUNS)),
            ("chronicle", chronicle.chronicle(club)),
        ):
            if part in parts:
                timings += measure
        if "pages" in parts:
            tables.append(
                figures.table([f"A phone's first load, {name}", "Bytes"], pages.first_loads(club))
            )
        if "phone" in parts:
            heads: tuple[str, ...] = f"An update, {name}", "Median bytes", "Most", "Over 2 KB"
            tables.append(figures.table(heads, phone.update_sizes(club)))
            heads = f"A tap, until drawn, {name}", "Median ms", "Most"
            tables.append(figures.table(heads, phone.drawing_times(club)))
        if "room" in parts:
            heads = f"The app, {name}", "MB", "Database connections", "Threads", "Sockets"
            tables.append(figures.table(heads, taps.full_room(club)))
        stack.close()  # The chores need no floor, and they stop PostgreSQL.
        if "chores" in parts:
            timings += [*chores.chores(club, RUNS), chores.start_up(club)]

if floors := [one for timing in timings for one in timing.floors]:
    print(f"The median floor is {median(floors) * 1000:.2f} ms, of {len(floors):,} taken.\n")
print(figures.slowest(timings), *tables, sep="\n")
if options.all:
    print(figures.everything(timings))
