"""Each mechanic's own rules, during the battle."""

import pytest

from scoring.campaigns import force_limits
from scoring.engine.state import END
from tests.scoring.playing import armies, unit, warbands

HALF_OF_RED = "Trooper 1", "Trooper 2", "Trooper 3", "Trooper 4"
HIGH_RISK, LEADERS = "High Risk, High Reward", "Kill their Leaders"


def both():
    """Heroes and Treasure with warbands. Red's Lieutenant has the treasure."""
    return warbands("heroes_and_treasure")


def event(play, turn, d3):
    play.to(turn, "unforeseen").tap("unforeseen.roll", roll=5)
    return play.tap("unforeseen.draw", roll=d3)


class TestTreasure:
    def test_the_bearers_fall_asks_where_it_went(self):
        play = armies().to(1)
        assert play.refuses("where", "casualties.record", unit="General", fate="out") == "treasure"

    @pytest.mark.parametrize("fate", ["fleeing", "out"])
    def test_in_close_combat_only_an_enemy_takes_it(self, fate):
        play, fall = armies().to(1), {"unit": "General", "fate": fate}
        play.refuses("winning enemy", "casualties.record", treasure="Knights", **fall)
        play.tap("casualties.record", treasure="Orc Boyz", **fall)
        assert play.chips["Treasure"] == "Blue's Orc Boyz"

    def test_it_is_never_handed_over(self):
        armies().to(1).refuses("never handed over", "treasure.take", unit="Knights")

    def test_a_bearer_who_rallies_has_still_dropped_it(self):
        play = armies().to(1).falls("General", fate="fleeing", treasure="ground")
        assert play.falls("General", fate="standing").chips["Treasure"] == "on the ground"

    def test_machines_the_destroyed_and_the_fleeing_cannot_pick_it_up(self):
        play = armies().to(1).falls("General", treasure="ground").falls("Knights", fate="fleeing")
        play.refuses("character or a regiment", "treasure.take", unit="Cannon")
        play.refuses("(Destroyed)", "treasure.take", unit="General")
        play.refuses("(Fleeing)", "treasure.take", unit="Knights")

    def test_a_club_can_let_the_fleeing_take_it(self):
        play = armies(settings={"treasure.fleeing_take": "yes"}).to(1)
        play.falls("General", treasure="ground").falls("Knights", fate="fleeing")
        assert play.tap("treasure.take", unit="Knights").chips["Treasure"] == "Red's Knights"

    def test_a_bearer_who_is_down_keeps_it_but_nobody_down_takes_it(self):
        play = both().to(1).falls("Lieutenant", "Priest", fate="down")
        assert play.chips["Treasure"] == "Red's Lieutenant"
        play.falls("Lieutenant", treasure="ground")
        play.refuses("(Down)", "treasure.take", unit="Priest")

    def test_any_standing_model_of_a_warband_can_pick_it_up(self):
        red = [unit("Lieutenant", 90, "leader"), unit("Wolf", 140, "monster")]
        play = warbands("heroes_and_treasure", red=red, blue=[unit("Priest", 90, "leader")]).to(1)
        play.falls("Lieutenant", treasure="ground").tap("treasure.take", unit="Wolf")
        assert play.chips["Treasure"] == "Red's Wolf"


class TestVictoryPoints:
    @pytest.mark.parametrize(("cost", "points"), [(0, 1), (99, 1), (199.5, 1), (200, 2), (350, 3)])
    def test_one_per_full_hundred_and_at_least_one(self, cost, points):
        blue = [unit("Chief", 100, "general"), unit("Mob", cost)]
        assert armies("pitched_battle", blue=blue).to(1).falls("Mob").totals == (points, 0)

    def test_a_clubs_own_scale_is_used(self):
        scale = {"victory.per": 50, "victory.general": 4}
        assert armies("pitched_battle", scale).to(1).falls("Warlord").totals == (2 + 4, 0)

    def test_a_standard_that_is_won_back_scores_nothing(self):
        play = armies("pitched_battle").to(1).falls("Boar Boyz")
        assert play.tap("victory.capture", unit="Boar Boyz", held="yes").totals == (4, 0)
        assert play.tap("victory.capture", unit="Boar Boyz", held="no").totals == (3, 0)

    @pytest.mark.parametrize(
        ("count", "points", "rule"), [("no", 0, "nothing"), ("yes", 2, "lost")]
    )
    def test_what_stragglers_give_away_is_a_house_value(self, count, points, rule):
        play = armies(settings={"victory.stragglers": count}).march(8, 5)
        play.tap("stragglers.roll", side="red", unit="Knights", roll=2).to_the_end()
        assert play.totals == (0, points)
        assert rule in play.house_rules

    def test_typed_totals_are_needed_and_doubled(self):
        play = armies(settings={"victory.chart": "typed"}).to(1).falls("Knights").to_the_end()
        play.refuses("totals first", "end.finish")
        assert play.tap("victory.enter", red="6,5", blue=12).finish().outcome == (13, 12, "red")

    def test_an_empty_table_is_scored_as_usual(self):
        play = armies(red=[unit("General", 100, "general")]).to(1).falls("Boar Boyz")
        assert play.falls("General", treasure="ground").finish().outcome == (3, 2, "red")


class TestObjectives:
    @pytest.mark.parametrize(
        ("hold", "points"),
        [
            ("nobody", (0, 0)),
            ("red", (2, 0)),
            ("red_more", (2, 1)),
            ("level", (1, 1)),
            ("blue_more", (1, 2)),
            ("blue", (0, 2)),
        ],
    )
    def test_the_six_states(self, hold, points):
        assert warbands().to(1).hold(hold).totals == points

    def test_last_turns_states_are_ready_to_confirm(self):
        assert warbands().to(1).hold("red", "level").hold().totals == (6, 2)

    def test_they_can_be_named_before_a_priority_is_picked(self):
        play = warbands("high_ground").to(0, "priority")
        assert "objectives.name" in play.commands
        play.tap("objectives.name", name0="The Belfry")
        assert "The Belfry (own)" in str(play.finish().state.result.score.red.lines)


class TestUnforeseenEvents:
    def test_turn_one_has_no_roll(self):
        assert warbands().to(0, "marks").to(1).said == "Marks and Assets are locked. Turn 1 begins."

    @pytest.mark.parametrize("roll", range(1, 7))
    def test_one_happens_on_five_or_six(self, roll):
        play = warbands().to(2, "unforeseen").tap("unforeseen.roll", roll=roll)
        assert ("unforeseen.draw" in play.commands) == (roll >= 5)

    def test_fog_and_rain_last_two_turns_and_overlap(self):
        play = event(event(warbands(), 2, 1), 3, 2)
        assert play.chips["Rising Fog"] == "through turn 3"
        assert play.chips["Rain, Mud & Guts"] == "through turn 4"
        assert "Rising Fog" not in play.to(4).chips

    @pytest.mark.parametrize(("stacks", "text"), [("no", ""), ("yes", ", ×2")])
    def test_a_repeat_extends_and_stacks_only_by_house_rule(self, stacks, text):
        play = event(event(warbands(settings={"unforeseen.stacks": stacks}), 2, 1), 3, 1)
        assert play.chips["Rising Fog"] == f"through turn 4{text}"

    def test_the_rolling_can_stop_after_the_first_event(self):
        play = event(warbands(settings={"unforeseen.only_one": "yes"}), 2, 1).hold()
        assert (play.state.turn, play.state.step) == (3, "play")

    def test_craters_stay_and_allow_a_dangerous_fall(self):
        play, fall = warbands().to(1), {"deed": "Dangerous Fall", "unit": "Sniper"}
        play.refuses("needs craters", "deeds.claim", **fall)
        event(play, 2, 3).tap("unforeseen.sound", crater=0, roll=2)
        assert play.said == "A crater is 5″ deep (2 on a D3)."
        assert play.to(5).tap("deeds.claim", **fall).totals == (1, 0)


class TestMarks:
    def test_they_stay_out_of_the_total_until_the_reveal(self):
        play = warbands().to(1).falls("Priest").to_the_end()
        assert play.totals == (0, 0)
        assert play.finish().totals == (2 + 3, 3)

    def test_down_is_not_out_of_action(self):
        assert warbands().to(5).falls("Priest", "Cleric", fate="down").finish().totals == (3, 3)

    def test_in_an_army_fled_is_out_of_action_and_fleeing_is_not(self):
        play = armies("heroes_and_treasure").to(1)
        play.falls("Warlord", "Standard Bearer", fate="fleeing").falls("Warlord", fate="fled")
        assert play.finish().totals == ((2 + 3) * 2, 0)

    def test_they_lock_when_turn_one_starts(self):
        play = warbands().to(1)
        play.refuses("does not apply", "marks.seal", actor="red", side="red", asset="Sniper")

    def test_a_straggler_cannot_be_picked(self):
        play = both().march(3, 2).tap("stragglers.roll", side="blue", unit="Commando", roll=2)
        choice = {"side": "red", "marks": ["Commando"], "asset": "Cleric"}
        play.to(0, "marks").refuses("on the field", "marks.seal", actor="red", **choice)

    @pytest.mark.parametrize(("scores", "points"), [("no", 0), ("yes", 3)])
    def test_a_side_with_no_elite_has_no_asset(self, scores, points):
        play = warbands(settings={"marks.no_elite_scores": scores}, red=[unit("Yeoman", 30)])
        play.to(0, "marks").secretly("red", "marks.seal", no_marks="yes")
        play.secretly("blue", "marks.seal", asset="Priest")
        assert ("still scores" in play.house_rules) == bool(points)
        assert play.finish().totals == (points, 3)


class TestDeeds:
    def test_a_model_that_fell_in_an_earlier_turn_does_none(self):
        play = warbands().to(1).falls("Sniper").to(2)
        play.refuses("was out before", "deeds.claim", deed="Sharpshooter", unit="Sniper")

    def test_a_roles_deed_is_for_that_role_alone(self):
        play, deed = warbands("supply_raid").to(1), {"deed": "Rampage", "unit": "Sniper"}
        play.refuses("attacker alone", "deeds.claim", **deed)
        play.refuses("attacker alone", "deeds.correct", reason="misheard", **deed)

    def test_a_club_can_edit_the_list(self):
        play = warbands(settings={"deeds.either": "Last Stand: hold alone"}).to(1)
        assert play.tap("deeds.claim", deed="Last Stand", unit="Priest").totals == (0, 1)

    def test_high_risk_reveals_the_asset_and_that_one_mark(self):
        play = warbands().to(1).falls("Priest")
        assert (play.asked("red"), play.asked("blue")) == ([HIGH_RISK], [])
        assert play.secretly("red", "secret_deeds.risk", unit="Priest").said == (
            "Red's Cleric did the Deed “High Risk, High Reward”. Red revealed their Asset: Cleric. "
            "Red revealed one of their Marks: Priest."
        )

    def test_high_risk_needs_a_mark_that_fell_no_later_than_the_asset(self):
        play = warbands().to(1).falls("Cleric", "Chorister").to(2).falls("Priest")
        for victim in ("Chorister", "Priest"):
            play.refuses("That needs", "secret_deeds.risk", actor="red", side="red", unit=victim)

    def test_kill_their_leaders_needs_every_mark(self):
        play = warbands().to(1).falls("Priest")
        play.refuses("all your Marks", "secret_deeds.leaders", actor="red", side="red")
        assert play.falls("Commando").secretly("red", "secret_deeds.leaders").totals == (1, 0)

    @pytest.mark.parametrize(("needed", "offers"), [("yes", []), ("no", [LEADERS])])
    def test_kill_their_leaders_with_no_marks_is_a_house_value(self, needed, offers):
        play = warbands(settings={"secret_deeds.need_a_mark": needed}).to(0, "marks")
        assert (
            play.secretly("red", "marks.seal", no_marks="yes", asset="Cleric").to(1).asked("red")
            == offers
        )


class TestMorale:
    def test_a_check_comes_at_half_the_force_rounded_up(self):
        play = warbands().to(1).falls("Heretic 1", "Heretic 2", "Heretic 3", "Heretic 4")
        play.falls(*HALF_OF_RED, fate="down").tap("turns.end")
        assert (play.state.step, play.view.awaited) == ("morale", ("red",))

    def test_a_shaken_side_checks_again_whatever_its_losses_and_can_recover(self):
        play = warbands().to(1).falls(*HALF_OF_RED, fate="down").to(1, "morale")
        assert play.tap("morale.check", side="red", roll=6).chips["Shaken"] == "Red"
        play.to(2).falls(*HALF_OF_RED, fate="standing").to(2, "morale")
        assert "Shaken" not in play.tap("morale.check", side="red", roll=7).chips

    @pytest.mark.parametrize(("leader", "dice"), [((), "best 2 of 3D6"), (["Lieutenant"], "2D6")])
    def test_a_standing_leader_adds_a_die(self, leader, dice):
        play = warbands().to(1).falls(*HALF_OF_RED).falls(*leader, fate="down").to(1, "morale")
        assert f"the app's {dice}:" in play.tap("morale.check", side="red", roll="app").said

    def test_a_check_recorded_before_play_belongs_to_the_turn_before(self):
        play = warbands("supply_raid").to(2, "wave").tap("morale.record", side="red", roll=4)
        play.to(2).tap("turns.end").tap("morale.check", side="red", roll=4)
        assert play.state.step == END

    def test_a_casualty_recorded_after_the_morale_step_brings_it_back(self):
        play = warbands().to(1, "objectives").tap("objectives.set", place=0, hold="red")
        assert play.falls(*HALF_OF_RED).state.step == "morale"
        assert play.tap("morale.check", side="red", roll=7).tap("objectives.score").totals == (2, 0)

    def test_initiative_goes_to_the_side_with_fewer_standing_as_the_turn_began(self):
        play = warbands().to(1).falls("Heretic 1")
        assert play.chips["Initiative"] == "Red (8 standing to 9)"
        assert play.to(2).chips["Initiative"] == "roll off (8 standing each)"


class TestTallies:
    def test_a_reliquary_is_claimed_once_a_turn_until_it_goes(self):
        play = warbands("relic_hunt").to(1).tap("tally1.count", by="red", item=3)
        play.refuses("already scored", "tally1.count", by="blue", item=3)
        play.to(2).refuses("or gone", "tally1.count", by="blue", item=2)
        assert play.tap("tally1.count", by="blue", item=3).said == "Reliquary 3: scored by Blue."

    def test_a_cache_is_destroyed_once_and_by_the_attacker(self):
        play = warbands("supply_raid").to(1).tap("tally1.count", by="blue", item=1).to(2)
        play.refuses("already scored", "tally1.count", by="blue", item=1)
        play.refuses("The attacker scores", "tally1.count", by="red", item=2)


@pytest.mark.parametrize(
    ("game", "limits"), [(1, (700, 10)), (11, (1700, 20)), (12, (1800, 22)), (13, (1800, 22))]
)
def test_a_warband_grows_through_a_campaign(game, limits):
    assert force_limits(game) == limits
