"""What happened at the table scores the same, however late or briefly the app hears of it."""

import pytest

from scoring.mechanics.deeds import done
from scoring.mechanics.secret_deeds import HIGH_RISK, LEADERS
from tests.scoring.playing import armies, warbands

REDS_MARKS, BLUES_MARKS = ("Priest", "Commando"), ("Lieutenant", "Sniper", "Cleric")


def deeds(play):
    return {name: (fact.side, fact.turn) for name, fact in done(play.state).items()}


def wiped_out(play, side="blue"):
    return play.tap("casualties.rout", side=side, how="wiped_out")


class TestAWipeOutRecordedDirectly:
    def test_it_takes_out_the_marks_and_the_asset(self):
        # Two Marks, Kill their Leaders and the Asset.
        assert wiped_out(warbands().to(1)).finish().outcome == (8, 0, "red")

    def test_it_drops_the_treasure_for_the_winner_to_pick_up(self):
        play = wiped_out(warbands("heroes_and_treasure").march(3, 4).to(1))
        assert play.chips["Treasure"] == "on the ground"
        assert play.tap("treasure.take", unit="Cleric").finish().outcome == (16, 0, "red")

    def test_it_scores_each_model_once(self):
        play = warbands("supply_raid").to(2).falls("Trooper 1").falls("Trooper 2", fate="down")
        assert wiped_out(play, "red").totals == (12, 8)

    def test_playing_on_brings_back_those_who_were_not_recorded(self):
        play = wiped_out(warbands("supply_raid").to(2).falls("Trooper 1"), "red")
        assert play.tap("end.resume").totals == (12, 1)

    def test_playing_on_takes_back_the_deeds_that_needed_them_out(self):
        play = wiped_out(warbands().to(1)).secretly("red", "secret_deeds.risk", unit="Priest")
        assert len(deeds(play.finish().tap("end.reopen", reason="Too soon"))) == 2
        play.tap("end.resume")
        assert (play.state.step, deeds(play), play.totals) == ("play", {}, (0, 0))


class TestKillTheirLeaders:
    def test_it_is_awarded_at_the_reveal_if_nobody_claimed_it(self):
        play = warbands().to(2).falls(*REDS_MARKS).to_the_end()
        assert deeds(play) == {}
        assert play.finish().outcome == (8, 3, "red")
        assert deeds(play) == {LEADERS: ("red", 2)}

    def test_a_quicker_claim_does_not_beat_an_earlier_turn(self):
        play = warbands().to(1).falls(*REDS_MARKS).to(3).falls(*BLUES_MARKS)
        assert deeds(play.secretly("blue", "secret_deeds.leaders").finish()) == {
            LEADERS: ("red", 1)
        }

    @pytest.mark.parametrize(("claimant", "side"), [(None, "blue"), ("red", "red")])
    def test_within_a_turn_a_claim_decides_and_else_the_log(self, claimant, side):
        play = warbands().to(1).falls("Priest", *BLUES_MARKS, "Commando")
        if claimant:
            play.secretly(claimant, "secret_deeds.leaders")
        assert deeds(play.finish()) == {LEADERS: (side, 1)}

    def test_a_ruling_stands(self):
        play = warbands().to(1).falls(*REDS_MARKS).finish().tap("end.reopen", reason="Disputed")
        assert deeds(play.correct("deeds", deed=LEADERS, unit="nobody").finish()) == {}

    def test_marks_that_fall_in_an_unfinished_turn_do_not_earn_it(self):
        assert deeds(warbands().to(2).falls(*REDS_MARKS).tap("end.stop").finish()) == {}


class TestADeedsTurn:
    def test_a_secret_deed_claimed_a_turn_late_outlasts_an_early_stop(self):
        play = warbands().to(1).falls(*REDS_MARKS).to(2)
        play.secretly("red", "secret_deeds.risk", unit="Priest")
        play.secretly("red", "secret_deeds.leaders").tap("end.stop")
        assert deeds(play) == {HIGH_RISK: ("red", 1), LEADERS: ("red", 1)}

    def test_it_is_claimed_again_if_its_victim_fell_later(self):
        play = warbands().to(1).falls("Priest").secretly("red", "secret_deeds.risk", unit="Priest")
        play.to(3).correct("casualties", unit="Priest", fate="out", turn=3)
        assert deeds(play) == {}
        play.secretly("red", "secret_deeds.risk", unit="Priest")
        assert deeds(play) == {HIGH_RISK: ("red", 3)}

    @pytest.mark.parametrize(("turn", "left"), [(2, 0), (3, 2)])
    def test_a_doer_who_was_already_out_loses_it(self, turn, left):
        play = warbands().to(3).tap("deeds.claim", deed="Sharpshooter", unit="Cleric")
        play.falls("Priest").secretly("red", "secret_deeds.risk", unit="Priest")
        assert len(deeds(play.correct("casualties", unit="Cleric", fate="out", turn=turn))) == left

    def test_it_cannot_be_moved_to_such_a_doer(self):
        play = warbands().to(1).falls("Cleric").to(3)
        moved = {"deed": "Sharpshooter", "unit": "Cleric"}
        play.refuses("out before turn 3", "deeds.correct", reason="Forgot", **moved)
        assert deeds(play.correct("deeds", turn=1, **moved)) == {"Sharpshooter": ("red", 1)}


class TestAFlightAfterTheTurnWasScored:
    def shaken_in_turn_2(self):
        play = warbands().to(1).hold("red").to(2, "objectives")
        return play.tap("morale.record", side="blue", roll=3).tap("objectives.score")

    def test_it_takes_that_turns_objectives_back(self):
        play = self.shaken_in_turn_2().tap("morale.flee", side="blue")
        assert (play.said, play.totals) == ("Blue fled the field in turn 2.", (2, 0))
        play.tap("end.resume")
        assert (play.state.turn, play.state.step, play.totals) == (3, "unforeseen", (4, 0))

    def test_the_usual_way_to_flee_does_the_same(self):
        endings = self.shaken_in_turn_2().view.endings
        assert [b.do for b in endings if b.label == "Blue flees"] == ["morale.flee"]

    def test_the_choice_ends_when_play_begins_again(self):
        self.shaken_in_turn_2().to(3).refuses("not just failed", "morale.flee", side="blue")


class TestChangingTheLength:
    def test_shorter(self):
        play = armies().to(3)
        assert play.correct("length", turns=3).to_the_end().state.turn == 3

    def test_longer_even_after_the_last_turn(self):
        play = armies().to_the_end().correct("length", turns=6)
        assert (play.state.turn, play.state.step) == (6, "play")
        assert play.to_the_end().state.turn == 6

    def test_not_where_the_scenario_fixes_it(self):
        warbands().to(1).refuses("no such move", "length.correct", turns=6, reason="More")


@pytest.mark.parametrize(("turn", "totals"), [("", (0, 0)), (2, (4, 0))])
def test_a_standard_comes_back_only_if_its_unit_never_fell_or_fled(turn, totals):
    play = armies().to(1).falls("Standard Bearer", fate="fleeing")
    play.tap("victory.capture", unit="Standard Bearer", held="yes").to(2)
    play.correct("casualties", unit="Standard Bearer", fate="standing", turn=turn)
    assert play.totals == totals
