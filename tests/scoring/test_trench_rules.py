"""The rules of the mechanics behind the later Trench Crusade scenarios, and what they refuse."""

import pytest
from msgspec.structs import replace

from scoring.engine.scenario import Mechanics
from scoring.mechanics import Deeds, Exits, KnownDeeds, SuddenEnd
from scoring.mechanics.casualties import fallen
from scoring.mechanics.deeds import done
from scoring.scenarios import built_in
from tests.scoring.playing import Play, setup_of, unit, warbands
from tests.scoring.test_trench_games import (
    armoured_train_opening,
    dont_breathe_opening,
    dragon_hunt_opening,
    extra_turn,
    feats,
    from_below_opening,
    trench_warfare_opening,
)


def deeds(play):
    return {name: fact.doer(play.state.setup) for name, fact in done(play.state).items()}


def statuses(play):
    return {marker.name: marker.status for marker in play.view.map.markers}


def with_more(key, *mechanics):
    scenario = built_in(key, "warband")
    return replace(scenario, mechanics=Mechanics([*scenario.mechanics, *mechanics]))


class TestMines:
    @pytest.mark.parametrize("duds", [[1, 2, 3], [1, 2, 3, 4, 5], [1, 2, 3, 13], []])
    def test_there_are_exactly_four_duds(self, duds):
        play = warbands("dont_breathe")
        assert play.refuses("exactly 4", "mines.seal", actor="red", side="red", duds=duds) == "duds"

    def test_only_the_defender_seals_and_nobody_locks_before_that(self):
        play = warbands("dont_breathe")
        play.refuses(
            "Only the defender", "mines.seal", actor="blue", side="blue", duds=[1, 2, 3, 4]
        )
        play.refuses("has not sealed", "mines.lock")

    def test_each_is_revealed_alone_and_once(self):
        play = dont_breathe_opening().tap("mines.find", mine=7)
        known = {
            name: status for name, status in statuses(play).items() if "mine" in name and status
        }
        assert known == {"Gas mine 1": "A dud", "Gas mine 7": "Went off"}
        play.refuses("found already", "mines.find", mine=7)

    def test_an_undone_find_leaves_the_mine_in_place_but_known(self):
        play = dont_breathe_opening().tap("mines.find", mine=7).undo()
        assert statuses(play)["Gas mine 7"] == "Live"

    def test_a_correction_reveals_nothing_and_a_tap_then_can(self):
        play = dont_breathe_opening().correct("mines", mine=2, turn=1)
        assert statuses(play)["Gas mine 2"] == ""
        assert "survived" not in str(play.correct("mines", mine=3).view.unit_forms("b1"))
        assert statuses(play.tap("mines.find", mine=2))["Gas mine 2"] == "A dud"

    def test_nobody_survives_a_dud(self):
        play = trench_warfare_opening().tap("mines.find", mine=1)
        play.refuses("did not go off", "mines.survive", mine=1, by="Priest")


class TestWhoPlays:
    def test_the_defender_keeps_within_half_the_limit(self):
        play = warbands("trench_warfare", limit=400)
        play.refuses(
            "cost 225 ducats, and the limit is 200",
            "selection.pick",
            side="red",
            units=["r1", "r2"],
        )
        play.refuses("settled already", "selection.pick", side="blue", units=["b1"])

    def test_a_defender_that_brought_half_is_not_asked(self):
        assert warbands("trench_warfare", red=[unit("Sergeant", 300)]).state.step != "selection"

    def test_the_referee_may_allow_a_whole_force(self):
        play = warbands("trench_warfare")
        play.refuses("not yours", "selection.allow", actor="red", side="red")
        assert feats(play.tap("selection.allow", side="red").finish(), "absent") == []

    @pytest.mark.parametrize("count", [4, 6])
    def test_half_of_nine_is_five(self, count):
        units = [f"b{n + 1}" for n in range(count)]
        warbands("from_below").refuses("5", "selection.pick", side="blue", units=units)

    def test_fifteen_board_the_train_only_in_a_campaign(self):
        red = [unit("Yeoman", 480, size=16)]
        assert warbands("armoured_train", red=red).state.step == "zones"
        assert warbands("armoured_train", red=red, in_campaign=True).view.awaited == ("red",)

    def test_morale_goes_by_those_who_play(self):
        play = from_below_opening()
        play.refuses("stays out", "casualties.record", unit="Trooper 5", fate="out")
        assert play.falls("Sniper", "Trooper 1").tap("turns.end").state.step == "morale"

    def test_the_defender_may_add_trenches(self):
        play = warbands("trench_warfare").tap("selection.pick", side="red", units=["r1"])
        play.to(0, "objectives_placed").refuses("from 3 to 8", "objectives.place", count=2)
        assert play.tap("objectives.place", count=5).to(1).hold(*["red"] * 5).totals == (10, 0)


class TestWaves:
    STARTERS = ("r1", "r2", "r3", "r4", "r5", "r6")

    def noted(self):
        return warbands("relic_hunt").to(1).tap("waves.note", side="red", units=list(self.STARTERS))

    def test_unnoted_everybody_took_part(self):
        assert feats(warbands("relic_hunt").finish(), "absent") == []

    def test_a_model_that_never_came_on_is_absent(self):
        play = self.noted().tap("waves.bring", unit="Trooper 4")
        assert feats(play.finish(), "absent") == ["Trooper 5"]

    def test_no_more_come_on_than_were_rolled(self):
        play = self.noted().tap("waves.bring", unit="Trooper 4")
        play.refuses("Only 7 models", "waves.bring", unit="Trooper 5")
        play.refuses("from 1 to 7", "waves.note", side="red", units=[*self.STARTERS, "r7", "r8"])
        play.to(2).tap("waves.bring", unit="Trooper 5")

    def test_a_reserve_does_not_fall_even_in_a_wipe_out(self):
        play = self.noted()
        play.refuses("in reserve", "casualties.record", unit="Trooper 5", fate="out")
        play.to(4).tap("casualties.rout", side="red", how="wiped_out")
        assert set(fallen(play.state)) == set(self.STARTERS)

    def test_a_wipe_out_waits_for_the_reserves(self):
        play = warbands("supply_raid").to(1)
        play.refuses("reserves to come", "casualties.rout", side="blue", how="wiped_out")
        play = warbands("relic_hunt", blue=[unit("Mob", 140, size=14)]).to(4)
        play.refuses("First note", "casualties.rout", side="blue", how="wiped_out")

    def test_the_last_to_fall_is_a_wipe_out_once_no_wave_is_left(self):
        assert self.noted().falls(*self.STARTERS).state.step == "play"
        assert self.noted().to(4).falls(*self.STARTERS).finish().state.result.how == "wiped_out"

    def test_a_reserve_does_no_deed_and_a_doer_is_no_reserve(self):
        self.noted().refuses("in reserve", "deeds.claim", deed="Protect the Relic", unit="r8")
        play = warbands("relic_hunt").to(1).tap("tally1.count", by="red", item=1, unit="r8")
        play.refuses("has been in the fight", "waves.note", side="red", units=list(self.STARTERS))

    def test_noting_again_overrules_but_keeps_those_who_fought(self):
        play = self.noted().tap("waves.bring", unit="Trooper 4").falls("Sniper")
        play.refuses("has been in the fight", "waves.note", side="red", units=["r1"])
        play.tap("waves.note", side="red", units=[*self.STARTERS, "r8"])
        assert feats(play.finish(), "absent") == ["Trooper 4"]


class TestCargo:
    def test_a_crate_scores_once(self):
        play = armoured_train_opening().tap("cargo.score", wagon=1, use="drawn", by="red")
        play.refuses("each scores once", "cargo.score", wagon=1, use="destroyed", by="red")

    def test_two_devices_do_not_score_one_crate_twice(self):
        play = armoured_train_opening().tap("cargo.unlock", wagon=2, by="red")
        seen = play.tap("cargo.search", wagon=2, roll=3).game.version
        play.tap("cargo.score", wagon=2, use="drawn", by="red")
        play.refuses("Another device", "cargo.score", seen=seen, wagon=2, use="drawn", by="red")

    def test_a_locked_wagon_gives_nothing(self):
        play = armoured_train_opening()
        play.refuses("Unlock Wagon 2", "cargo.score", wagon=2, use="drawn", by="red")
        play.refuses("still locked", "cargo.search", wagon=2, roll=1)

    def test_a_carrier_still_counts_towards_the_size_for_morale(self):
        play = armoured_train_opening().tap("cargo.score", wagon=1, use="carried", by="Cleric")
        play.refuses("has left", "casualties.record", unit="Cleric", fate="out")
        assert play.view.force_notes("red") == ("Morale check after 4 more losses",)
        assert "7 standing to 9" in play.to(3).chips["Initiative"]

    def test_a_leader_who_has_left_gives_no_extra_die(self):
        play = armoured_train_opening().tap("cargo.score", wagon=1, use="carried", by="Lieutenant")
        assert "2D6" in play.tap("morale.record", side="red", roll="app").said

    def test_a_model_that_is_down_cannot_leave(self):
        play = armoured_train_opening().falls("Cleric", fate="down")
        play.refuses("cannot leave", "cargo.score", wagon=1, use="carried", by="Cleric")


class TestNeutrals:
    def test_the_dragon_survives_three_deaths_and_dies_once(self):
        play = dragon_hunt_opening()
        for _ in range(3):
            play.refuses("first 3 deaths", "monster.strike", blow="slain", by="red")
            play.tap("monster.strike", blow="death", by="red")
        play.tap("monster.strike", blow="slain", by="red")
        play.refuses("dead already", "monster.strike", blow="down", by="red")
        play.refuses("cannot end the game", "monster.escape")

    def test_there_are_six_peasants(self):
        play = dragon_hunt_opening()
        for _ in range(4):
            play.tap("bystanders.kill", by="blue")
        play.refuses("All 6", "bystanders.kill", by="blue")

    @pytest.mark.parametrize(("roll", "who"), [(4, "a Peasant"), (5, "the Dragon or a Peasant")])
    def test_a_die_says_who_moves(self, roll, who):
        assert (
            dragon_hunt_opening().tap("bystanders.move", roll=roll).said.startswith(f"Move {who}")
        )


class TestPitsAndTheBeast:
    def test_a_pit_holds_six_and_a_model_three(self):
        play = from_below_opening()
        for _ in range(3):
            play.tap("vials.fill", by="Priest", pit=1)
        play.refuses("is dry", "vials.fill", by="Sniper", pit=1)
        play.refuses("carries 3 vials", "vials.fill", by="Priest", pit=2)
        play.refuses("carries no vial", "vials.extract", by="Sniper", place="near")

    def test_a_models_card_opens_with_its_vials(self):
        labels = [form.label for form in from_below_opening().view.unit_forms("r3")]
        assert labels[:2] == ["Extracts a vial", "Fills a vial at"]

    def test_a_friends_vial_is_not_stolen(self):
        play = from_below_opening().tap("vials.take", by="Sniper", giver="Cleric")
        assert deeds(play.tap("vials.extract", by="Sniper", place="near")) == {}

    def test_the_first_explosion_opens_no_pit(self):
        play = from_below_opening().tap("escalation.explode", pile=1)
        play.refuses("Choose a pit", "vials.fill", by="Sniper", pit="pile1")
        play.refuses("exploded already", "escalation.explode", pile=1, roll=1)

    def test_the_app_rolls_the_tremor_for_each_standing_model(self):
        play = from_below_opening().falls("Priest").tap("escalation.explode", pile=1)
        rolls = dict(play.tap("escalation.shake", roll="app").game.entries[-1].events[0].dice)
        assert len(rolls) == 8
        assert set(fallen(play.state)) == {"b1", *(id for id in rolls if rolls[id] == 6)}
        play.refuses("No explosion", "escalation.shake", roll="app")

    def test_a_missed_explosion_keeps_the_later_ones_on_the_track(self):
        play = from_below_opening().tap("escalation.explode", pile=1)
        assert "Explosion 3" in play.correct("escalation", pile=3, turn=1).chips
        assert play.correct("escalation", pile=1, roll=4).state.step == "end"

    def test_only_a_correction_puts_the_beast_back_to_sleep(self):
        play = from_below_opening().tap("escalation.explode", pile=1)
        play.tap("escalation.explode", pile=2, roll=4).refuses("is awake", "end.resume")
        play.correct("escalation", pile=2, roll=3)
        assert (play.state.step, fallen(play.state)) == ("play", {})


class TestTheExtraTurn:
    def test_there_is_only_one(self):
        play = extra_turn(warbands("dragon_hunt").to(4), 3)
        assert play.tap("turns.end").state.step == "end"

    def test_stopping_at_the_roll_keeps_the_last_turn(self):
        play = warbands("dragon_hunt").to(4).tap("bystanders.kill", by="red").to(4, "extra_turn")
        play.refuses("Turn 4 is complete", "end.stop")
        assert play.tap("extra_turn.roll", roll="none").finish().outcome == (2, 0, "red")

    def test_a_corrected_roll_adds_it_or_takes_it_away(self):
        play = extra_turn(warbands("dragon_hunt").to(4), 2).correct("extra_turn", roll=3)
        assert play.tap("bystanders.kill", by="red").by_turn[4] == (2, 0)
        assert play.correct("extra_turn", roll=1).finish().outcome == (0, 0, "draw")


class TestKnownDeeds:
    def test_hold_your_ground_goes_to_the_first_to_pass(self):
        play = warbands("claim_no_mans_land").to(1).tap("morale.record", side="red", roll=6)
        play.tap("morale.record", side="blue", roll=7).to(2).tap(
            "morale.record", side="red", roll=9
        )
        assert deeds(play) == {"Hold Your Ground": "Blue"}

    @pytest.mark.parametrize(
        ("key", "deed", "why"),
        [
            ("high_ground", "Death From Above", "Diving-charge kills"),
            ("supply_raid", "Save the Supplies!", "when the game is finished"),
            ("dragon_hunt", "Dragon Slayer", "killed the Dragon"),
        ],
    )
    def test_a_claim_cannot_run_ahead_of_the_record(self, key, deed, why):
        play = warbands(key).to(1)
        play.refuses(why, "deeds.claim", deed=deed, unit="Cleric")
        play.refuses(why, "casualties.record", unit="Priest", fate="out", by="Cleric", deed=deed)

    def test_down_is_no_kill(self):
        play = warbands("fields_of_glory").to(1)
        play.refuses("needs a kill", "casualties.record", unit="Priest", fate="down", deed="Reaper")

    def test_it_goes_with_the_fact_that_earned_it(self):
        play = warbands("relic_hunt").to(1).falls("Heretic 1", "Heretic 2", "Priest", by="Sniper")
        assert deeds(play) == {"Blood Sacrifice": "Red's Sniper"}
        assert deeds(play.correct("casualties", unit="Heretic 1", fate="out", by="Cleric")) == {}
        assert deeds(play.falls("Heretic 3", by="Sniper")) == {"Blood Sacrifice": "Red's Sniper"}

    def test_a_deed_ticked_with_the_kill_is_told_once(self):
        play = warbands("relic_hunt").to(1).falls("Heretic 1", "Heretic 2", by="Sniper")
        assert play.falls("Priest", by="Sniper", deed="Blood Sacrifice").said.count("Deed") == 1

    def test_relic_hunter_needs_two_different_reliquaries(self):
        play = warbands("relic_hunt").to(1).tap("tally1.count", by="red", item=5, unit="Cleric")
        assert deeds(play.to(2).tap("tally1.count", by="red", item=5, unit="Cleric")) == {}
        play.tap("tally1.count", by="red", item=6, unit="Cleric")
        assert deeds(play) == {"Relic Hunter": "Red's Cleric"}

    def test_a_sides_deed_can_be_given_its_model_afterwards(self):
        play = warbands("supply_raid").to(1).tap("tally1.count", by="blue", item=1)
        assert deeds(play) == {"Daring Raid": "Blue"}
        play.tap("deeds.claim", deed="Daring Raid", unit="Priest")
        assert deeds(play) == {"Daring Raid": "Blue's Priest"}
        play.refuses("already gone", "deeds.claim", deed="Daring Raid", unit="Commando")

    def test_the_supplies_are_judged_at_each_finish(self):
        play = warbands("supply_raid").to(1)
        for cache in (1, 2):
            play.tap("tally1.count", by="blue", item=cache, unit="Priest")
        assert set(deeds(play.finish())) == {"Daring Raid", "Rampage", "Save the Supplies!"}
        assert play.totals == (8 + 1, 2 + 2)
        play.tap("end.reopen", reason="A cache was missed").tap("tally1.count", by="blue", item=3)
        assert play.finish().totals == (6, 3 + 2)

    @pytest.mark.parametrize(
        ("by", "after"), [("red", {"Hold Your Ground": "Red"}), ("nobody", {})]
    )
    def test_the_referee_can_overrule_it(self, by, after):
        play = warbands("claim_no_mans_land").to(1).tap("morale.record", side="blue", roll=7).to(2)
        play.correct("known_deeds", deed="Hold Your Ground", by=by, turn=1)
        assert deeds(play.tap("morale.record", side="blue", roll=7)) == after

    @pytest.mark.parametrize(
        ("mechanics", "problem"),
        [
            ([Deeds(("Reaper",)), KnownDeeds(("Reaper: three kills",))], "is not a rule"),
            (
                [Deeds(("Reaper",)), KnownDeeds(("Reaper: 3 x crate",))],
                "This scenario counts: kill",
            ),
            ([Deeds(("Reaper",), worth=("Raper: 2 VP, 1 Glory",))], "must name a listed Deed"),
        ],
    )
    def test_a_house_scenarios_slip_is_named(self, mechanics, problem):
        assert problem in " ".join(with_more("great_war", *mechanics).problems())


class TestHouseScenarios:
    def test_a_model_scores_by_leaving(self):
        play = Play(setup_of(with_more("great_war", Exits(points=2)))).to(1)
        play.tap("exits.go", unit="Priest").refuses("has left", "exits.go", unit="Priest")
        assert play.totals == (0, 2)
        assert play.correct("exits", unit="Priest", never="yes").falls("Priest").totals == (13, 0)

    @pytest.mark.parametrize(("outcome", "winner"), [("draw", "draw"), ("either", "blue")])
    def test_a_sudden_end_overrules_the_totals(self, outcome, winner):
        play = Play(setup_of(with_more("great_war", SuddenEnd(outcome=outcome)))).to(1)
        play.falls("Priest").tap("sudden.end", winner="blue")
        assert play.finish().outcome == (13, 0, winner)
