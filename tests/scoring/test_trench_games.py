"""Games of the later Trench Crusade scenarios, with their sums done on paper. Red's total is first.

Red has 8 models worth 595 ducats, and Blue 9 worth 600, so Blue attacks where there are roles.
Each scenario has an opening, up to the play of turn 2, from which every way to end is played.
"""

import pytest

from scoring.engine.forces import SIDES
from scoring.engine.records import glory, record_of
from tests.scoring.playing import unit, warbands

RED, BOTH, BLUE = "red", "both", "blue"


def feats(play, kind):
    found = (feat for side in SIDES for feat in record_of(play.state, side).feats)
    return [play.state.setup.units[id].name for id, what in found if what == kind]


def glories(play):
    return [glory(play.state, side) for side in SIDES]


def extra_turn(play, roll):
    return play.to(play.state.turn, "extra_turn").tap("extra_turn.roll", roll=roll)


def trench_warfare_opening(**more):
    # Red defends with 280 ducats, within half of Blue's 600. It is alone in three trenches: 6.
    # Blue's Commando survives two mines, a Deed: 1.
    play = warbands("trench_warfare", **more)
    play.tap("selection.pick", side="red", units=["Lieutenant", "Sniper", "Trooper 1"]).to(1)
    for mine in (5, 6):
        play.tap("mines.find", mine=mine).tap("mines.survive", mine=mine, by="Commando")
    return play.hold(RED, RED, RED).to(2)


def _four_turns_of_trenches(**more):
    # The defender has 1 for a shared trench and 2 alone, and the attacker 2 and 3.
    # Red: 6 + (1 + 2 + 2) + (1 + 2) + 1 = 15. Blue: 1 + 2 + (3 + 2) + (3 + 3 + 2) = 16.
    play = trench_warfare_opening(**more).hold(BOTH, RED, RED).hold(BLUE, BOTH, RED)
    return play.hold(BLUE, BLUE, BOTH)


def trench_warfare(**more):
    return extra_turn(_four_turns_of_trenches(**more), 2).finish()


def trench_warfare_with_a_fifth_turn():
    # Red retakes all three, 15 + 6 = 21, and is the first to pass a Morale check, 22. Blue: 16.
    play = extra_turn(_four_turns_of_trenches(), 3).falls("Sniper", "Trooper 1")
    return play.hold(RED, RED, RED).finish()


def armoured_train_opening():
    # Red draws from a crate, 1. Blue destroys another, 2.
    play = warbands("armoured_train").to(1)
    play.tap("cargo.unlock", wagon=1, by="Cleric").tap("cargo.search", wagon=1, roll=3)
    play.tap("cargo.score", wagon=1, use="drawn", by="red")
    return play.tap("cargo.score", wagon=1, use="destroyed", by="blue").to(2)


def armoured_train():
    # Red: 1; two crates carried off, 6; No Stone Left Unturned, Over the Enemy Line and
    # Supply Run, 3 = 10. Blue: 2; one carried off, 3; Meat-Grinder, 1 = 6. One crate is untouched.
    play = armoured_train_opening()
    play.tap("cargo.unlock", wagon=2, by="Cleric").tap("cargo.search", wagon=2, roll=3).to(4)
    play.tap("cargo.score", wagon=1, use="carried", by="Trooper 1")
    play.tap("cargo.score", wagon=2, use="carried", by="Heretic 1").to(5)
    play.tap("cargo.score", wagon=2, use="far", by="Trooper 2")
    return play.tap("deeds.claim", deed="Meat-Grinder", unit="Priest").finish()


def dragon_hunt_opening():
    # Red kills a Peasant, 2. Blue puts the Dragon Down, 3. A trampled Peasant is nobody's.
    play = warbands("dragon_hunt").to(1).tap("bystanders.kill", by="Sniper")
    return (
        play.tap("bystanders.kill", by="nobody").tap("monster.strike", blow="down", by="blue").to(2)
    )


def _dragon_slain():
    # Red: three Peasants, 6; Genocidal, 1; the Dragon's first death, 3 = 10.
    # Blue: 3; two more deaths, and a fourth short of six Blood markers, 9; the kill, 6;
    # Dragon Slayer, 1 = 19.
    play = dragon_hunt_opening().tap("bystanders.kill", by="Sniper")
    play.tap("bystanders.kill", by="Sniper").tap("monster.strike", blow="death", by="red").to(3)
    for blow in ("death", "death", "down", "slain"):
        play.tap("monster.strike", blow=blow, by="blue")
    return play.tap("deeds.claim", deed="Dragon Slayer", unit="Priest").to(4)


def dragon_hunt():
    return _dragon_slain().finish()


def dragon_hunt_with_a_fifth_turn():
    # Red kills one more Peasant: 12.
    return extra_turn(_dragon_slain(), 6).tap("bystanders.kill", by="red").finish()


def the_dragon_leaves():
    return dragon_hunt_opening().tap("monster.escape").finish()


def from_below_opening():
    # Four of Red's 8 play, and five of Blue's 9. Red extracts one of the Cleric's three vials: 1.
    play = warbands("from_below")
    play.tap("selection.pick", side="red", units=["r1", "r2", "r3", "r4"])
    play.tap("selection.pick", side="blue", units=["b1", "b2", "b3", "b4", "b5"]).to(1)
    for _ in range(3):
        play.tap("vials.fill", by="Cleric", pit=1)
    return play.tap("vials.extract", by="Cleric", place="near").to(2)


def _three_explosions():
    # Red: three vials by the Cleric, 3; For Science, 1 = 4.
    # Blue: a stolen vial extracted in Red's zone, 1; Vial Thief and Ichor Frenzy, 2 = 3.
    play = from_below_opening().tap("escalation.explode", pile=1)
    play.tap("escalation.shake", units=["Priest"]).tap("escalation.explode", pile=4, roll=3)
    play.tap("escalation.rise", pile=4, roll=2).tap("vials.fill", by="Cleric", pit="pile4").to(3)
    play.tap("vials.take", by="Commando", giver="Cleric").tap("escalation.explode", pile=2, roll=2)
    play.tap("vials.extract", by="Cleric", place="near").tap(
        "vials.extract", by="Cleric", place="near"
    )
    return play.tap("vials.extract", by="Commando", place="far").to(4)


def from_below():
    # A vial that is only carried scores nothing.
    return _three_explosions().tap("vials.fill", by="Priest", pit=2).finish()


def from_below_with_a_fifth_turn():
    # Blue extracts one more: 4 all.
    play = extra_turn(_three_explosions(), 3).tap("vials.fill", by="Priest", pit=2)
    return play.tap("vials.extract", by="Priest", place="near").finish()


def the_beast_wakes_at_the_second():
    play = from_below_opening().tap("escalation.explode", pile=1)
    return play.tap("escalation.explode", pile=2, roll=4).finish()


def the_beast_wakes_at_the_third():
    play = from_below_opening().tap("escalation.explode", pile=1)
    play.tap("escalation.explode", pile=2, roll=3)
    return play.tap("escalation.explode", pile=3, roll=3).finish()


def the_beast_wakes_at_the_fourth():
    return _three_explosions().tap("escalation.explode", pile=3).finish()


def fields_of_glory_opening():
    # Red's Sniper kills two Elites: Elite Hunter, 2. Blue: No Escape, 1.
    play = warbands("fields_of_glory").to(1).falls("Commando", "Chorister", by="Sniper")
    return play.tap("deeds.claim", deed="No Escape", unit="Priest").to(2)


def fields_of_glory():
    # Red: 2; the Sniper's third kill is Reaper, 1; Risk It All, 2 = 5.
    # Blue: 1; Personal Revenge, 2; Trench Raider, 3 = 6. Kills score nothing in themselves.
    play = fields_of_glory_opening().falls("Heretic 1", by="Sniper")
    play.tap("deeds.claim", deed="Risk It All", unit="Cleric").to(3)
    play.falls("Sniper", by="Priest", deed="Personal Revenge")
    return play.tap("deeds.claim", deed="Trench Raider", unit="Heretic 2").finish()


def dont_breathe_opening():
    # Red is alone in four trenches, 8. Blue demolishes a bunker, 2.
    play = warbands("dont_breathe").to(1).tap("mines.find", mine=1)
    return play.tap("tally1.count", by="blue", item=1).hold(RED, RED, RED, RED).to(2)


def _five_turns_of_gas():
    # Red: 8 + 8 + (1 + 2 + 2 + 2) + (1 + 2 + 2) + 2 = 30.
    # Blue: 2 + 0 + 2 + (3 + 2) + (3 + 3 + 3 + 3) = 21, and a second bunker, 2 = 23.
    play = dont_breathe_opening().hold().hold(BOTH).hold(BLUE, BOTH).to(5)
    return play.tap("tally1.count", by="blue", item=2).hold(BLUE, BLUE, BLUE, RED, BLUE)


def _bunkers(play, third, fourth):
    play.to_the_end().tap("strongpoints.hold", place=3, holder=third)
    return play.tap("strongpoints.hold", place=4, holder=fourth).finish()


def dont_breathe():
    # Blue holds both bunkers that are left: 23 + 8 = 31.
    return _bunkers(extra_turn(_five_turns_of_gas(), 2), "blue", "blue")


def dont_breathe_with_a_sixth_turn():
    # Red: 30 + 2, and a bunker, 4 = 36. Blue: 23 + 12 = 35.
    return _bunkers(extra_turn(_five_turns_of_gas(), 3).hold(), "red", "nobody")


def great_war_opening():
    # Red: 95 ducats and 4 Glory give 10 + 2 = 12. Blue: 55 ducats give 6. Down gives nothing.
    blue = [
        unit("Priest", 125, "leader"),
        unit("Knight", 95, glory=4),
        unit("Hound", 60, size=2, glory=2),
    ]
    play = warbands("great_war", blue=blue).to(1).falls("Knight", "Trooper 1")
    return play.falls("Cleric", fate="down").to(2)


def great_war():
    # Red: 12; a Hound of 30 ducats and 1 Glory, 3 + 1 = 16. Blue: 6; 120 ducats, 12 = 18.
    return great_war_opening().to(5).falls("Hound 2", "Lieutenant").finish()


GAMES = {
    trench_warfare: (15, 16, "blue"),
    trench_warfare_with_a_fifth_turn: (22, 16, "red"),
    armoured_train: (10, 6, "red"),
    dragon_hunt: (10, 19, "blue"),
    dragon_hunt_with_a_fifth_turn: (12, 19, "blue"),
    the_dragon_leaves: (2, 3, "draw"),
    from_below: (4, 3, "red"),
    from_below_with_a_fifth_turn: (4, 4, "draw"),
    the_beast_wakes_at_the_second: (1, 0, "draw"),
    the_beast_wakes_at_the_third: (1, 0, "draw"),
    the_beast_wakes_at_the_fourth: (4, 3, "draw"),
    fields_of_glory: (5, 6, "blue"),
    dont_breathe: (30, 31, "blue"),
    dont_breathe_with_a_sixth_turn: (36, 35, "red"),
    great_war: (16, 18, "blue"),
}
OPENINGS = {
    trench_warfare_opening: (6, 1),
    armoured_train_opening: (1, 2),
    dragon_hunt_opening: (2, 3),
    from_below_opening: (1, 0),
    fields_of_glory_opening: (2, 1),
    dont_breathe_opening: (8, 2),
    great_war_opening: (12, 6),
}


@pytest.mark.parametrize("game", GAMES)
def test_a_game_gives_its_totals_and_its_winner(game):
    assert game().outcome == GAMES[game]


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_concession_loses_whatever_the_totals(opening):
    assert opening().tap("end.concede", side="red").finish().outcome == (*OPENINGS[opening], "blue")


@pytest.mark.parametrize("opening", OPENINGS)
def test_a_wipe_out_loses_whatever_the_totals(opening):
    red, blue = OPENINGS[opening]
    if opening is great_war_opening:
        blue = 12 + 11 + 10 + 5 * 6  # All of Red: 120, 105, 95 and five of 55.
    play = opening().tap("casualties.rout", side="red", how="wiped_out")
    assert play.finish().outcome == (red, blue, "blue")


@pytest.mark.parametrize("opening", [o for o in OPENINGS if o is not great_war_opening])
def test_two_failed_morale_checks_lose_whatever_the_totals(opening):
    play = opening().tap("morale.record", side="blue", roll=6).to(3)
    play.tap("morale.record", side="blue", roll=6).finish()
    assert (play.state.result.how, play.state.result.winner) == ("fled", "red")
    # Turn 2's trenches were held as turn 1's.
    red, blue = OPENINGS[opening]
    assert play.totals == (
        red * (2 if opening in (trench_warfare_opening, dont_breathe_opening) else 1),
        blue,
    )


@pytest.mark.parametrize("opening", OPENINGS)
def test_an_early_stop_scores_the_finished_turn(opening):
    play, (red, blue) = opening().tap("end.stop"), OPENINGS[opening]
    for place in (2, 3, 4) if opening is dont_breathe_opening else ():
        play.tap("strongpoints.hold", place=place, holder="nobody")
    assert play.finish().outcome == (red, blue, "red" if red > blue else "blue")


def test_nobody_flees_or_checks_morale_in_the_great_war():
    play = great_war_opening()
    assert not [button for button in play.view.endings if "flees" in button.label]
    play.refuses("Say how", "casualties.rout", side="red", how="fled")
    play.refuses("no such move", "morale.record", side="red", roll=2)


def test_glory_follows_the_deeds_and_not_their_points():
    assert glories(dragon_hunt()) == [1, 2]
    assert glories(fields_of_glory()) == [3, 3]
    assert glories(trench_warfare(in_campaign=True)) == [0, 2]


def test_the_beast_takes_out_those_on_the_table_and_no_others():
    play = the_beast_wakes_at_the_second()
    assert len(feats(play, "out")) == 9
    assert feats(play, "absent") == [
        *(f"Trooper {n}" for n in (2, 3, 4, 5)),
        *(f"Heretic {n}" for n in (3, 4, 5, 6)),
    ]


def test_a_model_that_left_with_a_crate_took_part_and_is_not_out():
    play = armoured_train()
    assert feats(play, "out") == feats(play, "absent") == []
    assert feats(play, "deed") == ["Cleric", "Trooper 2", "Trooper 2", "Priest"]
