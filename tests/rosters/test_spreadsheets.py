"""CSV, pasted cells and xlsx."""

import pytest

from rosters.importers import read
from tests.rosters.lists import CSV, tagged, units, workbook

ARMY = [("Bog Baron", 1, 120), ("Eel Spearmen", 20, 162.5)]
ROWS = [["Unit", "Qty", "Pts"], ["Bog Baron", 1, 120], ["Eel Spearmen", 20.0, 162.5]]
TABLES = {
    "plain": CSV,
    "pasted cells": CSV.replace(",", "\t"),
    "semicolons and decimal commas": CSV.replace(",", ";").replace(".", ","),
    "fenced in a chat": f"```csv\n{CSV}```",
    "formatted as money": CSV.replace(",1", ",$1").replace("$1,", "1,"),
    "formatted as Scientific": CSV.replace("120", "1.20E+02"),
    "sep line": "sep=;\n" + CSV.replace(",", ";"),
    "capitals": CSV.replace("Name,Count,Cost", " NAME , COUNT ,cost (pts)"),
    "title, gaps and total": f"Reeds,,,\n,,,\n{CSV}\n,,,\nTotal,21,282.5,\n",
    "unnamed total": f"{CSV},,282.5,\n",
    "price each": "Unit,Models,Points each\nBog Baron,1,120\nEel Spearmen,20,8.125",
    "price each and total": "Unit,No,Cost,Total\nBog Baron,1,120,120\nEel Spearmen,20,8,162.5",
    "price each and extras": "Unit,Models,Points each,Extras\nBog Baron,1,90,30\n"
    "Eel Spearmen,20,8,2.5",
    "count in the name": "Unit,Points\nBog Baron,120 pts\n20 Eel Spearmen,162½",
    "Markdown": "| Unit | Size | Pts |\n|---|--:|--:|\n| Bog Baron | 1 | 120 |\n"
    "| Eel Spearmen | 20 | 162.5 |",
    "lined up with tabs": "Unit\tPoints\nBog Baron\t\t120\n20 Eel Spearmen\tshields\t162.5",
    "no headings": "Bog Baron\t1\t120\nEel Spearmen\t20\t162.5",
    "xlsx": workbook(Notes=[["Bring dice"]], List=[["Reeds"], [], *ROWS, ["Total", None, 282.5]]),
}


@pytest.mark.parametrize("table", TABLES)
def test_tables_as_people_save_them(table):
    assert units(TABLES[table]) == ARMY
    assert read(TABLES[table]).unread == []


def test_title_total_and_general():
    listing = read(TABLES["title, gaps and total"])
    assert (listing.name, listing.stated) == ("Reeds", 282.5)
    assert tagged(listing, "general") == ["Bog Baron"]


def test_a_row_without_a_usable_cost_is_shown():
    assert read(f"{CSV}Wights,5,lots,regiment\nBats,3,-40,\n").unread == [
        "Wights | 5 | lots | regiment",
        "Bats | 3 | -40",
    ]


def test_row_numbers_are_not_model_counts():
    assert units("#,Unit,Pts\n1,Baron,90\n2,Mage,60\n3,20 Eels,100")[1:] == [
        ("Mage", 1, 60),
        ("Eels", 20, 100),
    ]


def test_section_rows_give_kinds():
    listing = read("Unit,Pts\nMonsters,\nOld Gloop,200\nSubtotal,200")
    assert (tagged(listing, "monster"), listing.total) == (["Old Gloop"], 200)


def test_unknown_headings_are_guessed_and_can_be_overruled():
    data = "Wat,Oud,Nieuw\nBaron,120,90\nEels,100,80"
    assert not read(data).column_choice.settled
    assert units(data, columns={"name": 0, "cost": 2}) == [("Baron", 1, 90), ("Eels", 1, 80)]


def test_a_table_in_ducats_is_a_warband():
    listing = read("Name,Ducats,Keywords\nOda,120,Elite Leader\nPilgrim,30,")
    assert (listing.system, listing.entries[0].tags) == ("warband", {"elite", "leader"})


def test_a_cost_below_the_number_of_models_is_for_one_model():
    data = "Unit,Qty,Cost\nKnights,5,39\nEels,20,8"
    assert units(data) == [("Knights", 5, 195), ("Eels", 20, 160)]
    assert read(data).notes == ["“Cost” was read as the cost of one model."]


def test_a_warbands_unnamed_model_goes_by_its_type():
    data = "Name,Type,Ducats\nOda,Prophet,120\n,Pilgrim,30\n,Total,150"
    assert units(data) == [("Oda", 1, 120), ("Pilgrim", 1, 30)]
