"""What the app remembers for the referee. None of it holds a turn up."""

from scoring.engine.view import view
from tests.scoring.playing import armies, unit, warbands


def asked(play):
    return [form.key for panel in play.view.extras if panel.pressing for form in panel.forms]


def test_it_counts_the_losses_that_bring_a_morale_check():
    play = warbands("claim_no_mans_land", red=[unit("Yeoman", 90, size=3)])
    assert play.view.force_notes("red") == ()
    assert play.to(1).view.force_notes("red") == ("Morale check after 2 more losses",)
    assert play.falls("Yeoman 1").view.force_notes("red") == ("Morale check after 1 more loss",)
    play.falls("Yeoman 2", fate="down").tap("turns.end")
    assert play.view.force_notes("red") == ("Half lost: checks Morale each turn",)
    play.tap("morale.check", side="red", roll=2)
    assert play.view.force_notes("red") == ("Shaken: must check Morale again",)


def test_a_tied_initiative_may_be_settled_in_each_turn():
    three = [unit("Yeoman", 90, size=3)]
    play = warbands("claim_no_mans_land", red=three, blue=three).to(1)
    assert asked(play) == ["turns.roll_off"]
    play.tap("turns.roll_off", winner="blue")
    assert (play.chips["Initiative"], asked(play)) == ("Blue (won the roll-off)", [])
    play.refuses("already won", "turns.roll_off", winner="red")
    assert asked(play.to(2)) == ["turns.roll_off"]
    assert asked(play.falls("r1").to(3)) == []
    play.refuses("not tied", "turns.roll_off", winner="red")


def test_a_fleeing_unit_is_asked_about_in_each_of_its_own_turns():
    play = armies().to(1).falls("r2", "b2", fate="fleeing")
    assert asked(play) == []
    assert asked(play.to(1, "reply")) == ["rally-b2"]
    assert asked(play.tap("turns.still_fleeing", unit="b2")) == []
    assert asked(play.to(2)) == ["rally-r2"]
    assert asked(play.falls("r2", fate="standing")) == []
    play.refuses("not waiting to rally", "turns.still_fleeing", unit="r2")
    assert asked(play.to(2, "reply")) == ["rally-b2"]


def test_a_watcher_sees_the_deeds_that_are_still_open():
    play = warbands().to(1).tap("deeds.claim", deed="Sharpshooter", unit="Sniper")
    (panel,) = (p for p in view(play.game, None).extras if p.title == "Glorious Deeds")
    notes = {item.text: item.note for item in panel.figures[0].items}
    assert list(notes) == [
        "Death From Above",
        "Dangerous Fall",
        "High Risk, High Reward",
        "Kill their Leaders",
    ]
    assert notes["Dangerous Fall"].endswith("once there are craters")
    assert all(notes.values())


def test_the_treasures_rule_is_in_the_words_of_the_game():
    def rule(play):
        return next(chip.rule for chip in play.to(1).view.chips if chip.label == "Treasure")

    assert "cannot march" in rule(armies("heroes_and_treasure"))
    assert "Out of Action" in rule(warbands("heroes_and_treasure"))
