"""A private screen opens with what was sealed, and a look at one has an end."""

from scoring.engine.ruling import looking
from scoring.engine.view import private
from tests.scoring.playing import armies, warbands


def own_form(play, side="red"):
    return private(play.game, side).panels[0].forms[0]


def test_hiding_a_private_screen_ends_the_look():
    play = warbands().to(1).falls("Priest").tap("desk.look", side="red").tap("desk.hide")
    assert (looking(play.game), play.said) == (None, "Closed Red's private screen.")
    play.refuses("private screen first", "secret_deeds.risk", side="red", unit="Priest")
    play.refuses("No private screen", "desk.hide")


def test_a_restore_is_logged_and_ends_a_look():
    play = warbands().to(1).tap("desk.look", side="red").tap("desk.restored", made="on Monday")
    assert play.said.startswith("The club was restored from a backup made on Monday. Any look")
    assert looking(play.game) is None


def test_marks_and_the_asset_stay_ticked():
    play = warbands().to(0, "marks")
    play.secretly("red", "marks.seal", marks=["Priest", "Commando"], asset="Cleric")
    shown = {
        field.name: [option.label for option in field.options if option.value in field.present]
        for field in own_form(play).fields
    }
    assert shown == {"marks": ["Priest", "Commando"], "no_marks": [], "asset": ["Cleric"]}


def test_sealing_no_marks_asks_first():
    play = warbands().to(0, "marks")
    asked = play.refuses("Seal no Marks", "marks.seal", actor="red", side="red", asset="Cleric")
    play.secretly("red", "marks.seal", asset="Cleric", **{asked: "yes"})
    assert play.game.secrets_of("red")["marks"].values == ()


def test_a_sealed_speed_or_priority_is_shown_as_chosen():
    marching = armies().secretly("red", "march.seal", speed=8)
    picking = warbands("high_ground").to(0, "priority").secretly("red", "priority.seal", place=1)
    chosen = [b.label for play in (marching, picking) for b in own_form(play).buttons if b.chosen]
    assert chosen == ["8", "Objective 2"]
