"""Promotion dice, experience and skills."""

import pytest

from tests.warbands.playing import Band, experience, recruits

SKILLS = {
    "melee": "Stand Firm/Parry/Close Quarters Combat/Relentless Charge/Melee Proficiency/"
    "Strength of Samson/Hard as Nails/Surgical Strike/Champion",
    "ranged": "Hunter/Gunslinger/Far Shot/Sharp Eyes/Ranged Proficiency/Sniper's Nest/Point Blank/"
    "Hip Shot/Headshot",
    "stealth": "Sixth Sense/Assassinate/Shadow Walker/Athletic/Sprinter/Disengage/Incoming/Nimble/"
    "Dodge",
    "wildcard": "War-Luck/'Tis But a Scratch/Bad Company/Scavenger/Skill & Expertise/Show Off/"
    "Friends In High Places/Glory Hound/War Stories",
}


def assign(band, *names):
    for name in names:
        band.tap("promotions.assign", fighter=name)


def test_a_third_die_waits_until_every_troop_has_two():
    band = Band().fights(deeds=6)
    assign(band, "Ann", "Ann", "Bob", "Bob", "Cy")
    assert "once every Troop has 2" in band.refused("promotions.assign", fighter="Ann")
    assert "every die" in band.refused("promotions.roll", fighter="Ann", roll=6)
    assign(band, "Cy", "Ann")
    assert "given out" in band.refused("promotions.assign", fighter="Bob")


def test_there_is_no_seventh_elite_but_in_bad_company():
    band = Band(recruits(elites="ABCDE")).fights(deeds=1)
    assign(band, "Ann", "Bob")
    band.tap("promotions.roll", fighter="Ann", roll=6)
    band.refused("promotions.roll", fighter="Bob", roll=6)
    band.until()
    band.give("injuries", "Head Wound", "B")
    assert "6 Elites" in band.fights().refused("promotions.assign", fighter="Bob")
    band.give("skills", "Bad Company", "A")
    assign(band, "Bob")


def test_some_are_never_promoted_and_some_stop_at_7():
    band = Band(recruits(elites=["Communicant"], troops=["Grail Thrall 2", "Ann"]))
    band.set("experience", 6, "Communicant")
    band.until()
    band.fights(deeds=1, doers=["Communicant"])
    assert "never promoted" in band.refused("promotions.assign", fighter="Grail Thrall 2")
    band.until()
    assert band["Communicant"].experience == 7


def test_a_head_wound_gains_nothing_until_a_6():
    band = Band()
    band.give("injuries", "Head Wound", "Priest")
    band.fights().until()
    assert band["Priest"].experience == 0
    assign(band.fights(), "Priest")
    band.tap("promotions.roll", fighter="Priest", roll=6)
    assert (band["Priest"].experience, band["Priest"].injuries) == (1, [])


def test_skills_with_a_number_apply_by_themselves():
    band = Band(recruits(elites=["Captain", "Priest", "Scout"]))
    for skill in ("Show Off", "War Stories", "Glory Hound"):
        band.give("skills", skill, "Priest")
    band.fights("win", glory=2, deeds=2, leader_deeds=2, away=["Scout"])
    assign(band, "Ann", "Ann", "Bob", "Bob")
    band.until()
    assert experience(band.sheet) == {"Captain": 4, "Priest": 1, "Scout": 1}
    assert band.sheet.glory == 3
    assert band.fights(out=["Priest"]).sheet.glory == 3


def rolled(table, total, has=()):
    band = Band()
    for skill in has:
        band.give("skills", skill, "Priest")
    band.set("experience", 2, "Priest")
    other = "melee" if table != "melee" else "ranged"
    for each in (table, other):
        band.tap("skills.choose", fighter="Priest", table=each)
        band.refused("skills.choose", fighter="Priest", table=each)
        band.tap("skills.roll", fighter="Priest", table=each, roll=total)
    band.tap("skills.keep", fighter="Priest", table=table, name="Typed")
    assert band.step is None
    return band["Priest"].skills[-1]


@pytest.mark.parametrize("table", SKILLS)
def test_every_skill(table):
    expected = ["Typed", *SKILLS[table].split("/"), "Typed"]
    assert [rolled(table, total) for total in range(2, 13)] == expected


def test_a_skill_that_it_has_gives_the_nearest_lower_and_then_higher():
    assert rolled("melee", 5, has=["Close Quarters Combat", "Parry"]) == "Stand Firm"
    assert rolled("melee", 4, has=["Stand Firm", "Parry"]) == "Close Quarters Combat"


@pytest.mark.parametrize(("points", "skills"), [(1, 0), (2, 1), (6, 2), (7, 3), (14, 5), (30, 6)])
def test_a_skill_for_each_mark_reached(points, skills):
    band = Band()
    band.set("experience", points, "Priest")
    band.until()
    assert len(band["Priest"].skills) == skills


def test_a_latecomer_gets_the_books_start():
    band = Band(ducats=None, lead=3)
    form = band.now.step.ask(band.sheet, band.situation, "player").forms[1]
    assert form.fields[0].value == str(1000 - 350)
    band.tap("opening.late", ducats=650)
    assert "exactly 12" in band.refused("sharing.share", **{"share-1": 7, "share-2": 4})
    band.tap("sharing.share", **{"share-1": 8, "share-2": 4})
    band.until()
    assert [len(elite.skills) for elite in band.sheet.elites] == [3, 2]
    band.fights().until("exploration")
    band.tap("exploration.start", table="rare")
