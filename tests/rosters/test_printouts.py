"""Army Builder's printouts, and text copied from the other builders' pages for printing."""

import pytest

from rosters.importers import Unreadable, read
from tests.rosters.lists import tagged, units

TABLE = """500 Pts - Marsh Lords Army Reeds

Unit Name ## Mv WS BS St To Wo In At Ld Sv Cost
Bog Baron 1 4 6 3 4/5 4 3 6 4 9 3+ 120
General; Hand Weapon; Shield
  Damp Sword +1 St; strikes at Initiative 10 [20]
  Marsh Steed 1 8 3 - 3 3 1 3 1 5 [16]
Eel Spearmen 19 4 3 3 3 3 1 3 1 7 5+ 160
Standard; +1CR; Spear; 2 ranks if static
  Reed Champion 1 4 3 3 3 3 1 3 2 7 5+ [10]
Peat Catapult 1 WM 7 3 74
  Crew 3 4 3 3 3 3 1 3 1 7 [0]
Option Footnotes:
Mud 1 in 6 sink by 2
Total Cost: 354"""
PRINTOUTS = {
    "table": TABLE,
    "table copied from a browser": TABLE.replace(" 4 ", "\t4\t").replace("Name ## ", "Name\t##\t"),
    "groups": """500 Pts - Marsh Lords - Reeds
Name # Mv WS BS St To Wo In At Ld Sv Cost
Bog Baron (2#, 120 Pts)
Bog Baron 1 4 6 3 4 4 3 6 4 9 3+ 120
Composition: Lord
General; Hand Weapon
Damp Sword 1 One use only. [20]
Eel Spearmen (20 , 160 pts)
Eel Spearmen 19 4 3 3 3 3 1 3 1 7 5+ 160
Composition: Core
Standard Bearer Std; Spear
Reed Champion 1 4 3 3 3 3 1 3 2 7 5+ [10]
Peat Catapult (4#, 74 Pts)
Composition: Rare
Total Roster Cost: 354""",
    "text summary": """500 Pts - Marsh Lords Roster - Reeds

1 Bog Baron @ 120 Pts
General; Hand Weapon

1 Damp Sword @ [20] Pts

19 Eel Spearmen @ 160 Pts
Standard; Spear

1 Reed Champion @ [10] Pts

1 Peat Catapult @ 74 Pts

3 Crew @ [0] Pts

Models in Army: 25
Total Army Cost: 354""",
}


@pytest.mark.parametrize("layout", PRINTOUTS)
def test_army_builders_bracketed_costs_are_parts_of_a_unit(layout):
    listing = read(PRINTOUTS[layout])
    assert units(PRINTOUTS[layout]) == [
        ("Bog Baron", 1, 120),
        ("Eel Spearmen", 20, 160),
        ("Peat Catapult", 1, 74),
    ]
    assert (listing.name, listing.faction, listing.stated) == ("Reeds", "Marsh Lords", 354)
    assert tagged(listing, "general") == ["Bog Baron"]
    assert (listing.entries[1].champion, listing.entries[1].standard) == ("Reed Champion", True)
    assert listing.unread == []


def test_a_group_of_several_units_is_pointed_out():
    listing = read("Boss (21#, 280 Pts)\nComposition: Hero\nComposition: Core")
    assert listing.notes == ["“Boss” is a group of units, and was read as one."]


def test_a_unit_that_army_builder_did_not_write_is_shown():
    listing = read(PRINTOUTS["text summary"].replace("74 Pts", "74 Pts or so"))
    assert listing.unread == ["1 Peat Catapult @ 74 Pts or so"]


def test_a_players_own_table_of_characteristics_is_no_printout():
    assert read("Name\t#\tM\tWS\tCost\nEels\t20\t4\t3\t160").source == "a spreadsheet"


REFUSALS = {
    "rows have come apart": "Bog Baron\n1\n4\n6\n120\nComposition: Lord\nDamp Sword\n[20]",
    "BattleScribe's HTML": "Core [160pts]\nEel Spearmen [160pts]\nCategories: Core\n"
    "20x Eel Spearman [140pts]\nSelections: 20x Shield [20pts]",
    "New Recruit's HTML": "Bog Baron (1) • Bog Baron: General\n(120 pts)\nModel: Bog Baron\n"
    "Base: Base[1]\nUnit: Bog Baron",
    "or PDF view": "UNIT: Bog Baron\tSIZE: 1\tPTS: 120\tRULES\nBog Baron\t4\t6\t3",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_copy_that_cannot_be_read_rightly_is_refused(cause):
    with pytest.raises(Unreadable, match=cause):
        read(REFUSALS[cause])
