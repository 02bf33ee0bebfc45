"""Every line is accounted for, guesses are flagged, and a person can overrule a line."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rosters.importers import Unreadable, read
from rosters.importers.command import show
from rosters.importers.source import Mark
from rosters.importers.values import tidy
from tests.rosters import (
    lists,
    test_misreads,
    test_printouts,
    test_spreadsheets,
    test_text,
    test_typed,
)
from tests.rosters.lists import units
from tests.rosters.test_formats import PIECES

TEXTS = [
    text
    for text in [
        *test_text.LAYOUTS.values(),
        *test_typed.LAYOUTS.values(),
        *test_printouts.PRINTOUTS.values(),
        *test_spreadsheets.TABLES.values(),
        *test_misreads.SAME_ARMY.values(),
        "\n".join(x if isinstance(x, str) else " ".join(x) for x in test_misreads.PRINT_VIEW),
        lists.COMPANION_TEXT,
        lists.TYPED,
    ]
    if isinstance(text, str)
]
ANY_LINE = (
    st.sampled_from([line for text in TEXTS for line in text.splitlines()])
    | st.lists(st.sampled_from(PIECES), max_size=12).map("".join)
    | st.text(max_size=20)
)
OVERRULES = st.dictionaries(
    st.integers(1, 20).map(str), st.sampled_from([Mark.UNIT, Mark.PART, Mark.UNUSED]), max_size=3
)


@st.composite
def any_list(draw):
    lines = draw(st.sampled_from([*TEXTS, ""])).splitlines()
    for line in draw(st.lists(ANY_LINE, max_size=8)):
        lines.insert(draw(st.integers(0, len(lines))), line)
    return "\n".join(lines)


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(any_list(), OVERRULES)
def test_every_line_of_any_list_is_accounted_for(text, overrules):
    try:
        listing = read(text, overrules=overrules)
    except Unreadable:
        return
    filled = {number for number, raw in enumerate(text.splitlines(), 1) if tidy(raw)}
    assert {line.number for line in listing.lines} == filled
    keys = [line.key for line in listing.lines]
    assert len(set(keys)) == len(keys)
    unit_keys = {line.key for line in listing.lines if line.mark is Mark.UNIT}
    assert {entry.line for entry in listing.entries} == unit_keys
    under_a_unit = False
    for line in listing.lines:
        under_a_unit = under_a_unit or line.mark is Mark.UNIT
        assert under_a_unit or line.mark is not Mark.PART
        assert line.mark is not Mark.UNUSED or line.reading or line.text in listing.unread
        if overrules.get(line.key) is Mark.UNUSED:
            assert line.mark is Mark.UNUSED


def test_each_line_has_its_mark():
    text = "Fen Folk\n=====\nCore\n20 Eels - 160\n shields\n\nsee you there\nTotal: 160"
    assert [(line.number, line.mark) for line in read(text).lines] == [
        (1, "heading"),
        (2, "unused"),
        (3, "heading"),
        (4, "unit"),
        (5, "part"),
        (7, "unused"),
        (8, "total"),
    ]


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("100 - 10 Archers x2", "100 was shared among 2 units."),
        ("Fen army - 500\n20 Eels - 160", "Taken for the title, so 500 was not counted."),
        ("Gloop - 550\n9 Eels - 90\n9 Newts - 90", "it could be the list's title."),
        ("Baron - 90\nFlanks: 2", "costs very little."),
        ("## Baron - 120\n9 Eels - 90", "Not counted: 120."),
        ("Baron - 90\n\nCore: 450\n20 Eels", "Not counted: 450."),
        ("Baron - 90\n\n140 + 130 = 270", "Taken for the list's total"),
        ("2x 3 Azebs - 90 ducats", "90 was shared among 6 models."),
        ("3 Mages - 180", "Taken for 3 separate characters."),
        ("20 Eels @ 8", "taken for the cost of one model."),
        ("Eels 20 - 160", "20 was taken for the number of models."),
        ("4 Catapult - 80", "4 was taken to count its crew too."),
        ("Baron (90) with net (30)", "were added up."),
        ("Baron - 120\nShield - 4", "Taken for equipment"),
        ("Baron - 120\n   and his 20 eels, 60", "Not counted: 60."),
        ("Baron - 120 pts and maybe Mage 95 pts too", "Not counted: 95."),
        ("Baron - 120\n\nNotes:\nDragon 695", "Not counted: 695."),
        ("Baron - 120\n\nStash\nDragon 695", "Not counted: 695."),
        ("Unit,Pts\nBaron,120\nDragon,about 695", "Not counted: 695."),
    ],
)
def test_a_guess_or_an_uncounted_figure_is_flagged(text, flag):
    assert any(flag in each for line in read(text).lines for each in line.flags)


@pytest.mark.parametrize("text", [lists.BUILDER_TEXT, lists.CSV, test_misreads.PLAIN])
def test_a_plain_list_has_no_flags(text):
    assert [line.flags for line in read(text).lines if line.flags] == []


@pytest.mark.parametrize(
    ("text", "overrules", "expected"),
    [
        ("Fen army - 200\n9 Eels - 90", {"1": "unit"}, [("Fen army", 1, 200), ("Eels", 9, 90)]),
        ("Baron - 90\nLances - 40", {"2": "unit"}, [("Baron", 1, 90), ("Lances", 1, 40)]),
        ("Baron - 90\n9 Eels", {"2": "unit"}, [("Baron", 1, 90), ("Eels", 9, 0)]),
        ("Baron - 90\n\nGloop - 40", {"3": "part"}, [("Baron", 1, 130)]),
        ("Baron - 90\nGloop - 40\nTotal 90", {"2": "part"}, [("Baron", 1, 90)]),
        ("Oda\nGloop - 40", {"1": "unit", "2": "part"}, [("Oda", 1, 40)]),
        ("Fen - 30\n- Baron - 90", {"1": "unused"}, [("Baron", 1, 90)]),
        ("90 - Baron 40 - Gloop", {"1.1": "unused"}, [("Baron", 1, 90)]),
        ("Unit,Pts\nBaron,90\nGloop,40", {"3": "part"}, [("Baron", 1, 130)]),
        ("Unit,Pts\nBaron,90\nGloop,40", {"2": "unused"}, [("Gloop", 1, 40)]),
        ("Unit,Pts\nBaron,90\nGold,40", {"3": "unit"}, [("Baron", 1, 90), ("Gold", 1, 40)]),
    ],
)
def test_a_persons_word_decides(text, overrules, expected):
    assert units(text, overrules={key: Mark(mark) for key, mark in overrules.items()}) == expected


def test_the_command_reports_lines_flags_and_the_code_page(tmp_path):
    (path := tmp_path / "list").write_bytes("100 - 10 Łucznicy x2\nhm".encode("cp1250"))
    shown = json.loads(show(path, as_json=True, code_page="cp1250"))
    assert [(unit["name"], unit["line"]) for unit in shown["units"]] == [("Łucznicy", 1)] * 2
    assert [(x["mark"], len(x["flags"])) for x in shown["lines"]] == [("unit", 1), ("unused", 0)]
    assert (shown["unread"], shown["code_page"]) == (["hm"], "cp1250")
    assert "Central European (Windows-1250): Łucznicy" in show(path, as_json=False)
