"""Whole games of the Battle Book's scenarios, with their sums done on paper.

On the small scale a unit is worth 1 VP for each full 100 points, and at least 1:
Red: General 1 (and 1 more), Wizard 1, Halberdiers 2, Knights 2, Cannon, Mortar and Handgunners 1.
Blue: Warlord 1 (and 1 more), Standard Bearer 1, Orc Boyz 1, Boar Boyz 3, the rest 1 each.
A unit's standard is 1, the army standard 2, and a table quarter 1.
"""

from decimal import Decimal

import pytest

from tests.scoring.playing import armies, unit


def quarters(play, *holders):
    play.to_the_end()
    for quarter, holder in enumerate(holders):
        play.tap("quarters.hold", quarter=quarter, holder=holder)
    return play


def captures(play, name):
    return play.falls(name).tap("victory.capture", unit=name, held="yes")


def secret_battle():
    # After turn 2, Red has Boar Boyz 3 and their standard 1 = 4. Blue has the Cannon = 1.
    play = armies("secret_dispositions").tap("length.roll", roll=1)
    play.tap("deployment.begin", first="blue").falls("Cannon").to(2)
    return captures(play, "Boar Boyz").to(3)


def surprise_battle():
    # Each has five placements. Blue wins the roll, so finishes first and has the first turn.
    play = armies("surprise_attack").tap("length.roll", roll=3).tap("deployment.tie", winner="blue")
    play.tap("deployment.begin", first="blue")
    # After turn 2, Red has Wolf Riders = 1. Blue has the General 1 + 1 and the Wizard 1 = 3.
    return play.falls("General", "Wizard").to(2).falls("Wolf Riders").to(3)


def flank_deployment(settings=None, flanking=("Boar Boyz", "Wolf Riders"), edge="left"):
    # Blue's 879 points need 293 in each force. Boar Boyz and Wolf Riders are 360, leaving 519.
    play = armies("flank_attack", settings).tap("roles.cast", attacker="blue")
    play.tap("length.roll", roll=2).tap("flanking.split", side="blue", units=list(flanking))
    return play.secretly("blue", "flanking.seal", edge=edge).tap("flanking.lock")


def flank_battle():
    # After turn 2, Red has Orc Boyz 1 and their standard 1 = 2. Blue has nothing.
    play = flank_deployment().tap("deployment.begin", first="red").to(2)
    return captures(play, "Orc Boyz").to(3)


def last_stand_battle():
    # Red's 1044 attack Blue's 140 + 95 + 199 + 42.5 + 42.5 = 519, which is within half.
    defenders = [
        unit("Warlord", 140, "general", "character"),
        unit("Standard Bearer", 95, "army_standard", "character"),
        unit("Orc Boyz", 199, "regiment", size=24, standard=True),
        unit("Bolt Thrower", 85, "war_machine", size=2),
    ]
    play = armies("last_stand", blue=defenders).tap("roles.cast", attacker="red")
    play.tap("length.roll", roll=5).tap("deployment.begin", first="blue")
    # After turn 2, Red has both Bolt Throwers = 2. Blue has the Knights = 2.
    return play.falls("Knights").to(2).falls("Bolt Thrower 1", "Bolt Thrower 2").to(3)


def through(play, *names, counts="yes"):
    for name in names:
        play.tap("breakthrough.leave", unit=name, counts=counts)
    return play


def break_battle(settings=None):
    # After turn 2, Red has Wolf Riders 1 and Orc Boyz 1 = 2, and the Knights through. Blue has
    # the Mortar = 1.
    play = armies("break_through", settings).tap("roles.cast", attacker="red")
    play.tap("length.roll", roll=3).tap("deployment.begin", first="red")
    play.falls("Wolf Riders", "Mortar").to(2).falls("Orc Boyz")
    return through(play, "Knights").to(3)


def tournament_battle_begun():
    # By points value. After turn 2, Red has a Bolt Thrower = 42.5. Blue has Handgunners = 80.
    play = armies("tournament_battle", {"victory.chart": "value"}).tap("length.roll", roll=6)
    play.tap("deployment.tie", winner="red").tap("deployment.begin", first="red")
    return play.falls("Bolt Thrower 1").to(2).falls("Handgunners").to(3)


def secret_dispositions():
    # Red: 4, and two quarters = 6. Blue: 1, the Halberdiers fleeing at the end 2, a quarter = 4.
    play = secret_battle().to(4, "reply").falls("Halberdiers", fate="fleeing")
    return quarters(play, "red", "red", "blue").finish()


def surprise_attack():
    # Red: 1, the Standard Bearer 1, the army standard 2 = 4. Blue: 3, and two quarters = 5.
    play = captures(surprise_battle().to(5), "Standard Bearer")
    return quarters(play, "nobody", "blue", "blue").finish()


def flank_attack():
    # Red: 2, and Wolf Riders 1 = 3. Blue: Cannon 1, Mortar 1, Knights 2, three quarters = 7.
    play = flank_battle().to(3, "reply").tap("flanking.reveal", side="blue")
    play.falls("Cannon", "Mortar", by="Wolf Riders").to(4).falls("Wolf Riders")
    return quarters(
        play.falls("Knights", by="Boar Boyz"), "blue", "nobody", "blue", "blue"
    ).finish()


def last_stand():
    # Wiping the defender out does not end it. Red: 2, Warlord 1 + 1, Standard Bearer 1,
    # Orc Boyz 1, four quarters = 10. Blue: 2.
    play = last_stand_battle().falls("Warlord", "Standard Bearer", "Orc Boyz")
    assert play.to(6, "reply").state.length == 6
    return quarters(play, "red", "red", "red", "red").finish()


def break_through():
    # Red: 2. Blue: 1, the General 1 + 1, the Cannon 1 = 4. The Wizard does not count, so the
    # Handgunners are the third, and Red wins in turn 4 of 5 with the lower total.
    play = through(break_battle().falls("General", "Cannon"), "Wizard", counts="no")
    play = through(through(play, "Halberdiers").to(4), "Handgunners")
    assert (play.state.turn, play.state.step) == (4, "end")
    return play.finish()


def tournament_battle():
    # Red: 42.5, Warlord 140 + 100, a quarter 100 = 382.5.
    # Blue: 80, Knights 276, their standard 100 = 456.
    play = captures(tournament_battle_begun().falls("Warlord").to(6), "Knights")
    return quarters(play, "red").finish()


PLAYED_OUT = {
    secret_dispositions: (6, 4, "red"),
    surprise_attack: (4, 5, "blue"),
    flank_attack: (3, 7, "blue"),
    last_stand: (10, 2, "red"),
    break_through: (2, 4, "red"),
    tournament_battle: (382.5, 456, "blue"),
}
# Each battle as turn 3 begins: its totals, and who wins if it stops there.
AFTER_TWO_TURNS = {
    secret_battle: (4, 1, "red"),
    surprise_battle: (1, 3, "blue"),
    flank_battle: (2, 0, "red"),
    last_stand_battle: (2, 2, "draw"),
    break_battle: (2, 1, "blue"),
    tournament_battle_begun: (42.5, 80, "blue"),
}


@pytest.mark.parametrize("game", PLAYED_OUT)
def test_a_game_played_out_gives_its_totals_and_its_winner(game):
    assert game().outcome == PLAYED_OUT[game]


@pytest.mark.parametrize("battle", AFTER_TWO_TURNS)
def test_a_game_stopped_early_leaves_out_the_unfinished_turn(battle):
    play = battle().falls("Halberdiers").tap("end.stop").finish()
    assert play.outcome == AFTER_TWO_TURNS[battle]


@pytest.mark.parametrize("battle", AFTER_TWO_TURNS)
@pytest.mark.parametrize(("loser", "winner"), [("red", "blue"), ("blue", "red")])
def test_a_side_that_concedes_loses_whatever_the_totals(battle, loser, winner):
    red, blue, _ = AFTER_TWO_TURNS[battle]
    assert battle().tap("end.concede", side=loser).finish().outcome == (red, blue, winner)


@pytest.mark.parametrize(
    ("battle", "lost", "holders", "each"),
    [
        (secret_battle, [], ["blue", "blue", "blue"], 4),  # 4 against 1 + 3.
        (surprise_battle, [], ["red", "red"], 3),  # 1 + 2 against 3.
        (flank_battle, ["Knights"], [], 2),  # 2 against 0 + 2.
        (last_stand_battle, [], ["red", "blue"], 3),  # 2 + 1 each.
    ],
)
def test_equal_totals_draw(battle, lost, holders, each):
    assert quarters(battle().falls(*lost), *holders).finish().outcome == (each, each, "draw")


def test_equal_totals_draw_a_tournament_battle():
    # Red: Boar Boyz 3 = 3. Blue: Knights 2, a quarter 1 = 3.
    play = armies("tournament_battle").to(1).falls("Boar Boyz", "Knights")
    assert quarters(play, "blue").finish().outcome == (3, 3, "draw")


def test_the_blocker_wins_on_time_with_the_lower_total():
    # Red: 2, and three quarters = 5, with only two units through. Blue: 1.
    play = quarters(through(break_battle(), "Halberdiers"), "red", "red", "red").finish()
    assert (play.state.turn, play.outcome) == (5, (5, 1, "blue"))
    assert play.state.result.why == "Red took 2 of 3 units through. Blue wins, whatever the totals."


@pytest.mark.parametrize(
    ("holders", "outcome"), [([], (2, 1, "red")), (["blue"], (2, 2, "draw"))], ids=["win", "draw"]
)
def test_a_club_can_let_the_totals_decide_a_break_through_that_fails(holders, outcome):
    play = break_battle({"breakthrough.blocker_wins": "no"})
    assert quarters(play, *holders).finish().outcome == outcome


def test_a_flanking_force_that_never_came_on_gives_nothing_away():
    play = flank_battle().tap("end.stop").finish()
    assert play.totals == (Decimal(2), Decimal(0))
    (flank,) = (panel for panel in play.view.report if panel.title == "The flank")
    assert flank.rules[-1] == "The battle ended before they came on."
