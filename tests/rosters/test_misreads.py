"""Kinds of list that are easy to misread with no sign, each in several spellings."""

import pytest

from rosters.importers import Unreadable, read
from rosters.importers.pdf import MOST_PAGES
from tests.rosters.lists import pdf, tagged, units

ARMY = [("Baron", 1, 120), ("Eels", 20, 160), ("Newts", 10, 70)]
PLAIN = "Baron - 120\n20 Eels - 160\n10 Newts - 70"
HEADER = "Unit Name ## M WS BS S T W I A Ld Save Cost\n"
SAME_ARMY = {
    "Army Builder in inches": f'{HEADER}Baron 1 4" 5 5 4 4 2 5 3 8 - 120\nNet; Hat\n'
    'Eels 20 5” 3 3 3 3 1 3 1 7 6+ 160\nNewts 10 6" 2 2 3 3 1 3 1 5 - 70',
    "a champion of unknown title": f"{HEADER}Baron 1 4 5 5 4 4 2 5 3 8 - 120\n"
    "Eels 19 5 3 3 3 3 1 3 1 7 6+ 160\n Wriggler 1 5 3 3 3 3 1 3 2 7 6+ [9]\n"
    "Newts 10 6 2 2 3 3 1 3 1 5 - 70\n Pet 1 6 2 2 3 3 1 3 1 5 - [0]",
    "the same in a summary": "1 Baron @ 120 Pts\n19 Eels @ 160 Pts\n1 Wriggler @ [9] Pts\n"
    "10 Newts @ 70 Pts\n1 Rag of Mud @ [10] Pts",
    "the cost ends the kit": "Baron - net and hat\nDamp Sword, Old Ring 120 pts\n\n"
    "20 Eels - full command\nBanner of Mud 160 pts\n10 Newts 70 pts",
    "unknown kit with the cost": "*Baron*\nNet, Hat - 120\n\n20 Eels\nSlime, Teeth - 160\n\n"
    "10 Newts - 70",
    "sums in brackets": "Baron, net 120(100+20)\n20 Eels 160 pts (20x8)\n10 Newts (60+10)",
    "joined, costs first": "120 - Baron, Net 160 - 20 Eels, Musician 70 - 10 Newts",
    "joined, costs last": "Baron - 120 20 Eels - 160\n10 Newts - 70",
    "joined, exported": "Baron [120 pts] 20 Eels [160 pts]\n10 Newts [70 pts]",
    "a title in bold": f"**Fen Folk – 400**\n{PLAIN}",
    "a title above a gap": f"Slime Tide (600 pts)\n\n{PLAIN}",
    "a title in the plural": f"Fen Sinners 500\n{PLAIN}",
    "money above": f"**Treasury:** 35 gc\n{PLAIN}",
    "money below": f"{PLAIN}\nGold left - 15\nWyrdstone shards: 2",
    "names with no heading": ",Each,Total\nBaron,90,120\n- Net,30,\n20 Eels,8,160\n10 Newts,7,70",
    "kit rows with costs": "| | Pts |\n|-|-|\n| **Baron** | 120 |\n| + Net | 30 |\n"
    "| 20 Eels | 160 |\n| 10 Newts | 70 |",
    "columns of spaces": "Unit   Models   Points\nBaron   1   120\nEels   20   160\n"
    "Newts   10   70\nTotal   350",
    "the same with no headings": "Baron   120\nEels   20   160\nNewts   10   70",
    "a count in words": "Baron - 120\n20 Eels - 160\nTen Newts - 70",
    "a heading with its workings": "Heroes: 120 (30 in nets)\nBaron - 120\nCore: 230\n"
    "20 Eels - 160\n10 Newts - 70",
    "an index in brackets": "Baron - 120\n  Leading Eels[1]\n20 Eels - 160\n10 Newts - 70",
    "a PDF": pdf(["Fen Folk", ("Baron", "120")], [], [("20 Eels", "160"), ("10 Newts", "70")]),
}
PRINT_VIEW = [
    "Ash Choir",
    "Rating: 130 | 2",
    "Fielded: Elite: 1, Troop: 1, Mercenary: 0, Total: 2",
    "Strongbox: 15 | 1",
    "Campaign",
    ("Oda", "90   2"),
    "Prophet",
    "Movement Melee Ranged Armour Keywords",
    '6"/Infantry +2 +1 0 ELITE,',
    "LEADER",
    ("Pilgrim 2", "40   0"),
    "Pilgrim",
    "Movement Melee Ranged Armour Keywords",
    '6"/Infantry 0 0 0 PILGRIM',
    "Zeal: follows any ELITE model.",
]


@pytest.mark.parametrize("kind", SAME_ARMY)
def test_the_same_army(kind):
    assert units(SAME_ARMY[kind]) == ARMY
    assert read(SAME_ARMY[kind]).unread == []


@pytest.mark.parametrize(
    "total", ["TOTAL POINTS: 350/400", "Points: 350 / 400 pts", "Total 350 pts out of 400"]
)
def test_a_total_out_of_a_limit(total):
    listing = read(f"{PLAIN}\n{total}")
    assert (listing.total, listing.stated, listing.unread) == (350, 350, [])


@pytest.mark.parametrize("unit", ["Baron - 120", "Baron [120 pts]", "Baron [120 pts]\n- Net"])
@pytest.mark.parametrize("remark", ["bring a tape measure", "Is this shield legal?"])
def test_a_remark_is_no_option(unit, remark):
    listing = read(f"{unit}\n{remark}\nGeneral")
    assert (listing.unread, tagged(listing, "general")) == ([remark], ["Baron"])


@pytest.mark.parametrize("name", ["Mist Heralds", "Dragon Princes", "Fen Nobles"])
def test_a_small_regiment_with_a_title_stays_whole(name):
    assert units(f"3 {name} - 210") == [(name, 3, 210)]


@pytest.mark.parametrize("name", ["General", "Fen Lord", "Dragon"])
def test_a_first_unit_that_costs_as_much_as_the_rest(name):
    assert units(f"{name} - 350\n{PLAIN}") == [(name, 1, 350), *ARMY]


@pytest.mark.parametrize("as_pdf", [False, True])
def test_trench_companions_print_view(as_pdf):
    text = "\n".join(line if isinstance(line, str) else " ".join(line) for line in PRINT_VIEW)
    listing = read(pdf(PRINT_VIEW) if as_pdf else text)
    assert [(e.name, e.profile, e.cost, e.glory, e.tags) for e in listing.entries] == [
        ("Oda", "Prophet", 90, 2, {"elite", "leader"}),
        ("Pilgrim 2", "Pilgrim", 40, 0, set()),
    ]
    assert (listing.name, listing.stated) == ("Ash Choir", 130)
    assert listing.banks == {"ducats": 15, "glory": 1}


def test_an_index_is_no_cost():
    assert units("Baron (120 pts)\nLeading Eels[1]") == [("Baron", 1, 120)]


def test_a_group_is_not_a_character_for_the_one_that_it_guards():
    assert units("Newts (Newt Priest) (10#, 70 Pts)") == [("Newts (Newt Priest)", 10, 70)]


REFUSALS = {
    "YAML": "purse: 9\nmodels:\n  - name: Oda\n    cost: 90\n  - name: Ulm\n    cost: 40",
    "only pictures": pdf([]),
    "more than 40 pages": pdf(*[["Baron - 120"]] * (MOST_PAGES + 1)),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_what_cannot_be_read_is_refused(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause])


def test_a_typed_list_with_colons_is_not_yaml():
    assert read("core:\n  eels: 160\n  eels: 160\n  newts: 70").total == 390
