"""A warband's pages and taps, late in a campaign, and New game's preview."""

import time
from collections.abc import Iterator
from contextlib import closing, suppress

from django.db import transaction

from benchmark.club import Club
from benchmark.figures import Timing
from benchmark.pages import FULLEST, GOAL
from games.access.guard import COOKIE
from games.models import Campaign, Warband
from games.play.starting import Lineup, setup_of
from games.warband_pages.loading import Loaded, find
from games.warbands import writing
from scoring import autoplay
from scoring.engine.game import replay
from scoring.engine.ruling import start
from scoring.engine.taps import Refused
from scoring.warbands.autoplay import random_tap
from tests import driver

GAMES = 12


def _fight(club: Club, campaign: Campaign, pair: list[Warband]) -> None:
    red, blue = (Lineup.of(warband.roster) for warband in pair)
    setup = setup_of(scenario=FULLEST, red=red, blue=blue, campaign=campaign)
    row = club.store(autoplay.play_out(replay([start(setup, time.time())]), club.random))
    row.campaign = campaign
    row.save(update_fields=["campaign"])


def _timed(
    club: Club, name: str, path: str, runs: int, form: dict[str, list[str]] | None = None
) -> Timing:
    timing, device = Timing(f"Warbands' pages, {club.name}", name, GOAL), club.devices["referee"]
    timing.size = device.ask(path, form).size
    for _ in range(runs):
        timing.add(device.ask(path, form).seconds, club.floor())
    club.queries("referee", path, form)
    timing.queries = club.queries("referee", path, form)
    return timing


def _accepted_tap(club: Club, loaded: Loaded) -> tuple[str, dict[str, list[str]]]:
    while True:
        do, values = random_tap(loaded.now, club.random)
        with suppress(Refused), transaction.atomic():
            writing.tap(*loaded.ids, "referee", do, values)
            transaction.set_rollback(True)
            return do, values


def _taps(club: Club, ids: tuple[int, int], path: str, timings: dict[str, Timing]) -> None:
    """One game's steps, each timed until a second device has it."""
    device, loaded = club.devices["referee"], Loaded.of(find(*ids))
    watcher = driver.Device(club.server)
    watcher.http.cookies.set(COOKIE, club.devices["watcher"].key)
    with closing(watcher.follow(path)) as stream:
        stream.reaches(loaded.log.version)
        while step := loaded.now.step:
            do, values = _accepted_tap(club, loaded)
            form = values | {"tap": [do], "seen": [str(loaded.log.version)]}
            if step.key not in timings:
                queries = club.queries("referee", path, form)
                timings[step.key] = Timing(
                    f"Warbands' taps, {club.name}", step.key, GOAL, queries=queries
                )
            sent = device.send(path, form)
            stream.reaches(loaded.log.version + 1)
            seconds = time.perf_counter() - sent
            timings[step.key].size = device.receive().size
            timings[step.key].add(seconds, club.floor())
            loaded = Loaded.of(find(*ids))


def progress(club: Club, runs: int) -> Iterator[Timing]:
    """The sample club's campaign that is under way is played on, to its last game."""
    campaign = Campaign.objects.filter(steps__on=True).latest("id")
    pair = list(campaign.warbands.select_related("roster__player").order_by("-version")[:2])
    ids = campaign.pk, pair[0].roster_id
    home, timings = f"/campaigns/{ids[0]}/warbands/{ids[1]}/", dict[str, Timing]()
    while Loaded.of(find(*ids)).now.situation.played < GAMES:
        _taps(club, ids, f"{home}steps/", timings)
        _fight(club, campaign, pair)
    yield from timings.values()
    for page in ("", "steps/", "log/", "worksheet/"):
        yield _timed(club, f"/campaigns/…/warbands/…/{page}", home + page, runs)
    yield _timed(club, "/campaigns/…/warbands/", f"/campaigns/{campaign.pk}/warbands/", runs)
    chosen = {"campaign": campaign.pk, "red": pair[0].roster_id, "blue": pair[1].roster_id}
    form = {name: [str(pk)] for name, pk in chosen.items()}
    form |= {"scenario": [FULLEST.key], "earlier": ["yes"]}
    yield _timed(club, "New game's preview", "/games/new/", runs, form)
    yield _timed(club, "New game", "/games/new/", runs)
