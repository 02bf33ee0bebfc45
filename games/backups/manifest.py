"""What a backup holds: a ZIP archive of a manifest and one JSON Lines file for each table."""

from datetime import datetime
from importlib.metadata import version
from typing import Annotated

from msgspec import Meta, Struct

FORMAT, VERSION = "tablemarshal-backup", 2
RELEASE = version("tablemarshal")
MANIFEST = "manifest.json"
# Not .zip, which Safari would unpack and throw away.
SUFFIX = ".tmbackup"

# These belong to the laptop, not the club, so no backup holds them.
LAPTOP_TABLES = {"games_pass", "games_restore", "games_submission"}
# Format 1 gave these tables shorter names, which they keep. Any other goes by its own name.
_SHORT_NAMES = {
    "rosters_player": "players",
    "rosters_roster": "rosters",
    "rosters_unit": "units",
    "games_campaign": "campaigns",
    "games_campaign_players": "campaign_players",
    "games_campaign_rosters": "campaign_rosters",
    "games_adjustment": "adjustments",
    "games_housevalue": "house_values",
    "games_housescenario": "house_scenarios",
    "games_game": "games",
    "games_entry": "entries",
    "games_seat": "seats",
}
# Format 1 does not name its migrations. It was only ever written at these.
FORMAT_1_MIGRATIONS = {"games": "0002_entries_never_change", "rosters": "0001_initial"}


class Contents(Struct, frozen=True):
    columns: list[str]
    rows: int


class Header(Struct, frozen=True):
    """The part of the manifest that every version of the format has."""

    format: str
    version: int
    release: Annotated[str, Meta(pattern=r"^[0-9]{1,4}\.[0-9]{1,4}[\w.+]{0,30}$")]


class Manifest(Header, frozen=True):
    made: Annotated[datetime, Meta(tz=True)]
    tables: dict[str, Contents]
    # The latest migration of each app that the database had.
    migrations: dict[str, str] = {}
    # Phrases that tell this backup from the next, such as which game was played last.
    highlights: list[str] = []

    def count(self, name: str) -> int:
        return self.tables[name].rows if name in self.tables else 0


def saved_name(table: str) -> str:
    return _SHORT_NAMES.get(table, table)


def member(name: str) -> str:
    return f"{name}.jsonl"
