"""W1 and W2, in the rules alone and over HTTP."""

from games.demo.worked import tap
from games.warbands.verify import verify
from games.warbands.waiting import waiting
from scoring.warbands.battles import battle_of, mustered
from tests.tables import game_of
from tests.warbands import playing
from tests.warbands.clubs import blue_flees
from tests.warbands.playing import (
    W1_BLUE,
    W1_RED,
    W1_RED_AFTER_THE_RANSOM,
    Band,
    experience,
    figures,
)


def check_w1(red, blue):
    assert figures(red.sheet) == (110, 4, 7, 3)
    assert experience(red.sheet) == {"Lieutenant": 1, "Sniper": 1, "Cleric": 2}
    assert (red.sheet.run, red.sheet.finds) == (3, ["Trench Merchant"])
    assert (red["Cleric"].skills, red["Cleric"].scars) == (["Scavenger"], 0)
    assert red["Trooper 1"].dead
    assert experience(blue.sheet) == {"Priest": 3, "Commando": 1, "Chorister": 1, "Heretic 1": 2}
    assert (blue["Commando"].injuries, blue["Commando"].scars) == (["Leg Wound"], 1)
    assert (blue["Priest"].skills, blue["Heretic 1"].skills) == (["Parry"], ["Iron Faith"])
    assert (blue.sheet.run, blue.sheet.finds) == (0, [])
    assert red.step is blue.step is None


def check_w2(red, game_2, game_3):
    game_2()
    red.play(playing.W2_GAME_2)
    assert red.sheet.run == 4
    red.until()
    game_3()
    red.play(playing.W2_GAME_3)
    assert (red["Trooper 2"].elite, red.sheet.run) == (True, 0)
    red.until("exploration")
    before = red.sheet.ducats
    red.play(playing.W2_EXPLORATION[:-1])
    assert red.refused("exploration.reroll", place=4) == "No re-roll is left."
    red.tap("exploration.keep")
    assert red.sheet.ducats - before == 190
    assert red.sheet.finds[-1] == "Ruined Church, Masjid or Synagogue"


def test_in_the_rules_alone(club):
    state = game_of(club.fight()).state
    red, blue = (Band(mustered(state, side), ducats=None) for side in ("red", "blue"))
    for side, band in (("red", red), ("blue", blue)):
        band.battles.append(battle_of(state, side, key=1, game=1, version=1))
    red.play(W1_RED)
    red.tap("trauma.ransom", "captor", fighter="Cleric", ducats=15)
    red.play(W1_RED_AFTER_THE_RANSOM)
    blue.play(W1_BLUE)
    check_w1(red, blue)
    # The ransom reaches the other log where the two are stored.
    assert figures(blue.sheet) == (185 - 15, 1, 9, 4)
    check_w2(red, lambda: red.fights("loss"), lambda: red.fights("win", deeds=1))


def test_over_http(club):
    red, blue = club.red, club.blue
    club.fight()
    assert [each.what for each in waiting()] == ["Not begun"] * 2
    red.play(W1_RED)
    assert waiting(player_id=blue.roster.player_id)[0].what == "A ransom to answer"
    blue.play(W1_BLUE[:3])
    blue.tap(blue.button("Take 15 ducats"))
    red.play(W1_RED_AFTER_THE_RANSOM)
    blue.play(W1_BLUE[3:])
    check_w1(red, blue)
    assert figures(blue.sheet) == (185, 1, 9, 4)
    assert waiting(changed=True) == []
    deed = tap("deeds.claim", deed="Death From Above", unit="Trooper 3")
    check_w2(red, lambda: club.fight(blue_flees()), lambda: club.fight(blue_flees(deed)))
    for page in ("", "log/", "worksheet/", "steps/"):
        assert "The Lantern Company" in red.page(page, "referee")
    assert "Cleric is ransomed for 15 ducats" in red.page("")
    assert verify()[1] == []
