"""What a backup holds: a ZIP archive of a manifest and one JSON Lines file for each table."""

from datetime import datetime
from importlib.metadata import version
from typing import Annotated, NamedTuple

from django.db.models import Model
from msgspec import Meta, Struct

from games.models import (
    Adjustment,
    Campaign,
    Entry,
    Feat,
    Game,
    HouseScenario,
    HouseValue,
    Pass,
    Seat,
    Submission,
)
from rosters.models import Player, Roster, Unit

FORMAT, VERSION = "tablemarshal-backup", 1
RELEASE = version("tablemarshal")
MANIFEST = "manifest.json"
# Not .zip, which Safari would unpack and throw away.
SUFFIX = ".tmbackup"


class BackupError(Exception):
    """One sentence that gives the cause. The club has not changed."""


class Part(NamedTuple):
    """One table. All of its columns are saved, whatever the database has at the time."""

    model: type[Model]
    order: tuple[str, ...] = ("id",)
    left_out: tuple[str, ...] = ()
    # Columns that older backups have: each one's present name, or None if it was dropped.
    former: dict[str, str | None] = {}

    @property
    def table(self) -> str:
        return self.model._meta.db_table


PARTS = {
    "players": Part(Player),
    "rosters": Part(Roster),
    "units": Part(Unit),
    "campaigns": Part(Campaign),
    "campaign_players": Part(Campaign.players.through),
    "campaign_rosters": Part(Campaign.rosters.through),
    "adjustments": Part(Adjustment),
    "house_values": Part(HouseValue, ("key",)),
    "house_scenarios": Part(HouseScenario),
    "games": Part(Game),
    "entries": Part(Entry, ("game_id", "number")),
    # Seats and the games' summaries are rebuilt on restore. The saved ones stand in only for a
    # log that cannot be read, so that its result stays in the standings.
    "seats": Part(Seat, ("game_id", "side"), left_out=("id",)),
}
# Passes belong to the laptop, not the club. Feats are rebuilt from the logs.
NOT_SAVED: tuple[type[Model], ...] = (Pass, Feat, Submission)


class Contents(Struct, frozen=True):
    columns: list[str]
    rows: int


class Stamp(Struct, frozen=True):
    """The part of the manifest that every version of the format has."""

    format: str
    version: int
    release: Annotated[str, Meta(pattern=r"^[0-9]{1,4}\.[0-9]{1,4}[\w.+]{0,30}$")]


class Manifest(Stamp, frozen=True):
    made: Annotated[datetime, Meta(tz=True)]
    tables: dict[str, Contents]

    def count(self, name: str) -> int:
        return self.tables[name].rows if name in self.tables else 0


def member(name: str) -> str:
    return f"{name}.jsonl"
