"""Every page that the URLs name, for each role that may open it."""

import re
from collections.abc import Iterator
from typing import Any

from django.urls import URLResolver, get_resolver

from benchmark.club import SIZES, Club
from benchmark.figures import Timing
from benchmark.wire import Device
from games.access.visitors import Role
from games.models import Campaign, Game, Seat
from rosters.models import Unit
from scoring import autoplay
from scoring.scenarios import built_in

GOAL = 4
ROLES = {"referee": Role.REFEREE, "red": Role.PLAYER, "watcher": Role.WATCHER}
FULLEST = built_in("heroes_and_treasure", "warband")


def _routes(patterns: list[Any]) -> Iterator[tuple[str, Role]]:
    for item in patterns:
        if isinstance(item, URLResolver):
            yield from _routes(item.url_patterns)
        elif not str(item.pattern).endswith("live/"):
            yield f"/{item.pattern}", item.callback.least_role


def _subjects(club: Club) -> dict[str, dict[str, object]]:
    """What fills each kind of address in: the largest of its kind, and games of both sizes."""
    games: dict[str, object] = {}
    for size, times in SIZES.items():
        game = club.in_battle(FULLEST, times)
        games[f"{size}, in play"] = club.store(game).pk
        games[f"{size}, finished"] = club.store(autoplay.play_out(game, club.random)).pk
    seat = Seat.objects.exclude(game__campaign=None).latest("id")
    big = club.lists["red warband", 10].roster.pk
    return {
        "games": games,
        "rosters": {"usual": seat.roster_id, "ten times": big},
        "players": {"": seat.player_id},
        "player": {"": seat.player_id},
        "units": {"": Unit.objects.filter(roster=seat.roster_id).earliest("id").pk},
        "campaigns": {"": Campaign.objects.earliest("id").pk},
        "scenarios": {"": FULLEST.key},
    }


def _addresses(club: Club) -> Iterator[tuple[str, str, Role]]:
    subjects = _subjects(club)
    for route, least in _routes(get_resolver().url_patterns):
        if route.count("<") > 1:
            continue  # Warbands and rounds time their own.
        if not (blank := re.search(r"([^/]+)/(<[^>]+>)", route)):
            yield route, route, least
            continue
        for label, value in subjects.get(blank[1], {}).items():
            name = route.replace(blank[2], "…") + (f" ({label})" if label else "")
            yield name, route.replace(blank[2], str(value)), least
    player = subjects["players"][""]
    for query in ("q=raven", "q=hunt", f"player={player}&result=win", "result=finished", "page=40"):
        yield f"/history/?{query}", f"/history/?{query}", Role.WATCHER


def pages(club: Club, runs: int) -> Iterator[Timing]:
    for name, path, least in _addresses(club):
        for role in (role for role in ROLES if ROLES[role] >= least):
            first = club.devices[role].ask(path)
            if first.status != 200:
                continue
            download = first.download
            group, goal = ("Downloads", None) if download else ("Pages", GOAL)
            timing = Timing(f"{group}, {club.name}", f"{name}, {role}", goal, size=first.size)
            for _ in range(3 if download else runs):
                timing.add(club.devices[role].ask(path).seconds, club.floor())
            # So that this process has the game in memory, as the server has.
            club.queries(role, path)
            timing.queries = club.queries(role, path)
            yield timing
    old = Game.objects.exclude(campaign=None).order_by("id").values_list("pk", flat=True)[:40]
    for page, games in (("", old[:20]), ("report/", old[20:])):
        timing = Timing(f"Pages, {club.name}", f"/games/…/{page} (not in memory)", GOAL)
        for pk in games:
            timing.add(club.devices["watcher"].ask(f"/games/{pk}/{page}").seconds, club.floor())
        yield timing


def first_load(device: Device, path: str) -> int:
    """Compressed bytes of a page and of all that it may ask for, but for the one font."""
    page = device.ask(path)
    assets = set(re.findall(r'(?:src|href)="(/static/[^"]+)"', page.text))
    # A script asks for the relay, and a stylesheet for the game's emblem and trim.
    assets |= {f"/static/{name}" for name in ("relay.js", "warband.svg", "wire.svg")}
    return page.size + sum(device.ask(asset).size for asset in assets)


def first_loads(club: Club) -> Iterator[tuple[str, int]]:
    games = {size: club.store(club.in_battle(FULLEST, times)).pk for size, times in SIZES.items()}
    for role, who in (("watcher", "a watcher"), ("red", "a player who keeps the score")):
        yield f"The tables, for {who}", first_load(club.devices[role], "/")
        for size, pk in games.items():
            yield f"A game ({size}), for {who}", first_load(club.devices[role], f"/games/{pk}/")
