"""Putting mistakes right: undo, corrections, stopping early, playing on and reopening."""

from scoring.engine.state import END
from scoring.engine.view import private
from tests.scoring.playing import armies, unit, warbands, worked

PAIR = [unit("Yeoman 1", 30, "leader"), unit("Yeoman 2", 30)]


def envelopes(play):
    return {(one.side, one.label): one.words for one in play.view.envelopes}


def journey(play):
    panel = next(panel for panel in play.view.report if panel.title == "The treasure's journey")
    return [(item.note, item.text) for item in panel.figures[0].items][1:]


class TestUndo:
    def test_it_can_be_repeated_and_the_log_keeps_what_was_struck(self):
        play = armies().to(1).falls("Knights", "Mortar").undo(2)
        assert play.totals == (0, 0)
        struck = [line.text for line in play.view.log if line.struck]
        assert struck == ["Red's Knights: destroyed.", "Red's Mortar: destroyed."]

    def test_a_revealed_speed_stays_revealed_and_cannot_be_changed(self):
        play = armies().march(8, 5).undo()
        assert envelopes(play) == {("red", "march speed"): "8", ("blue", "march speed"): "5"}
        play.refuses("has been revealed", "march.seal", actor="blue", side="blue", speed=9)

    def test_once_its_seal_is_undone_too_a_new_speed_is_secret(self):
        play = armies().march(8, 5).undo(2).secretly("blue", "march.seal", speed=9)
        assert envelopes(play)["blue", "march speed"] == "sealed"

    def test_a_struck_secret_is_never_revealed(self):
        play = armies().secretly("red", "march.seal", speed=11).undo().march(8, 5).finish()
        assert not any("11" in line.text for line in play.view.log)

    def test_a_mark_shown_by_an_undone_claim_stays_shown(self):
        play = warbands().to(1).falls("Priest", "Commando")
        play.secretly("red", "secret_deeds.risk", unit="Priest").undo()
        play.secretly("red", "secret_deeds.risk", unit="Commando")
        assert envelopes(play)["red", "Marks"].startswith("Priest and Commando")

    def test_marks_leave_the_total_when_play_is_taken_back_past_the_reveal(self):
        play = worked("H1").undo()
        assert play.totals == (24, 24)
        assert play.undo().totals == (15, 18)

    def test_notes_outlast_an_undo(self):
        play = armies().to(1).falls("Knights").tap("desk.note", text="Cocked dice").undo()
        assert (play.totals, play.view.notes) == ((0, 0), "Cocked dice")


class TestTheTreasure:
    def test_a_bearer_who_never_fell_still_has_it(self):
        play = armies().to(2).falls("Boar Boyz").falls("General", treasure="Orc Boyz").to(4)
        play.correct("casualties", unit="General", fate="standing")
        assert play.said == (
            "Correction: misheard. Was: Red's General: destroyed. Blue's Orc Boyz seized the "
            "treasure in close combat (turn 2). That never happened."
        )
        assert play.by_turn == [(0, 0), (6, 0), (6, 0), (6, 0)]

    def test_nobody_picked_up_what_was_never_dropped(self):
        play = armies().to(2).falls("General", treasure="ground").to(3)
        play.tap("treasure.take", unit="Warlord")
        play.correct("casualties", unit="General", fate="standing")
        assert play.chips["Treasure"] == "Red's General"
        assert play.said.endswith("Struck: Blue's Warlord picked the treasure up (turn 3).")

    def test_a_rally_recorded_late_does_not_give_it_back(self):
        play = armies().to(2).falls("General", fate="fleeing", treasure="ground").to(4)
        play.correct("casualties", unit="General", fate="standing", turn=3)
        assert play.chips["Treasure"] == "on the ground"

    def test_its_loss_moves_with_the_bearers_fall(self):
        play = armies().to(2).falls("General", treasure="Orc Boyz").to(4)
        play.correct("casualties", unit="General", fate="out", turn=3)
        assert play.by_turn == [(0, 0), (0, 0), (0, 4), (0, 4)]
        assert journey(play) == [("Turn 3", "Blue's Orc Boyz seized the treasure in close combat.")]

    def test_a_bearer_corrected_to_dead_drops_it(self):
        play = armies().to(3).correct("casualties", unit="General", fate="out", turn=2)
        assert journey(play) == [("Turn 2", "The treasure lies on the ground.")]

    def test_the_wrong_bearer_leaves_its_journey(self):
        play = armies().to(2).falls("General", treasure="ground")
        play.tap("treasure.take", unit="Warlord").to(4).correct("treasure", treasure="Orc Boyz")
        assert journey(play) == [
            ("Turn 2", "The treasure lies on the ground."),
            ("Turn 2", "Blue's Orc Boyz picked the treasure up."),
        ]

    def test_it_can_be_ruled_to_be_with_a_model_who_is_down(self):
        play = warbands("heroes_and_treasure").to(2).falls("Priest", fate="down")
        assert play.correct("treasure", treasure="Priest").chips["Treasure"] == "Blue's Priest"

    def test_a_bearer_who_never_arrived_does_not_have_it(self):
        play = armies().to(1).falls("General", treasure="Orc Boyz")
        play.correct("stragglers", unit="Orc Boyz", roll=2)
        assert play.chips["Treasure"] == "on the ground"


class TestDeedsAndMarks:
    def test_a_deed_can_be_moved_or_taken_back(self):
        play = warbands().to(1).tap("deeds.claim", deed="Sharpshooter", unit="Sniper").to(3)
        play.correct("deeds", deed="Sharpshooter", unit="Commando", turn=2)
        assert play.by_turn == [(0, 0), (0, 1), (0, 1)]
        assert play.correct("deeds", deed="Sharpshooter", unit="nobody").totals == (0, 0)

    def test_a_secret_deed_goes_when_its_victim_is_restored(self):
        play = warbands().to(1).falls("Priest", "Commando")
        play.secretly("red", "secret_deeds.risk", unit="Priest")
        assert play.secretly("red", "secret_deeds.leaders").totals == (2, 0)
        play.correct("casualties", unit="Commando", fate="down")
        assert play.said.endswith("Struck: Red did the Deed “Kill their Leaders” (turn 1).")
        assert play.correct("casualties", unit="Priest", fate="standing").totals == (0, 0)

    def test_a_model_that_never_arrived_did_no_deed(self):
        play = warbands("heroes_and_treasure").to(1)
        play.tap("deeds.claim", deed="Sharpshooter", unit="Commando")
        assert play.correct("stragglers", unit="Commando", roll=2).totals == (0, 0)

    def test_nobody_fell_into_craters_that_never_were(self):
        play = warbands().to(2).correct("unforeseen", turn=2, kind="craters")
        play.tap("deeds.claim", deed="Dangerous Fall", unit="Sniper")
        assert play.correct("unforeseen", turn=2, kind="fog").totals == (0, 0)

    def test_only_its_owner_is_told_that_a_sealed_choice_never_arrived(self):
        play = warbands("heroes_and_treasure").to(0, "marks")
        play.secretly("red", "marks.seal", no_marks="yes", asset="Cleric")
        play.correct("stragglers", unit="Cleric", roll=2)
        red, blue = (str(private(play.game, side).panels) for side in ("red", "blue"))
        assert ("choose again" in red, "choose again" in blue) == (True, False)

    def test_a_mark_that_never_arrived_is_left_out_of_kill_their_leaders(self):
        play = warbands("heroes_and_treasure").to(1).correct("stragglers", unit="Commando", roll=2)
        assert "Kill their Leaders" in play.falls("Priest").asked("red")

    def test_a_recount_changes_that_turn_alone(self):
        play = warbands().to(1).hold("red").hold()
        play.tap("objectives.recount", turn=1, hold0="level", reason="Measured again")
        assert play.by_turn == [(1, 1), (3, 1), (3, 1)]

    def test_a_tally_taken_back_frees_its_marker(self):
        play = warbands("supply_raid").to(1).tap("tally1.count", by="blue", item=1).to(2)
        assert play.correct("tally1", never="yes", by="blue", item=1, turn=1).totals == (12, 0)
        assert play.tap("tally1.count", by="blue", item=1).totals == (10, 2)  # With Daring Raid.


class TestRouts:
    def wiped_out(self):
        play = warbands(red=PAIR, blue=[unit("Heretic", 30)]).to(2)
        return play.falls("Yeoman 1", "Yeoman 2")

    def test_restoring_a_model_ends_a_wipe_out(self):
        play = self.wiped_out().correct("casualties", unit="Yeoman 2", fate="down")
        assert (play.state.turn, play.state.step) == (2, "play")

    def test_a_side_with_no_models_cannot_play_on(self):
        self.wiped_out().refuses("Restore one", "end.resume")

    def test_a_casualty_remembered_after_the_last_turn_can_wipe_a_side_out(self):
        play = self.wiped_out().undo().to_the_end().falls("Yeoman 2")
        assert play.finish().state.result.how == "wiped_out"

    def test_so_can_one_remembered_after_an_early_stop(self):
        play = self.wiped_out().undo().to(3).tap("end.stop").falls("Yeoman 2")
        assert play.finish().outcome == (0, 0, "blue")

    def test_so_can_a_corrected_straggler_roll(self):
        play = warbands("heroes_and_treasure", red=PAIR, blue=[unit("Priest", 30, "leader")]).to(1)
        play.falls("Yeoman 1", treasure="ground").correct("stragglers", unit="Yeoman 2", roll=2)
        assert "Red has no models left." in play.said
        assert play.finish().state.result.how == "wiped_out"

    def test_a_side_that_really_passed_its_check_has_not_fled(self):
        play = warbands().to(1).tap("morale.record", side="red", roll=3).to(2, "morale")
        assert play.tap("morale.check", side="red", roll=3).state.step == END
        play.correct("morale", side="red", outcome="passed")
        assert (play.state.step, "Shaken" in play.chips) == ("objectives", False)


class TestStoppingEarly:
    def test_the_unfinished_turn_does_not_count_unless_play_goes_on(self):
        play = armies().to(2).falls("Boar Boyz").to(3).falls("General", treasure="Orc Boyz")
        assert play.tap("end.stop").totals == (6, 0)
        assert play.tap("end.resume").totals == (3, 4)
        assert (play.state.turn, play.state.step) == (3, "play")

    def test_it_needs_a_finished_turn(self):
        armies().to(1).refuses("Abandon it instead", "end.stop")

    def test_a_casualty_moved_into_the_unfinished_turn_does_not_count(self):
        play = armies().to(2).falls("Knights").tap("victory.capture", unit="Knights", held="yes")
        play.to(3).correct("casualties", unit="Knights", fate="out", turn=3)
        play.correct("victory", unit="Knights", held="yes", turn=3)
        assert play.tap("end.stop").totals == (0, 0)

    def test_a_correction_made_in_the_unfinished_turn_counts_for_its_own(self):
        play = armies().to(3).correct("casualties", unit="Knights", fate="out", turn=2)
        assert play.tap("end.stop").totals == (0, 2)

    def test_what_is_recorded_while_stopped_comes_before_the_unfinished_turn(self):
        play = armies().to(3).falls("Knights").tap("end.stop")
        play.falls("Knights", fate="fleeing").falls("Knights", fate="standing")
        assert play.tap("end.resume").totals == (0, 2)

    def test_a_unit_destroyed_while_stopped_stays_destroyed(self):
        play = armies().to(3).falls("Knights", fate="fleeing").falls("Knights", fate="standing")
        assert play.tap("end.stop").falls("Knights").tap("end.resume").totals == (0, 2)

    def test_a_cache_destroyed_on_both_sides_of_a_stop_counts_once(self):
        play = warbands("supply_raid").to(2).tap("tally1.count", by="blue", item=1).tap("end.stop")
        assert play.tap("tally1.count", by="blue", item=1).tap("end.resume").totals == (10, 2)

    def test_playing_on_forgets_the_table_quarters(self):
        play = armies("pitched_battle").to(3).tap("end.stop")
        assert play.tap("quarters.hold", quarter=0, holder="red").by_turn == [(0, 0), (0, 0)]
        assert play.tap("end.resume").finish().totals == (0, 0)

    def test_playing_on_forgets_typed_totals(self):
        play = armies(settings={"victory.chart": "typed"}).to(3).tap("end.stop")
        play.tap("victory.enter", red=3, blue=1).tap("end.resume").to_the_end()
        play.refuses("totals first", "end.finish")


class TestRulings:
    def test_an_adjustment_counts_before_the_doubling_from_the_turn_it_was_made(self):
        play = armies().to(3).tap("end.adjust", side="red", points="1.5", reason="Painted")
        assert play.by_turn == [(0, 0), (0, 0), (3, 0)]
        assert play.tap("end.stop").totals == (3, 0)

    def test_a_finished_game_changes_only_when_reopened(self):
        play = worked("H1")
        play.refuses("can reopen it", "casualties.record", unit="Sniper", fate="out")
        play.tap("end.reopen", reason="The Sniper died").falls("Sniper")
        assert play.finish().outcome == (24, 26, "blue")

    def test_a_changed_result_must_be_confirmed_again(self):
        play = worked("H1").secretly("red", "desk.confirm")
        assert play.view.confirmed_by == ("red",)
        play.tap("end.reopen", reason="The Sniper died").falls("Sniper").finish()
        assert play.view.confirmed_by == ()

    def test_an_abandoned_game_keeps_its_secrets_and_can_be_taken_up_again(self):
        play = warbands().to(2).tap("end.abandon")
        assert set(envelopes(play).values()) == {"sealed"}
        assert play.tap("end.reopen", reason="Next week").finish().outcome == (3, 3, "draw")
