"""All that happens to a unit is entered on its card, in one tap."""

import pytest

from scoring.engine.records import record_of
from scoring.engine.state import END
from scoring.engine.view import private, view
from scoring.mechanics.casualties import fate, killers
from scoring.mechanics.deeds import done
from scoring.mechanics.secret_deeds import HIGH_RISK, LEADERS
from scoring.mechanics.standards import captured, has_standard
from scoring.mechanics.treasure import bearer
from tests.scoring.playing import armies, unit, warbands


def id_of(play, name):
    return next(id for id, one in play.state.setup.units.items() if one.name == name)


def row(play, name):
    return next(r for s in ("red", "blue") for r in play.view.rows(s) if r.unit.name == name)


def questions(play, name):
    form = play.view.unit_forms(id_of(play, name))[0]
    return {field.name: [option.label for option in field.options] for field in form.fields}


def doers(play):
    return {name: fact.doer(play.state.setup) for name, fact in done(play.state).items()}


@pytest.fixture
def shot():
    return warbands().to(1).falls("Priest", by="Sniper", deed="Sharpshooter")


def test_a_kill_and_its_deed_are_one_entry_and_one_undo(shot):
    assert shot.said == (
        "Blue's Priest: taken Out of Action by Red's Sniper. "
        "Red's Sniper did the Deed “Sharpshooter”."
    )
    shot.undo()
    assert (killers(shot.state), doers(shot), shot.totals) == ({}, {}, (0, 0))


def test_a_kill_is_in_the_report_and_the_stored_feats(shot):
    shot.falls("Commando", fate="down", by="Sniper").finish()
    assert record_of(shot.state, "red").feats.count((id_of(shot, "Sniper"), "kill")) == 1
    (losses,) = (panel for panel in shot.view.report if panel.title == "Casualties")
    assert losses.figures[1].items[0].note == "Out of Action, turn 1, by Sniper"


def test_a_deed_with_no_doer_goes_to_the_enemy():
    assert doers(warbands().to(1).falls("Priest", deed="Sharpshooter")) == {"Sharpshooter": "Red"}


def test_the_card_offers_only_what_is_possible(shot):
    asked = questions(shot.to(2), "Sniper")
    assert asked["deed"] == ["No", "Death From Above"]
    assert "Commando" in asked["by"]
    assert not {"Priest", "Cleric"} & set(asked["by"])
    assert (row(shot, "Priest").has_card, shot.view.unit_forms("nobody")) == (False, ())
    assert view(shot.game, None).unit_forms("r1") == ()


@pytest.mark.parametrize(
    ("answers", "words", "field"),
    [
        ({"by": "Chorister"}, "Choose an enemy", "by"),
        ({"deed": "Sharpshooter"}, "has already gone to", "deed"),
        ({"deed": HIGH_RISK}, "Choose a Deed", "deed"),
        ({"deed": "Dangerous Fall"}, "needs craters", "deed"),
    ],
)
def test_one_impossible_answer_refuses_the_whole_tap(shot, answers, words, field):
    assert shot.refuses(words, "casualties.record", unit="Commando", fate="out", **answers) == field


def test_a_deed_without_a_kill_is_one_tap_on_its_doers_card():
    play = warbands().to(1)
    button = play.view.unit_forms(id_of(play, "Sniper"))[1].buttons[1]
    play.tap(button.do, **dict(pair.split("=") for pair in button.tap.split()[1:]))
    assert doers(play) == {"Death From Above": "Red's Sniper"}


def test_the_fall_the_treasure_and_the_standard_go_together():
    guard = [unit("Lord", 100, "general"), unit("Guard", 200, "regiment", standard=True)]
    play = armies(red=guard).to(1).falls("Lord", treasure="ground")
    play.tap("treasure.take", unit="Guard")
    assert list(questions(play, "Guard")) == ["by", "standard", "treasure"]
    play.falls("Guard", by="Warlord", standard="yes", treasure="Warlord")
    assert (bearer(play.state).name, list(captured(play.state))) == ("Warlord", ["r2"])
    play.correct("victory", unit="Guard", held="yes", never="yes")
    assert (fate(play.state, "r2"), captured(play.state)) == ("out", {})
    play.undo(2)
    assert (bearer(play.state).name, captured(play.state)) == ("Guard", {})


def test_a_unit_that_rallies_loses_no_standard():
    play = armies().to(1)
    name = next(one.name for one in play.state.setup.blue.units if has_standard(one))
    play.falls(name, fate="fleeing")
    play.refuses("flees or falls", "casualties.record", unit=name, fate="standing", standard="yes")


def test_a_row_shrinks_only_once_its_turn_is_over(shot):
    assert (row(shot, "Priest").gone, row(shot, "Priest").shrunk) == (True, False)
    assert row(shot.to(2), "Priest").shrunk


class TestCorrections:
    def test_the_deed_follows_a_corrected_killer(self, shot):
        shot.to(2).correct("casualties", unit="Priest", fate="out", by="Cleric")
        assert doers(shot) == {"Sharpshooter": "Red's Cleric"}

    def test_the_killer_stays_when_only_the_turn_is_corrected(self):
        play = warbands().to(2).falls("Priest", by="Sniper")
        play.correct("casualties", act=f"{play.game.version}.0", unit="Priest", fate="out", turn=1)
        assert list(killers(play.state).values()) == [id_of(play, "Sniper")]

    @pytest.mark.parametrize("truth", [{"fate": "out", "never": "yes"}, {"fate": "down"}])
    def test_the_deed_goes_with_the_kill(self, shot, truth):
        assert doers(shot.correct("casualties", unit="Priest", **truth)) == {}

    def test_the_kill_stands_without_the_deed(self, shot):
        shot.correct("deeds", deed="Sharpshooter", unit="nobody", never="yes")
        assert (doers(shot), len(killers(shot.state))) == ({}, 1)

    def test_a_fall_stands_if_its_killer_was_already_out(self):
        play = warbands().to(2).falls("Priest", by="Sniper")
        play.correct("casualties", unit="Sniper", fate="out", turn=1)
        assert (fate(play.state, id_of(play, "Priest")), killers(play.state)) == ("out", {})

    def test_a_deed_that_came_with_a_wipe_out_is_moved_without_restarting_play(self):
        play = warbands(blue=[unit("Loner", 100, "leader", "elite")]).to(0, "marks")
        play.secretly("red", "marks.seal", no_marks="yes", asset="Cleric")
        play.secretly("blue", "marks.seal", no_marks="yes", asset="Loner").tap("marks.lock")
        play.falls("Loner", by="Sniper", deed="Sharpshooter")
        play.correct("deeds", deed="Sharpshooter", unit="Cleric")
        assert (play.state.step, doers(play)) == (END, {"Sharpshooter": "Red's Cleric"})


class TestSecretDeeds:
    """Red's Marks are the Priest and the Commando, and its Asset is the Cleric."""

    def test_a_mark_that_fell_to_another_is_neither_asked_about_nor_claimed(self, shot):
        assert shot.asked("red") == []
        shot.refuses(
            "needs your Asset", "secret_deeds.risk", actor="red", side="red", unit="Priest"
        )

    def test_the_assets_kill_reveals_nothing_until_it_is_claimed(self):
        play = warbands().to(1).falls("Priest", by="Cleric")
        assert not play.state.shown
        (panel,) = private(play.game, "red").panels
        assert [b.label for b in panel.forms[0].buttons] == ["Claim it for Priest"]

    def test_high_risk_goes_if_another_turns_out_to_have_struck(self):
        play = warbands().to(1).falls("Priest").secretly("red", "secret_deeds.risk", unit="Priest")
        assert HIGH_RISK in doers(play)
        assert doers(play.correct("casualties", unit="Priest", fate="out", by="Sniper")) == {}

    def test_the_last_blow_is_not_asked_for_twice(self, shot):
        shot.falls("Commando", by="Lieutenant")
        (panel,) = private(shot.game, "red").panels
        assert panel.forms[0].fields == ()
        assert doers(shot.secretly("red", "secret_deeds.leaders"))[LEADERS] == "Red's Lieutenant"
        shot.correct("casualties", unit="Commando", fate="out", by="Sniper")
        assert doers(shot)[LEADERS] == "Red's Sniper"
