import pytest

from tests.warbands.playing import Band

INJURIES = {
    13: "Severe Nerve Damage", 14: "Hand Wound", 15: "Lost an Eye", 16: "Chest Wound",
    21: "Insomniac", 22: "Head Wound", 23: "Shell-shocked", 24: "Dark Memory (The Foe)",
    25: "Paranoid", 26: "Lost Arm", 31: "Leg Wound", 32: "Expensive Treatment", 33: "Possessed",
    34: "Muscle Damage", 35: "Minor Wound",
}  # fmt: skip
TRAITS = {36: "Robbed", 64: "Hardened", 66: "Prominent Scar (The Foe)"}


def struck(band, *rolls, who="Priest"):
    band.until()
    band.fights(out=[who])
    for roll in rolls:
        band.tap("trauma.roll", fighter=who, roll=roll)
    return band


@pytest.mark.parametrize("roll", [10 * a + b for a in range(1, 7) for b in range(1, 7)])
def test_every_d66(roll):
    band = struck(Band(), roll)
    priest = band["Priest"]
    assert priest.dead == (roll == 11)
    assert priest.injuries == ([INJURIES[roll]] if roll in INJURIES else [])
    assert priest.traits == ([TRAITS[roll]] if roll in TRAITS else [])
    assert priest.scars == (13 <= roll <= 35)
    assert band.step == ("trauma" if roll in (12, 65) else "promotions")


@pytest.mark.parametrize("roll", range(1, 7))
def test_a_troop_dies_on_1_or_2(roll):
    assert struck(Band(), roll, who="Ann")["Ann"].dead == (roll <= 2)


@pytest.mark.parametrize("roll", [17, 10, 7, 70, "", "1 6", "١٦"])
def test_no_such_d66(roll):
    assert "tens and units" in struck(Band()).refused("trauma.roll", fighter="Priest", roll=roll)


def test_troops_roll_first():
    band = Band().fights(out=["Priest", "Ann"])
    assert "Ann's Trauma" in band.refused("trauma.roll", fighter="Priest", roll=41)


def test_an_injury_that_it_has_is_rolled_again_but_a_second_eye_removes_it():
    band = struck(struck(Band(), 31), 31)
    assert (band.step, band["Priest"].scars) == ("trauma", 1)
    assert struck(struck(Band(), 15), 15)["Priest"].fate == "Lost both eyes"


@pytest.mark.parametrize(("skill", "fatal"), [("Parry", 3), ("War-Luck", 4)])
def test_the_scar_that_removes_it(skill, fatal):
    band = Band()
    band.give("skills", skill, "Priest")
    for roll in (13, 14, 16, 26)[:fatal]:
        assert not band["Priest"].dead
        struck(band, roll)
    assert band["Priest"].fate == "One scar too many"


def test_tis_but_a_scratch_rolls_again_once():
    band = Band()
    band.give("skills", "’tis but a scratch", "Priest")
    assert not struck(band, 11)["Priest"].dead
    band.tap("trauma.again", fighter="Priest")
    band.tap("trauma.roll", fighter="Priest", roll=31)
    assert (band.step, band["Priest"].injuries) == ("promotions", ["Leg Wound"])
    struck(band, 26).tap("trauma.keep", fighter="Priest")
    assert band["Priest"].scars == 2


def test_a_minor_wound_is_served_by_missing_a_game_and_can_recur():
    band = struck(Band(), 35)
    band.until()
    assert band.fights(away=["Priest"])["Priest"].injuries == []
    assert (struck(band, 35)["Priest"].injuries, band["Priest"].scars) == (["Minor Wound"], 2)


def test_expensive_treatment_is_paid_only_when_fielded():
    band = struck(Band(), 32)
    for away, bill in (([], 10), (["Priest"], 0)):
        band.until()
        before = band.sheet.ducats
        assert before - band.fights(away=away).sheet.ducats == bill


def test_a_ransom_needs_both_players_and_the_ducats():
    band = struck(Band(ducats=20), 12)
    assert "holds only 20 ducats" in band.refused("trauma.offer", fighter="Priest", ducats=21)
    assert "other player" in band.refused("trauma.ransom", fighter="Priest", ducats=5)
    assert "no longer" in band.refused("trauma.ransom", "captor", fighter="Priest", ducats=5)
    band.tap("trauma.offer", fighter="Priest", ducats=5)
    assert "no longer" in band.refused("trauma.ransom", "captor", fighter="Priest", ducats=20)
    assert "own player" in band.refused("trauma.abandon", "captor", fighter="Priest")
    band.tap("trauma.decline", "captor", fighter="Priest", ducats=5)
    band.tap("trauma.abandon", fighter="Priest")
    assert (band["Priest"].fate, band.sheet.ducats) == ("Never ransomed", 20)
