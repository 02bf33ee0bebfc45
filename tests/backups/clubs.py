"""A small club with a row in every table, and ways to look inside a backup or to spoil one."""

import json
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.db import connection

from games.backups import restoring, saving
from games.models import Adjustment, Campaign, HouseScenario, HouseValue
from rosters.models import Player
from scoring import codec
from scoring.scenarios import BUILT_IN
from tests import tables
from tests.factories import PlayerFactory

AWKWARD = 'Zoë \\. "Ö" \\n\t\x01\x02\r\n\u2028 🎲 שלום %s'


def fill():
    """Returns a finished game, and one whose Marks and Asset are sealed."""
    lists = tables.rosters(red=PlayerFactory(name=AWKWARD))
    roster = lists["red army"].roster
    campaign = Campaign.objects.create(name="The Long Road")
    campaign.players.add(roster.player)
    campaign.rosters.add(roster)
    Adjustment.objects.create(
        campaign=campaign, player=roster.player, points=-2, reason="Late", made_on=date(2027, 1, 1)
    )
    HouseValue.objects.create(key="victory.per", value="50")
    HouseScenario.objects.create(title="Ours", declaration=codec.encode(BUILT_IN[0]))
    finished = tables.worked("T3", lists, campaign=campaign)
    return finished, tables.worked("H1", lists, until=20)


def taken():
    return saving.in_memory().getvalue()


def restore(data):
    return restoring.restore(BytesIO(data))


def unpacked(data):
    with ZipFile(BytesIO(data)) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def content(data):
    """Each table's rows, less what a restore changes: its notes in logs, and rebuilt rows' ids."""
    tables = {name: rows(data, name) for name in manifest(data)["tables"]}
    for name in tables.keys() & {"seats", "games_appearance"}:
        tables[name] = sorted((row | {"id": 0} for row in tables[name]), key=repr)
    if "entries" in tables:
        tables["entries"] = [row for row in tables["entries"] if not is_restore_note(row)]
        tables["games"] = [row | {"version": 0, "updated": ""} for row in tables["games"]]
    return tables


def is_restore_note(entry):
    return "club.restored/1" in entry["events"]


def manifest(data):
    return json.loads(unpacked(data)["manifest.json"])


def rows(data, table):
    return [json.loads(line) for line in unpacked(data)[f"{table}.jsonl"].splitlines()]


def everything():
    return content(taken())


def packed(files):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return file.getvalue()


def stamped(data, **changes):
    files = unpacked(data)
    return packed(
        files | {"manifest.json": json.dumps(json.loads(files["manifest.json"]) | changes)}
    )


def edited(data, table, change):
    """The backup with each of a table's rows changed, and a manifest that agrees."""
    new = [changed for row in rows(data, table) if (changed := change(row))]
    listed = json.loads(unpacked(data)["manifest.json"])["tables"]
    listed[table] = {"columns": list(new[0]), "rows": len(new)}
    lines = "".join(f"{json.dumps(row)}\n" for row in new)
    return stamped(packed(unpacked(data) | {f"{table}.jsonl": lines}), tables=listed)


def wipe():
    with connection.cursor() as cursor:
        cursor.execute(
            "TRUNCATE rosters_player, games_campaign, games_housevalue, games_housescenario "
            "RESTART IDENTITY CASCADE"
        )
    assert not Player.objects.exists()
