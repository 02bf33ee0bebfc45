"""A file that cannot be restored says why, and changes nothing."""

from random import Random

import pytest

from games.backups import files, folder, opening
from games.backups.errors import BackupError
from tests.backups import clubs
from tests.backups.clubs import edited, packed, stamped, unpacked
from tests.factories import PlayerFactory


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


def without(data, name):
    return packed({each: text for each, text in unpacked(data).items() if each != name})


def bad_files(good):
    files = unpacked(good)
    yield "is empty", b""
    yield "not a Table Marshal backup", b"%PDF-1.7 an army list"
    yield "not a Table Marshal backup", packed({"list.ros": "<roster/>"})
    yield "not a Table Marshal backup", packed({"manifest.json": '{"name": "an add-on"}'})
    yield "not a Table Marshal backup", packed({"manifest.json": '{"a":' + "[" * 100_000})
    yield "cut off", good[: len(good) // 2]
    yield "cut off", good[:-1]
    yield "fails its check", flipped(good, good.index(b"entries.jsonl") + 500)
    yield "newer .*format 3", stamped(good, version=3, tables="anything")
    yield "newer .*99.0.0", stamped(good, release="99.0.0")
    yield "players have .nickname", edited(good, "players", lambda row: row | {"nickname": ""})
    yield "newer .*games.9999_later", stamped(good, migrations={"games": "9999_later"})
    yield "which no club has", stamped(good, migrations={"rosters": "0001_initial"})
    yield "manifest cannot be read", stamped(good, made="yesterday")
    yield "leaves out", stamped(good, tables={})
    yield "units.jsonl is missing", without(good, "units.jsonl")
    yield "has 0 rows", packed(files | {"entries.jsonl": ""})
    yield "its players holds a value", packed(files | {"players.jsonl": "{\n}\n"})
    yield "its players holds a value", packed(files | {"players.jsonl": b"\xff\0\n1\n"})
    yield "its players", packed(files | {"players.jsonl": "[" * 500_000 + "\n1\n"})
    yield "its players holds a value", edited(good, "players", lambda r: r | {"name": "x" * 121})
    yield "its units holds a value", edited(good, "units", lambda row: row | {"cost": 1e30})
    yield "its games holds a value", edited(good, "games", lambda r: r | {"played_on": "infinity"})
    yield "its players is incomplete", edited(good, "players", lambda row: row | {"id": 1})
    yield "belongs to nothing", edited(good, "entries", lambda row: row | {"game_id": 10**9})


@pytest.mark.slow
def test_each_fault_is_named_and_nothing_changes(club, backups_folder):
    good = clubs.taken()
    later = PlayerFactory()
    before = clubs.everything()
    for cause, data in bad_files(good):
        with pytest.raises(BackupError, match=f"{cause}.*nothing was changed"):
            clubs.restore(data)
    assert clubs.everything() == before
    assert not folder.copies()
    assert PlayerFactory().pk == later.pk + 1


def test_any_damage_is_refused_or_harmless(club):
    good, random = clubs.taken(), Random(5)
    ends = [*range(60), *range(len(good) - 900, len(good))]
    refused = 0
    for at in [*random.sample(range(len(good)), 100), *ends]:
        try:
            backup = opening.Backup(clubs.BytesIO(flipped(good, at)))
            backup.check()
        except BackupError:
            refused += 1
        else:
            read = {name: b"".join(backup.chunks(name)) for name in unpacked(good)}
            assert read == unpacked(good)
    assert refused > 100


@pytest.mark.parametrize(
    ("limit", "cause"), [("LARGEST", "is"), ("LARGEST_UNPACKED", "unpacks to")]
)
def test_an_oversized_file_is_refused(club, monkeypatch, limit, cause):
    good = clubs.taken()
    monkeypatch.setattr(opening, limit, len(good) - 1)
    with pytest.raises(BackupError, match=f"{cause} over the limit"):
        clubs.restore(good)


def test_a_path_that_is_no_file_is_named(db, tmp_path):
    with pytest.raises(BackupError, match=r"nowhere.* cannot be read"):
        files.restore(tmp_path / "nowhere")
    with pytest.raises(BackupError, match="is not a file"):
        files.backup(tmp_path)
    with pytest.raises(BackupError, match="cannot be saved as"):
        files.backup(tmp_path / "nowhere" / "club")
