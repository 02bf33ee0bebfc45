"""Encodings, files that are something else, limits, and damage."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.importers import Unreadable, read
from rosters.importers.command import show
from rosters.importers.listing import MAX_BYTES, MAX_COST, MAX_NAME
from scoring.engine.forces import MOST_UNITS
from tests.rosters import lists
from tests.rosters.lists import units, zipped
from tests.rosters.test_printouts import PRINTOUTS
from tests.rosters.test_text import LAYOUTS

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=300)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(e, "Yüzbaşı 龍 🐉") for e in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        ("utf-8", "فارس"),
        ("utf-8", "Żółć 👩‍💻"),
        ("cp1252", "Fée d’Été"),
        *[("cp1252", name) for name in ("Mère", "Señor Gato", "Søren", "Niccolò", "£5 Baron")],
        ("cp1251", "Боярин"),
    ],
)
def test_encodings_and_line_ends(encoding, name, end):
    text = f"{name} - 120{end}20 Spearmen - 160{end}"
    assert units(text.encode(encoding)) == [(name, 1, 120), ("Spearmen", 20, 160)]


def test_a_half_point_saved_by_windows():
    assert units("Baron - 120\nCatapult - 66½".encode("cp1252"))[1] == ("Catapult", 1, 66.5)


REFUSALS = {
    "a PDF": b"%PDF-1.7 ...",
    "an image": b"\x89PNG\r\n\x1a\n",
    "Word document": zipped(**{"word/document.xml": "", "other": ""}),
    "catalogue": zipped(cat='<catalogue name="Marsh"/>'),
    "game system": '{"gameSystem": {}}',
    "a web page": "<!DOCTYPE html><html></html>",
    "not a BattleScribe roster": '<!DOCTYPE r [<!ENTITY a "b">]><roster name="&a;"/>',
    "XML export is cut off": lists.ROS[:500],
    "JSON export is cut off": lists.COMPANION[:100],
    "packed file is cut off": zipped(ros=lists.ROS)[:200],
    "workbook is damaged": zipped(**{"xl/workbook.xml": "<", "other": ""}),
    "far more cells": zipped(**{"xl/workbook.xml": "", "xl/sheet.xml": "<c/>" * 200_001}),
    "exactly one list": zipped(a=lists.ROS, b=lists.ROS),
    "not a list from": '{"hello": 1}',
    "lost its start": lists.COMPANION[5:],
    "no Name column": "Count,Cost\n1,90",
    "a link": "https://example.invalid/list/1",
    "nothing here": b" \n",
    "binary data": "Baron\0 - 120",
    "not a usable number": lists.COMPANION.replace("120", "NaN"),
    "“1E\\+999”": lists.COMPANION.replace("120", "1e999"),
    "not between 0 and 99,999": "Baron - 1000000",
    "not between 1 and 999": "5000 Rats - 100",
    "over 5 MB": b" " * (MAX_BYTES + 1),
    "packed or unpacked": zipped(ros=" " * (MAX_BYTES + 1)),
    "more than 500 units": "Baron - 10\n" * (MOST_UNITS + 1),
    "10,000 lines": "a\n" * 10_001,
    "than 10,000": ("a, 1; " * 100 + "a, 1\n") * 100,
    "300,000 characters": "a " * 150_001,
    "100,000 parts": "[" + "[]," * 100_000 + "[]]",
    "levels deep": "[" * 100_000,
    "more than 64 levels": "<roster>" + "<a>" * 100,
    "nested more than": '{"roster":' * 70 + "1" + "}" * 70,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_its_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause])


def test_a_very_long_name_is_cut_with_a_note():
    listing = read("Baron" * 40 + " - 120")
    assert len(listing.entries[0].name) == MAX_NAME
    assert "was cut to 120 characters" in listing.notes[0]


def gives_a_roster_or_a_sentence(data):
    try:
        listing = read(data)
    except Unreadable as refusal:
        return str(refusal).endswith((".", ".”"))
    return 0 < len(listing.entries) <= MOST_UNITS and all(
        0 < len(e.name) <= MAX_NAME and "\0" not in e.name and 0 <= e.cost <= MAX_COST
        for e in listing.entries
    )


PIECES = [
    *' \n\t,;|()[]{}<>-+#=.:x*•½@"',
    *(
        "pts",
        "Total",
        "20",
        "1,000",
        "0",
        "each",
        "Core",
        "Baron",
        "ducats",
        "Name",
        "Cost",
        "Glory",
    ),
]
TEXTS = [
    *LAYOUTS.values(),
    *PRINTOUTS.values(),
    lists.ROS,
    lists.COMPANION,
    lists.COMPANION_TEXT,
    lists.TYPED,
    lists.CSV,
]
SAMPLES = [
    *(text.encode() for text in TEXTS),
    zipped(ros=lists.ROS),
    lists.workbook(List=[["Name", "Cost"], ["Baron", 90]]),
]
KEYS = (
    "roster forces selections costs name value type number army core points options active models"
)
TREES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.sampled_from(["unit", "pts", ""]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(KEYS.split()), inner),
    max_leaves=12,
)


@SEEDED
@given(st.binary() | st.text() | st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_anything_gives_a_roster_or_a_message(data):
    assert gives_a_roster_or_a_sentence(data)


@SEEDED
@given(st.sampled_from(SAMPLES), st.floats(0, 1), st.integers(0, 200), st.sampled_from(PIECES))
def test_a_damaged_list_gives_a_roster_or_a_message(sample, where, lost, piece):
    at = int(where * len(sample))
    assert gives_a_roster_or_a_sentence(sample[:at] + piece.encode() + sample[at + lost :])


@settings(SEEDED, max_examples=100)
@given(TREES)
def test_json_of_the_wrong_shape_gives_a_roster_or_a_message(tree):
    for root in (
        {"forces": [{"selections": tree}]},
        {"army": "a", "core": tree},
        {"warband-name": tree, "models": tree},
    ):
        assert gives_a_roster_or_a_sentence(json.dumps(root))


def test_the_command_prints_json_with_names_as_in_the_file(tmp_path):
    (path := tmp_path / "list").write_text(lists.COMPANION)
    shown = json.loads(show(path, as_json=True))
    assert (shown["name"], shown["faction"], shown["total"]) == ("Ash Pilgrims", None, 190)
    assert [(unit["name"], unit["tags"]) for unit in shown["units"]] == [
        ("Sister Oda", ["leader", "elite"]),
        ("Pilgrim", []),
        ("Pilgrim", ["infiltrator"]),
    ]


def test_the_command_prints_both_totals_and_unread_lines(tmp_path):
    (path := tmp_path / "list").write_text("Baron - 120\n20 Spearmen\nTotal: 280")
    shown = show(path, as_json=False)
    assert "120 points\nThe list itself says 280.\n\nNot understood:\n  20 Spearmen" in shown
    assert "   1  unit     Baron - 120  -> Baron · 120\n   2  unused   20 Spearmen" in shown


def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(Unreadable, match="Cannot open"):
        show(tmp_path / "gone", as_json=False)
