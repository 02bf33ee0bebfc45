"""Bad input, stale taps, and taps that are not the sender's to make."""

import pytest

from tests.scoring.playing import armies, unit, warbands


@pytest.mark.parametrize("speed", [1, 12, "", "fast", "7.5", "٧", "9" * 5000])
def test_a_speed_is_from_2_to_11(speed):
    assert (
        armies().refuses("2 to 11", "march.seal", actor="red", side="red", speed=speed) == "speed"
    )


@pytest.mark.parametrize("roll", [1, 13, -7, ""])
def test_a_2d6_is_from_2_to_12(roll):
    play = armies().march(8, 5)
    assert (
        play.refuses("2 to 12", "stragglers.roll", side="red", unit="Wizard", roll=roll) == "roll"
    )


def test_a_fourth_mark():
    heroes = [unit(f"Hero {n}", 50, "elite") for n in range(4)]
    play = warbands(blue=heroes).to(0, "marks")
    choice = {"side": "red", "marks": [hero.name for hero in heroes], "asset": "Cleric"}
    assert play.refuses("at most 3", "marks.seal", actor="red", **choice) == "marks"


@pytest.mark.parametrize("asset", [[], ["Trooper 1"], ["Priest"], ["Cleric", "Sniper"]])
def test_the_asset_is_one_of_your_own_elites(asset):
    play = warbands().to(0, "marks")
    assert play.refuses("Elites", "marks.seal", actor="red", side="red", asset=asset) == "asset"


def test_a_straggler_takes_no_part():
    play = armies().march(8, 5).tap("stragglers.roll", side="blue", unit="Orc Boyz", roll=2).to(1)
    play.refuses("went missing", "casualties.record", unit="Orc Boyz", fate="out")
    play.falls("General", treasure="ground")
    assert play.refuses("went missing", "treasure.take", unit="Orc Boyz") == "unit"


def test_two_claims_on_one_deed_give_one_winner():
    play = warbands().to(1)
    seen = play.game.version
    play.tap("deeds.claim", deed="Sharpshooter", unit="Sniper")
    second = {"seen": seen, "deed": "Sharpshooter", "unit": "Commando"}
    assert play.refuses("already gone to Red's Sniper", "deeds.claim", **second) == "deed"


@pytest.mark.parametrize("reason", ["", "  ", "\0 \0"])
def test_a_ruling_needs_a_reason(reason):
    field = armies().refuses("Give a reason", "end.adjust", side="red", points=1, reason=reason)
    assert field == "reason"


@pytest.mark.parametrize(
    ("game", "turn", "step", "do", "values"),
    [
        (armies, 0, "stragglers", "stragglers.roll", {"side": "red", "unit": "Wizard", "roll": 9}),
        (armies, 1, "play", "turns.end", {}),
        (armies, 1, "play", "casualties.record", {"unit": "Knights", "fate": "fleeing"}),
        (armies, 2, "play", "end.stop", {}),
        (warbands, 2, "objectives", "objectives.score", {}),
        (warbands, 2, "objectives", "objectives.name", {"name0": "The Belfry"}),
        (warbands, 2, "unforeseen", "unforeseen.roll", {"roll": 6}),
        (warbands, 2, "play", "morale.record", {"side": "red", "roll": 3}),
        (lambda: warbands("high_ground"), 1, "play", "tally1.count", {"by": "red"}),
    ],
)
def test_the_same_tap_from_two_screens_counts_once(game, turn, step, do, values):
    play = game().to(turn, step)
    seen = play.game.version
    play.tap(do, **values).refuses("", do, seen=seen, **values)


def test_two_screens_can_set_different_objectives_but_not_the_same_one():
    play = warbands().to(1, "objectives")
    seen = play.game.version
    play.tap("objectives.set", place=0, hold="red")
    play.tap("objectives.set", seen=seen, place=1, hold="blue")
    play.refuses("just set to “Red alone”", "objectives.set", seen=seen, place=0, hold="level")
    assert play.tap("objectives.score").totals == (2, 2)


def test_a_button_left_over_from_turn_2_does_nothing_in_turn_4():
    play = warbands().to(2, "objectives")
    seen = play.game.version
    play.to(4, "objectives")
    play.refuses("Turn 4, Objectives", "objectives.set", seen=seen, place=0, hold="red")
    play.refuses("Turn 4, Objectives", "casualties.record", seen=seen, unit="Sniper", fate="out")


def test_a_finish_button_does_not_finish_an_ending_that_it_never_showed():
    play = warbands().to(2).tap("end.concede", side="red")
    seen = play.game.version
    play.undo().tap("end.concede", side="blue").refuses("does not apply", "end.finish", seen=seen)


def test_an_undo_names_its_entry():
    play = armies().to(1).falls("Knights")
    entry = play.game.version
    play.falls("Mortar").refuses("no longer the newest", "undo", entry=entry)


def test_a_player_enters_only_their_own_secrets_and_dice():
    play = armies()
    play.refuses("not yours", "march.seal", actor="red", side="blue", speed=2)
    play.march(8, 5).refuses("not yours", "stragglers.rest", actor="red", side="blue")
    play.refuses("not yours", "stragglers.roll", actor="red", side="red", unit="Orc Boyz", roll=2)
    play.to(1).refuses("not yours", "turns.end", actor="red")


def test_players_who_keep_the_score_cannot_rule_or_concede_for_the_enemy():
    play = armies(players_score=True).to(1).falls("Boar Boyz", actor="red")
    play.refuses("not yours", "end.concede", actor="red", side="blue")
    play.refuses("not yours", "end.adjust", actor="red", side="red", points=9, reason="Mine")
    play.refuses("Only the referee", "undo", actor="blue", entry=play.game.version)
    assert play.undo(actor="red").totals == (0, 0)


def test_the_laptop_seals_only_on_a_private_screen_whose_opening_was_logged():
    play, seal = armies(), {"side": "red", "speed": 8}
    play.refuses("Open Red's private screen", "march.seal", **seal)
    play.tap("desk.look", side="red").tap("march.seal", **seal)
    play.refuses("Open Red's private screen", "march.seal", **seal)


def test_a_seal_from_blues_phone_leaves_reds_private_screen_open():
    play = armies().tap("desk.look", side="red").secretly("blue", "march.seal", speed=5)
    assert play.tap("march.seal", side="red", speed=8).said == "Red sealed their march speed."


def test_a_full_log_can_still_be_ended_and_backed_up(monkeypatch):
    play = armies().to(2)
    monkeypatch.setattr("scoring.engine.ruling.MOST_ENTRIES", play.game.version)
    play.refuses("A log holds", "turns.end")
    assert play.tap("desk.copy").tap("end.stop").finish().state.over
