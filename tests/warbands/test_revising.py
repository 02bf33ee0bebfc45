"""Games from paper, and games that change after their steps."""

from dataclasses import replace

from scoring.warbands.revising import revisions
from tests.warbands.playing import Band


def amend(band):
    (revision,) = revisions(band.sheet, band.situation)
    band.tap("revise.rule", "referee", digest=revision.digest, ruling="amend")


def test_a_paper_games_deeds_give_glory_once():
    band = Band().fights("win", paper=True, took_part=())
    band.tap("paper.tell", key=1, took_part=["Captain", "Ann"], doers=["Captain", "Ann"])
    assert (band.sheet.glory, band.sheet.now.battle.deeds) == (2, 2)
    band.corrects(glory=3)
    amend(band)
    assert band.sheet.glory == 3


def test_one_who_is_spared_a_head_wound_gains_its_experience():
    band = Band().fights(out=["Priest"])
    band.tap("trauma.roll", fighter="Priest", roll=22)
    band.until()
    band.corrects(out=[])
    amend(band)
    assert (band["Priest"].experience, band["Priest"].injuries) == (1, [])


def test_a_skill_that_was_half_rolled_for_goes_with_its_game():
    band = Band().fights(doers=["Priest"])
    band.until("skills")
    band.tap("skills.choose", fighter="Priest", table="melee")
    band.outside = replace(band.outside, changed={1: "The game is archived."})
    amend(band)
    assert (band["Priest"].skill_rolls, band.step) == ({}, None)


def test_a_skipped_games_glory_goes_with_it():
    band = Band().fights(paper=True, took_part=(), glory=2)
    band.overrule("skip")
    assert (band.sheet.glory, band.step) == (2, None)
    band.outside = replace(band.outside, changed={1: "The game is archived."})
    amend(band)
    assert band.sheet.glory == 0
