"""Whole games, with their sums done on paper. Totals are Red's first."""

import pytest

from games.demo.worked import WORKED
from scoring.engine.forces import SIDES
from scoring.engine.sums import score
from scoring.scenarios import BUILT_IN
from tests.scoring import test_trench_games
from tests.scoring.playing import armies, warbands, worked
from tests.scoring.test_army_games import PLAYED_OUT

RESULTS = {
    "T1": (14, 4, "red"),
    "T2": (7, 6, "red"),
    "T3": (7, 12, "blue"),
    "T4": (14, 4, "blue"),
    "T5": (794, 1508, "blue"),
    "H1": (24, 24, "draw"),
    "H2": (13, 15, "red"),
    "C1": (24, 48, "blue"),
    "C2": (24, 24, "draw"),
    "C3": (40, 21, "red"),
}


@pytest.mark.parametrize("title", WORKED)
def test_a_worked_game_gives_its_totals_and_its_winner(title):
    assert worked(title).outcome == RESULTS[title]


def test_the_working_is_shown():
    assert (
        score(worked("T3").state).blue.working
        == "(Enemy losses 5 + The general 1) × 2 for the treasure = 12"
    )


def test_hunt_for_heroes_is_itemised():
    sums = score(worked("H1").state)
    assert sums.red.groups == {"Objectives": 18, "Deeds": 2, "Marks": 4, "Asset": 0}
    assert sums.blue.groups == {"Objectives": 18, "Deeds": 1, "Marks": 2, "Asset": 3}


def test_the_score_by_turn_leaves_out_marks_and_assets():
    assert worked("H1").by_turn == [(2, 2), (5, 5), (8, 12), (15, 18), (20, 19)]


def glory(play):
    mechanics = play.state.setup.scenario.mechanics
    return [sum(m.glory(play.state, side) for m in mechanics) for side in SIDES]


def pitched_battle():
    # Red: Boar Boyz 3, their standard 1, two quarters 2 = 6.
    # Blue: the General 1, and 1 as general, fleeing Handgunners 1, a quarter 1 = 4.
    play = armies("pitched_battle").to(2)
    play.falls("Boar Boyz").tap("victory.capture", unit="Boar Boyz", held="yes")
    play.to(4).falls("General").falls("Handgunners", fate="fleeing").to_the_end()
    for quarter, holder in enumerate(["red", "red", "blue"]):
        play.tap("quarters.hold", quarter=quarter, holder=holder)
    return play.finish()


def meeting_engagement():
    # By points value. Red: a Bolt Thrower 42.5, Wolf Riders 60, a quarter 100 = 202.5.
    # Blue: Halberdiers, with their champion, 210. The Knights rallied.
    play = armies("meeting_engagement", {"victory.chart": "value"}).to(1)
    play.falls("Bolt Thrower 2").falls("Wolf Riders", "Knights", fate="fleeing")
    play.to(2).falls("Wolf Riders", fate="fled").falls("Knights", fate="standing")
    play.falls("Halberdiers").to_the_end().tap("quarters.hold", quarter=0, holder="red")
    return play.finish()


def ambush():
    # Blue ambushes. Red: Orc Boyz 1, Standard Bearer 1, the army standard 2 = 4.
    # Blue: Knights 2, Cannon 1, a quarter 1 = 4.
    play = armies("ambush").tap("roles.cast", attacker="blue").tap("length.roll", roll=2)
    play.tap("deployment.face", roll=5).tap("deployment.begin", first="blue")
    play.falls("Knights", "Cannon").to(3).falls("Orc Boyz", "Standard Bearer")
    play.tap("victory.capture", unit="Standard Bearer", held="yes")
    play.to_the_end().tap("quarters.hold", quarter=3, holder="blue")
    return play.finish()


RED, BLUE, NOBODY = "red_control", "blue_control", "nobody"


def claim_no_mans_land():
    # Red controls 1, 2, 3 and 2 Objectives: 8 × 2 = 16, and a Deed = 17.
    # Blue controls 1, 2, 2 and 3: 8 × 2 = 16.
    play = warbands("claim_no_mans_land").to(1)
    play.hold(RED, NOBODY, NOBODY, NOBODY, BLUE).hold(RED, RED, NOBODY, BLUE, BLUE)
    play.tap("deeds.claim", deed="Lord of War", unit="Lieutenant")
    play.hold(RED, RED, RED, BLUE, BLUE).hold(RED, RED, BLUE, BLUE, BLUE)
    return play.finish()


def high_ground():
    # Red controls the first Objective for five turns, 10, and dives once, 1, which is also
    # Death From Above, 1 = 12. It ends with neither priority.
    # Blue controls the second from turn 4 and the third in turn 5, 6; they are
    # Red's priority, 3, and its own, 3; a Deed, 1 = 13. Victory or Death adds Glory, but no VP.
    play = warbands("high_ground", in_campaign=True).to(0, "priority")
    play.secretly("red", "priority.seal", place=1).secretly("blue", "priority.seal", place=2)
    play.to(1).tap("tally1.count", by="red").hold(RED).to(4)
    play.tap("deeds.claim", deed="King of the Hill", unit="Priest")
    play.hold(RED, BLUE).hold(RED, BLUE, BLUE)
    return play.finish()


def relic_hunt():
    # Red: five claims in turn 1, capped at 4; one in turn 3 = 5.
    # Blue: one in turn 2; two in turn 4 at 2 each; a Deed = 6.
    play = warbands("relic_hunt").to(1)
    for item in range(1, 6):
        play.tap("tally1.count", by="red", item=item)
    play.to(2).tap("tally1.count", by="blue", item=3).to(3).tap("tally1.count", by="red", item=5)
    play.to(4).tap("tally1.count", by="blue", item=5).tap("tally1.count", by="blue", item=6)
    play.tap("deeds.claim", deed="Relic Hunter", unit="Commando")
    return play.finish()


def supply_raid():
    # Blue has the larger roster, and attacks: four caches 4, a kill 1, Daring Raid 1 = 6.
    # Red: two caches intact 4, three kills 3 = 7. The model that is only Down gives nothing.
    play = warbands("supply_raid").to(2)
    for cache in (1, 2, 4, 6):
        play.tap("tally1.count", by="blue", item=cache)
    play.tap("deeds.claim", deed="Daring Raid", unit="Commando")
    play.falls("Trooper 1", "Heretic 1", "Heretic 2", "Heretic 3").falls("Sniper", fate="down")
    return play.finish()


FURTHER = {
    pitched_battle: (6, 4, "red"),
    meeting_engagement: (202.5, 210, "blue"),
    ambush: (4, 4, "draw"),
    claim_no_mans_land: (17, 16, "red"),
    high_ground: (12, 13, "blue"),
    relic_hunt: (5, 6, "blue"),
    supply_raid: (7, 6, "red"),
}


@pytest.mark.parametrize("game", FURTHER)
def test_a_further_scenario_gives_its_totals_and_its_winner(game):
    assert game().outcome == FURTHER[game]


def test_priorities_stay_out_of_the_total_until_the_reveal():
    assert high_ground().by_turn[-1] == (12, 7)


def test_victory_or_death_goes_to_the_winner_only_in_a_campaign():
    assert glory(high_ground()) == [1, 2]
    assert glory(supply_raid()) == [0, 1]


@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_every_built_in_scenario_has_a_worked_game(scenario):
    sampled = {(game.scenario, game.system) for game in WORKED.values()}
    further = {game.__name__ for game in (*FURTHER, *PLAYED_OUT, *test_trench_games.GAMES)}
    assert (scenario.key, scenario.system) in sampled or scenario.key in further
