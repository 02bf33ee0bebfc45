"""Saying what each automatic backup holds, and what restoring one would take away."""

from contextlib import suppress
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import msgspec
from django.db import DatabaseError

from games.backups import folder
from games.backups.errors import BackupError
from games.backups.folder import Copy
from games.backups.manifest import Manifest, member
from games.backups.opening import Backup, Fingerprint
from games.models import Game
from rosters.models import Player, Roster

# What a referee calls the parts of a club, each with the starts of its tables' names in a backup.
_PARTS = {
    "games": ("games.", "entries"),
    "players": ("players",),
    "rosters": ("rosters", "units"),
    "campaigns": ("campaign", "adjustments", "round", "pairing", "attendance"),
    "house rules": ("house",),
}


class Listed(NamedTuple):
    copy: Copy
    manifest: Manifest | None  # None if the file cannot be read.
    changed: list[str]  # The parts of the club that differ from the backup before it.


@lru_cache(maxsize=512)
def _outline(copy: Copy) -> tuple[Manifest | None, Fingerprint]:
    with suppress(BackupError, OSError), copy.path.open("rb") as file:
        backup = Backup(file)
        return backup.manifest, backup.fingerprint
    return None, {}


def _changed(now: Fingerprint, before: Fingerprint) -> list[str]:
    names = [name for name in now.keys() & before.keys() if now[name] != before[name]]
    return [part for part, starts in _PARTS.items() if any(n.startswith(starts) for n in names)]


def listing() -> list[Listed]:
    listed = []
    for copy, earlier in pairwise([*folder.copies(), None]):
        assert copy
        manifest, fingerprint = _outline(copy)
        changed = _changed(fingerprint, _outline(earlier)[1]) if earlier else []
        listed.append(Listed(copy, manifest, changed))
    return listed


class Losses(NamedTuple):
    """The names of what the club has now and a backup has not."""

    games: list[str]
    later_play: list[str]  # Games that the backup has, but at an earlier point.
    players: list[str]
    rosters: list[str]


class _SavedGame(msgspec.Struct):
    origin: str
    version: int


class _SavedName(msgspec.Struct):
    id: int
    name: str


def losses(backup: Backup) -> Losses | None:
    """None if the two cannot be compared, because either is damaged."""
    try:
        games = msgspec.json.Decoder(_SavedGame).decode_lines(_text(backup, "games"))
        versions = {game.origin: game.version for game in games}
        lost, later_play = [], []
        columns = "origin", "version", "red_player__name", "blue_player__name", "scenario_title"
        for origin, version, red, blue, title in Game.objects.order_by("-id").values_list(*columns):
            if origin not in versions:
                lost.append(f"{red} v {blue}, {title}")
            elif version > versions[origin]:
                later_play.append(f"{red} v {blue}, {title}")
        players, rosters = _missing(backup, "players", Player), _missing(backup, "rosters", Roster)
    except (DatabaseError, ValueError):
        return None
    return Losses(lost, later_play, players, rosters)


def _text(backup: Backup, name: str) -> bytes:
    return b"".join(backup.chunks(member(name))) if backup.manifest.count(name) else b""


def _missing(backup: Backup, name: str, model: type[Player | Roster]) -> list[str]:
    rows = msgspec.json.Decoder(_SavedName).decode_lines(_text(backup, name))
    saved = {(row.id, row.name) for row in rows}
    return [row[1] for row in model.objects.values_list("id", "name") if row not in saved]
