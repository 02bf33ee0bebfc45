from decimal import Decimal

import pytest
from msgspec.structs import replace

from scoring.warbands.facts import Recruit, Stated
from scoring.warbands.lists import trades
from scoring.warbands.quartermaster import proposal
from tests.warbands.playing import Band, recruits

CAPTAIN, PRIEST, ANN, BOB, CY = recruits()


def shopping(*rolls, out=()):
    """With 130 ducats and 3 Glory."""
    band = Band().fights(glory=3, out=list(out))
    for who, roll in zip(out, rolls, strict=True):
        band.tap("trauma.roll", fighter=who, roll=roll)
    band.until("quartermaster")
    return band


def accept(band, method="tap", **answers):
    figures = proposal(band.sheet, band.situation) | {"revision": band.situation.revision}
    return getattr(band, method)("quartermaster.accept", **figures | answers)


def test_who_joined_left_and_changed_and_what_that_costs():
    band = shopping(1, out=["Ann"])
    dearer, cheaper = replace(CAPTAIN, cost=Decimal(120), glory=2), replace(BOB, cost=Decimal(45))
    band.sends((dearer, PRIEST, cheaper, Recruit(9, "Di", Decimal(60))))
    found = {trade.name: trade.ducats for trade in trades(band.sheet, band.situation)}
    assert found == {"Captain": 20, "Bob": -3, "Di": 60, "Cy": 0}
    assert "newer list" in band.refused("quartermaster.close")
    accept(band)
    assert (band.sheet.ducats, band.sheet.glory, band.sheet.glory_earned) == (53, 1, 3)
    assert [fighter.name for fighter in band.sheet.living] == ["Captain", "Priest", "Bob", "Di"]
    assert (band["Ann"].dead, band["Cy"].dead, band.step) == (True, False, None)


def test_the_player_corrects_a_proposal_that_the_strongbox_cannot_meet():
    band = shopping()
    band.sends((*recruits(), Recruit(9, "Di", Decimal(160))))
    assert "30 ducats short" in accept(band, "refused")
    assert "changed since" in accept(band, "refused", revision=0, ducats=5)
    accept(band, ducats=5)
    assert band.sheet.ducats == 5


def test_robbed_kit_is_not_sold():
    band = shopping(36, out=["Priest"])
    band.sends((CAPTAIN, replace(PRIEST, cost=Decimal(60)), ANN, BOB, CY))
    accept(band)
    assert (band.sheet.ducats, band["Priest"].traits) == (130, [])


def test_nothing_is_overwritten_without_an_answer():
    band = shopping(1, 31, out=["Ann", "Priest"])
    stated = {2: Stated(4, 1, ("Leg wound [31]",), ("Parry",))}
    band.sends(stated=stated, banks={"ducats": 77, "glory": 3})
    answers = {
        "experience-2": "theirs",
        "skills-2": "ours",
        "bank-ducats": "theirs",
    }
    for missing in answers:
        assert accept(band, "refused", **answers | {missing: ""}).startswith("Say")
    accept(band, **answers)
    priest = band["Priest"]
    assert (priest.experience, priest.skills, priest.injuries) == (4, [], ["Leg Wound"])
    assert (band.sheet.ducats, band["Ann"].dead, band.step) == (77, True, None)


def test_a_list_cannot_promote_a_seventh_elite():
    lines = recruits(elites="ABCDEF", troops=["Ann"])
    band = Band(lines)
    band.sends((*lines[:-1], replace(lines[-1], elite=True)))
    assert "at most 6 Elites" in accept(band, "refused", **{"rank-7": "theirs"})


def test_a_list_that_comes_after_the_steps_are_closed_is_still_looked_over():
    band = shopping()
    band.until()
    band.sends((*recruits(), Recruit(9, "Di", Decimal(60))))
    accept(band)
    assert band.sheet.ducats == 70


def test_what_was_fielded_is_paid_for_even_if_its_fighter_dies_first():
    band = shopping()
    band.until()
    band.sends(
        (CAPTAIN, PRIEST, replace(ANN, cost=Decimal(90)), BOB, CY, Recruit(9, "Di", Decimal(50)))
    )
    band.fights(took_part=["Captain", "Ann", "Di"], out=["Ann", "Di"])
    for name in ("Ann", "Di"):
        band.tap("trauma.roll", fighter=name, roll=1)
    band.until("quartermaster")
    band.sends((CAPTAIN, PRIEST, BOB, CY))
    accept(band)
    assert (band.sheet.ducats, band.sheet.unpaid) == (130 + 30 - 40 - 50, {})


@pytest.mark.parametrize(("plays_first", "left"), [(False, 0), (True, 30 - 50)])
def test_reinforcements_wait_for_a_list_until_the_next_game(plays_first, left):
    band = Band().fights()
    band.until("exploration")
    band.tap("exploration.reinforce")
    band.tap("quartermaster.close")
    if plays_first:
        band.fights().until()
    band.sends((*recruits(), Recruit(9, "Di", Decimal(50))))
    assert proposal(band.sheet, band.situation)["ducats"] == left


def test_only_the_referee_lets_a_list_recruit_a_seventh_elite():
    lines = recruits(elites="ABCDEF", troops=[])
    band = Band(lines)
    band.sends((*lines, Recruit(9, "Di", Decimal(50), elite=True)))
    assert "one Elite more than 6" in accept(band, "refused")
    accept(band, actor="referee")
    assert len(band.sheet.elites) == 7
