"""A served club, with a device for each role and games of both sizes to play."""

import uuid
from collections.abc import Callable
from random import Random
from typing import Any

import dj_database_url
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils.timezone import localdate
from msgspec.structs import replace

from benchmark.wire import Device
from games.access import passes
from games.access.visitors import Role
from games.demo.club import enlist, opened
from games.demo.lists import unit, worked_lists
from games.log import writing
from games.models import Game
from rosters.models import Player, Roster
from scoring import autoplay
from scoring.engine import game as rules
from scoring.engine.ruling import start
from scoring.engine.scenario import Scenario

USUAL_ENTRIES = 60
SIZES = {"usual": 1, "ten times": 10}


class Club:
    def __init__(self, server: Any, name: str, floor: Callable[[], float]) -> None:
        self.server, self.name, self.floor, self.random = server, name, floor, Random(2)
        connection.close()
        address = dj_database_url.parse(server.database_url)
        connection.settings_dict.update(
            {key: address.get(key) for key in ("HOST", "PORT", "USER", "PASSWORD", "NAME")}
        )
        self.players = {
            side: Player.objects.create(name=f"Timed {side}") for side in ("red", "blue")
        }
        links = {
            "referee": passes.link_path(Role.REFEREE),
            "watcher": passes.link_path(Role.WATCHER),
        }
        keys = {role: link.split("/")[2] for role, link in links.items()}
        for side, player in self.players.items():
            keys[side] = passes.pair(passes.pairing_path(player.pk).split("/")[2]) or ""
        self.devices = {role: Device(server.port, key) for role, key in keys.items()}
        self.lists = {
            (key, times): self._list(key, times)
            for key in worked_lists()
            for times in SIZES.values()
        }

    def _list(self, key: str, times: int) -> Any:
        (side, system), (name, faction, units) = key.split(), worked_lists()[key]
        unique = {"general", "leader", "army_standard"}
        copies = [
            unit(f"{one.name} {n}", float(one.cost), *(set(one.tags) - unique), size=one.size)
            for n in range(2, times + 1)
            for one in units
        ]
        return enlist(self.players[side], f"{name} ×{times}", faction, system, units + copies)

    def fill_rosters(self, total: int) -> None:
        """Add players with five lists each, until the club has that many."""
        keys = list(worked_lists())
        for n in range(total - Roster.objects.count()):
            key = keys[n % len(keys)]
            name, faction, units = worked_lists()[key]
            player = Player.objects.get_or_add(f"Member {n // 5}")
            enlist(player, f"{name} {n}", faction, key.split()[1], units)
        connection.cursor().execute("ANALYZE")

    def new_game(self, scenario: Scenario, times: int) -> rules.Game:
        red, blue = (self.lists[f"{side} {scenario.system}", times] for side in self.players)
        setup = opened(scenario, red, blue, 0).state.setup
        return rules.replay([start(replace(setup, players_score=True), writing.now())])

    def in_battle(self, scenario: Scenario, times: int) -> rules.Game:
        """A game in turn 1 whose log is as long as a whole game's, or `times` that."""
        game = self.new_game(scenario, times)
        while game.version < USUAL_ENTRIES * times or not game.state.turn:
            after = autoplay.play_one(
                game, self.random, mischief=0.2 * bool(game.state.turn), pace=1
            )
            if not game.state.turn or (
                after.state.step == game.state.step and not after.state.over
            ):
                game = after
        return game

    def store(self, game: rules.Game) -> Game:
        return writing.store(
            game,
            origin=uuid.uuid4().hex,
            played_on=localdate(),
            table_number=Game.objects.first_free_table(),
        )

    def queries(self, role: str, path: str, form: dict[str, list[str]] | None = None) -> int:
        """Counted by making the same request in this process, and rolling it back."""
        client = Client(headers={"host": "localhost", "cookie": self.devices[role].cookie})
        with transaction.atomic():
            with CaptureQueriesContext(connection) as made:
                if form is None:
                    client.get(path)
                else:
                    client.post(path, form, headers={"hx-request": "true"})
            transaction.set_rollback(True)
        return sum("SAVEPOINT" not in query["sql"] for query in made)
