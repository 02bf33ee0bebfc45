"""Corrections that meet other corrections, early stops, reopened games and other devices."""

import pytest

from scoring.engine.correcting import Unconfirmed
from scoring.engine.ending import BattleEnded
from scoring.mechanics.casualties import FateRecorded, fate
from scoring.mechanics.deeds import done
from scoring.mechanics.secret_deeds import LEADERS
from scoring.mechanics.treasure import bearer
from tests.scoring.playing import armies, warbands


def test_a_seizure_does_not_follow_a_fall_that_is_moved_off_the_bearer():
    play = armies().to(2).falls("General", treasure="Orc Boyz").to(3)
    play.falls("Orc Boyz", treasure="Knights")
    play.correct("casualties", act=f"{play.game.version}.0", unit="Boar Boyz", fate="out")
    assert (bearer(play.state).name, play.totals) == ("Orc Boyz", (3, 4))


@pytest.mark.parametrize(("do", "values"), [("end.stop", {}), ("end.concede", {"side": "blue"})])
def test_playing_on_does_not_cancel_a_flight_that_a_correction_brings(do, values):
    play = warbands().to(1).tap("morale.record", side="red", roll=3).to(2, "morale")
    play.tap("morale.check", side="red", roll=9).hold("red", "red").to(3)
    play.tap(do, **values).tap("end.resume").to(4)
    play.correct("morale", side="red", outcome="failed", turn=2)
    assert (play.state.last(BattleEnded).how, play.finish().outcome[2]) == ("fled", "blue")


class TestCorrectingACorrection:
    def test_what_it_struck_comes_back(self):
        play = armies().to(2).falls("Boar Boyz").falls("Cannon").to(3)
        play.correct("stragglers", unit="Boar Boyz", roll=2).to(4)
        assert play.totals == (0, 1)
        (listing,) = play.preview("stragglers.correct", unit="Boar Boyz", roll=12).panel.figures
        assert listing.title == "Possible again, and so restored"
        assert play.correct("stragglers", unit="Boar Boyz", roll=12).totals == (6, 1)
        assert play.undo().totals == (0, 1)

    def test_a_bearers_fall_comes_back_with_all_that_followed(self):
        play = armies().to(2).falls("General", treasure="Orc Boyz")
        play.falls("Orc Boyz", treasure="ground").tap("treasure.take", unit="Knights").to(3)
        totals = play.totals
        play.correct("casualties", unit="General", fate="out", never="yes")
        play.correct("casualties", unit="General", fate="out", turn=2)
        assert (bearer(play.state).name, play.totals) == ("Knights", totals)

    def test_an_unrelated_correction_brings_nothing_back(self):
        play = warbands().to(1).falls("Sniper", fate="down").falls("Priest", deed="Sharpshooter")
        play.correct("casualties", unit="Priest", fate="down")
        play.correct("casualties", unit="Sniper", fate="down", never="yes")
        assert not done(play.state)

    def test_a_turn_that_was_played_afresh_is_not_brought_back_as_well(self):
        play = warbands().to(1).tap("morale.record", side="red", roll=3).to(2, "morale")
        play.tap("morale.check", side="red", roll=9).to(4).falls("Priest")
        play.correct("morale", side="red", outcome="failed", turn=2).tap("end.resume").to(4)
        play.correct("morale", side="red", outcome="passed", turn=2)
        assert not play.state.all(FateRecorded)

    def test_a_battle_that_is_lengthened_again_gets_its_turns_back(self):
        play = armies().to(5).falls("Cannon").correct("length", turns=3)
        play.correct("length", turns=5)
        assert play.totals == (0, 1)


def test_a_correction_does_not_erase_a_fact_that_the_referee_never_saw():
    play = warbands().to(1).falls("Priest", fate="down")
    never = {"unit": "Priest", "fate": "down", "never": "yes", "reason": "misheard"}
    seen = play.game.version
    play.falls("Priest")
    with pytest.raises(Unconfirmed) as asked:
        play.tap("casualties.correct", seen=seen, **never)
    assert "taken Out of Action" in asked.value.preview.panel.rules[0]
    play.undo().falls("Commando").tap("casualties.correct", seen=seen, **never)
    assert [fate(play.state, f"b{n}") for n in range(1, 9)].count("down") == 0


@pytest.mark.parametrize("late", [{"unit": "General", "treasure": "ground"}, {"unit": "Orc Boyz"}])
def test_late_news_after_a_stop_strikes_the_seizure_that_it_rules_out(late):
    play = armies().to(3).falls("General", treasure="Orc Boyz").tap("end.stop")
    play.tap("casualties.record", fate="out", **late)
    assert "No longer possible" in play.said
    assert bearer(play.tap("end.resume").state) is None
    assert not [p for p in play.view.report if "Orc Boyz seized" in str(p)]


def test_a_fall_moved_to_an_earlier_turn_from_the_list_keeps_its_seizure():
    play = armies().to(3).falls("Boar Boyz").falls("General", treasure="Orc Boyz").to(4)
    totals = play.totals
    play.correct("casualties", unit="General", fate="out", turn=2)
    assert (bearer(play.state).name, play.totals) == ("Orc Boyz", totals)


class TestKillTheirLeaders:
    @pytest.fixture
    def reopened(self):
        play = warbands().to(1).falls("Priest", "Commando").finish()
        return play.tap("end.reopen", reason="A dispute")

    def test_the_award_at_the_reveal_can_be_moved_and_still_needs_its_marks(self, reopened):
        reopened.correct("deeds", deed=LEADERS, unit="Sniper")
        assert done(reopened.state)[LEADERS].turn == 1
        reopened.correct("casualties", unit="Priest", fate="out", turn=1, never="yes")
        assert reopened.finish().totals == (5, 3)

    def test_an_unrelated_correction_leaves_the_award(self, reopened):
        assert reopened.correct("casualties", unit="Sniper", fate="down", turn=1).totals == (8, 3)

    def test_it_goes_if_a_missing_mark_arrived_after_all(self):
        play = warbands("heroes_and_treasure").to(1).correct("stragglers", unit="Commando", roll=2)
        play.falls("Priest").secretly("red", "secret_deeds.leaders")
        assert play.correct("stragglers", unit="Commando", roll=12).finish().totals == (10, 3)


class TestAMovedSeat:
    def test_the_new_player_has_not_confirmed_the_result(self):
        play = armies().finish().secretly("red", "desk.confirm").secretly("blue", "desk.confirm")
        assert play.tap("seats.move", red="Ida", red_id=7).view.confirmed_by == ("blue",)
        assert play.said.endswith("to Ida.")

    def test_the_log_says_who_can_now_see_its_secrets(self):
        play = warbands().to(1).tap("seats.move", red="Ida", red_id=7)
        assert play.said.endswith("to Ida, whose phone now shows its sealed choices.")
