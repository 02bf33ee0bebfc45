"""The rules of the Battle Book's scenarios: deployment, the flank, breaking through and limits."""

from decimal import Decimal
from itertools import combinations
from random import Random

import pytest

from scoring.engine.briefing import briefing
from scoring.engine.presence import absent
from scoring.engine.ruling import warnings
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.taps import Refused
from scoring.mechanics import Length, Roles, Turns
from scoring.mechanics.splitting import SHARES, can_split, check_split
from scoring.scenarios import built_in
from tests.scoring.playing import Play, armies, setup_of, unit
from tests.scoring.test_army_games import break_battle, flank_battle, flank_deployment, through


def army(*costs):
    regiments = (
        unit(f"Unit {n}", cost, "regiment", size=10) for n, cost in enumerate(costs[1:], 1)
    )
    return [unit("Lord", costs[0], "general"), *regiments]


def placing(play):
    (listing,) = (figure for panel in play.view.prompt for figure in panel.figures)
    return [(item.side, item.text) for item in listing.items]


def areas(play):
    """Each area of the map, as inches from the page's left and top, and across and down."""
    table = play.view.map
    return [(a.label, *table.on_page(a.x, a.y), a.depth, a.width) for a in table.areas]


def away(play):
    return [play.state.setup.units[id].name for id in absent(play.state)]


def extra_titles(play):
    return [panel.title for panel in play.view.extras]


def warned(key, red=None, blue=None, **more):
    return warnings(setup_of(built_in(key, "army"), red, blue, **more))


@pytest.mark.parametrize(
    ("key", "turns"),
    [("break_through", [5, 5, 5, 6, 6, 6]), ("flank_attack", [4, 4, 5, 5, 6, 6])],
)
def test_the_length_follows_the_scenarios_own_chart(key, turns):
    rolled = (armies(key).to(0, "length").tap("length.roll", roll=n) for n in range(1, 7))
    assert [play.state.length for play in rolled] == turns


@pytest.mark.parametrize(
    ("key", "house"),
    [
        ("secret_dispositions", {"First turn"}),
        ("surprise_attack", set()),
        ("flank_attack", {"Which edge", "Length", "First turn"}),
        ("last_stand", {"First turn", "Last Stand"}),
        ("break_through", {"Result"}),
        ("tournament_battle", {"Length", "First turn"}),
    ],
)
def test_the_briefing_labels_just_what_the_book_lacks(key, house):
    briefs = [brief for _, part in briefing(armies(key).state).values() for brief in part]
    in_every_battle = {"Table", "Victory points", "Table quarters"}
    assert {brief.title for brief in briefs if brief.house} == house | in_every_battle


def test_secret_dispositions_have_no_order_of_placing_and_a_plain_roll():
    play = armies("secret_dispositions").to(0, "deployment")
    assert not any(panel.figures for panel in play.view.prompt)
    assert "Roll a D6 each. The winner chooses" in play.house_rules
    play.refuses("already settled", "deployment.tie", winner="red")
    assert "adds 1" not in play.tap("deployment.roll", winner="app").said


@pytest.mark.parametrize(("winner", "order"), [("red", "RBRBmBmB"), ("blue", "BRBRBmB")])
def test_in_a_surprise_attack_the_side_that_finishes_moves_up_and_goes_first(winner, order):
    play = armies("surprise_attack", red=army(1, 1), blue=army(1, 1, 1, 1)).to(0, "deployment")
    play.refuses("Roll for who places first", "deployment.begin", first="red")
    play.tap("deployment.tie", winner=winner)
    goes = ("m" if text == "Move a unit 4″" else side[0].upper() for side, text in placing(play))
    assert "".join(goes) == order
    play.refuses("no roll for the first turn", "deployment.roll", winner="app")
    play.refuses("Whoever finished placing first", "deployment.begin", first="blue")
    assert play.tap("deployment.begin", first="red").chips["To play"] == "Red"


def test_the_defender_of_a_last_stand_deploys_first_in_the_middle_and_goes_first():
    play = armies("last_stand").tap("roles.cast", attacker="blue").to(0, "deployment")
    assert [side for side, _ in placing(play)] == ["red"] * 5 + ["blue"] * 5
    assert [area[1:] for area in areas(play)] == [
        (36, 24, 30, 30),
        (36, 24, 18, 18),
        (36, 3.5, 48, 7),
        (15.5, 24, 7, 34),
        (36, 44.5, 48, 7),
        (56.5, 24, 7, 34),
    ]
    assert "The defender takes the first turn." in play.house_rules
    play.refuses("The defender takes", "deployment.begin", first="blue")
    (chip,) = (
        c
        for c in play.tap("deployment.begin", first="red").to(4).view.chips
        if c.label == "Last stand"
    )
    assert chip.rule == "Red has +1 Leadership, to at most 10."


def test_a_club_can_roll_for_the_first_turn_of_a_last_stand():
    play = armies("last_stand", {"battle.defender_starts": "no"}).to(0, "deployment")
    assert "adds 1" not in play.tap("deployment.roll", winner="app").said
    assert play.tap("deployment.begin", first="red").state.turn == 1


def test_a_last_stand_warns_of_a_defender_over_half_the_attackers_points():
    assert not warned("last_stand", army(1000), army(500))
    assert not warned("last_stand", army(980), army(500), limit=Decimal(1000))
    assert "small enough to defend" in warned("last_stand", army(1000), army(500.5))[0]
    (form,) = armies("last_stand", red=army(1000), blue=army(500)).view.prompt[0].forms
    assert [button.note for button in form.buttons] == ["", "Red is worth 1000, over its 250"]


def test_the_blocker_deploys_first_and_the_first_turn_is_a_plain_roll():
    play = armies("break_through").tap("roles.cast", attacker="blue").to(0, "deployment")
    assert [side for side, _ in placing(play)] == ["red"] * 5 + ["blue"] * 5
    assert areas(play)[-1] == ("The far edge", 36, 46.5, 72, 3)
    assert "adds 1" not in play.tap("deployment.roll", winner="app").said


def test_a_tournament_battle_warns_of_points_and_war_machines():
    guns = [unit("Gun", 100, "war_machine", size=2), unit("Chariot", 100, "chariot")]
    assert not warned("tournament_battle", army(1600, 100, 100) + guns)
    assert warned("tournament_battle", army(1700.5, 100) + guns) == [
        "Red is worth 2000.5, over this scenario's 2000.",
        "Red has 2 war machines and 1 regiment. At most 1 war machine for each regiment.",
    ]
    assert len(warned("tournament_battle", army(2001), limit=Decimal(2000))) == 1


def test_a_tournament_battle_deploys_in_an_order_of_march():
    play = armies("tournament_battle").to(0, "deployment")
    play.tap("deployment.queue", side="red", entry="Knights").tap("deployment.tie", winner="red")
    assert placing(play)[0] == ("red", "Knights")


def test_each_force_needs_a_third_of_the_army():
    play = armies("flank_attack", red=army(400, 299.5, 0.5, 200)).to(0, "split")
    split = {"do": "flanking.split", "side": "red"}
    words = "The flanking force is worth 299.5, and needs a third of the army, 300 points."
    assert play.refuses(words, **split, units=["Unit 1"]) == "units"
    play.refuses("frontal force is worth 299.5", **split, units=["Lord", "Unit 2", "Unit 3"])
    play.refuses("flanking force is empty", **split)
    play.refuses("flanker's own army", **split, units=["Boar Boyz"])
    play.refuses("Only Red has", "flanking.split", side="blue", units=["Boar Boyz"])
    play.tap(**split, units=["Unit 1", "Unit 2"])
    assert play.said == "Red sends 300 points round the flank: Unit 1 and Unit 2."


def fair(units, flanking, share):
    try:
        check_split(units, flanking, share)
    except Refused:
        return False
    return True


def test_an_army_is_called_indivisible_only_if_no_split_would_be_accepted():
    random = Random(0)
    for _ in range(300):
        units = army(*random.choices([0, 1, 2, 3, 10, 33.33, 66.67], k=random.randint(1, 5)))
        share = random.choice(list(SHARES))
        splits = (some for n in range(len(units)) for some in combinations(units, n))
        assert can_split(units, share) == any(fair(units, some, share) for some in splits)


def test_an_indivisible_army_is_warned_of_and_deploys_whole():
    assert "Red's army cannot make two forces" in warned("flank_attack", army(700, 300))[0]
    play = armies("flank_attack", red=army(700, 300)).to(0, "split")
    assert play.tap("flanking.split", side="red").state.step == "deployment"
    assert not away(play)


def test_only_the_flanker_seals_an_edge_and_the_game_waits_for_it():
    play = (
        armies("flank_attack").to(0, "split").tap("flanking.split", side="red", units=["r3", "r4"])
    )
    assert (play.asked("red"), play.asked("blue")) == (["Seal your flanking edge"], [])
    play.refuses("Red has not sealed", "flanking.lock")
    play.refuses("Only Red has", "flanking.seal", actor="blue", side="blue", edge="left")
    play.refuses("left edge or the right", "flanking.seal", actor="red", side="red", edge="top")


def test_only_the_frontal_force_is_placed_and_counted():
    play = flank_deployment()
    assert placing(play)[0] == ("red", "Halberdiers")
    assert [text for side, text in placing(play) if side == "blue"] == [
        "Orc Boyz",
        "Bolt Thrower 1 and Bolt Thrower 2",
        "Warlord and Standard Bearer",
    ]
    assert "Blue adds 1 for finishing first" in play.house_rules


@pytest.mark.parametrize(
    ("first", "before", "due"), [("red", (3, "play"), "reply"), ("blue", (2, "reply"), "play")]
)
def test_the_flanking_force_comes_on_in_the_flankers_own_third_turn(first, before, due):
    play = flank_deployment().tap("deployment.begin", first=first).to(*before)
    assert away(play) == ["Boar Boyz", "Wolf Riders"]
    assert not extra_titles(play)
    play.refuses("until Blue's turn 3", "casualties.record", unit="Boar Boyz", fate="out")
    play.refuses("on the table", "casualties.record", unit="Cannon", fate="out", by="Boar Boyz")
    play.refuses("stays sealed", "flanking.reveal", side="blue")
    play.to(3, due)
    assert (away(play), extra_titles(play)) == ([], ["Blue's flanking force comes on"])
    assert play.view.hidden
    play.tap("flanking.reveal", side="blue")
    assert play.chips["Flanking force"] == "on Blue's left"
    play.refuses("known already", "flanking.reveal", side="blue")


def test_ending_that_turn_reveals_an_edge_that_nobody_asked_for():
    play = flank_battle().to(3, "reply").tap("turns.end")
    assert "Blue revealed their flanking edge: the left." in play.said


def test_the_map_marks_both_edges_and_then_the_one_on_the_flankers_own_left():
    play = flank_battle().to(3, "reply")
    assert {area[:2] for area in areas(play)[:-2]} == {("Flank?", 2), ("Flank?", 70)}
    # Blue sits at the top of the page, so its left is the page's right.
    play.tap("flanking.reveal", side="blue")
    assert areas(play)[:-2] == [("Flanking force", 70, 24, 4, 24)]


def test_a_club_can_play_with_an_open_edge():
    play = flank_deployment({"flanking.sealed": "no"}, edge="right")
    assert not play.view.hidden
    assert areas(play)[:-2] == [("Flanking force", 2, 24, 4, 24)]


def test_a_corrected_split_keeps_the_thirds_and_strikes_what_could_not_have_been():
    play = flank_battle()
    with pytest.raises(Refused, match="flanking force is worth 60"):
        play.correct("flanking", units=["Wolf Riders"])
    play.correct("flanking", units=["Orc Boyz", "Boar Boyz"])
    assert away(play) == ["Orc Boyz", "Boar Boyz"]
    assert play.totals == (0, 0)
    assert play.view.hidden


def test_only_the_breakers_standing_regiments_of_five_or_more_count():
    play, do = break_battle().falls("Handgunners", fate="fleeing"), "breakthrough.leave"
    play.refuses("has 1 model, and needs 5", do, unit="Wizard", counts="yes")
    play.refuses("Only Red's units", do, unit="Boar Boyz", counts="yes")
    play.refuses("has left the table", do, unit="Knights", counts="yes")
    play.refuses("recorded as: Fleeing", do, unit="Handgunners", counts="yes")
    play.refuses("has left the table", "casualties.record", unit="Knights", fate="out")
    assert through(play, "Halberdiers", counts="no").chips["Broken through"] == "1 of 3"
    assert play.totals == (2, 2)


def test_a_regiment_counts_if_its_roster_gives_five_models_or_no_number():
    red = [*army(1), *(unit(f"Of {n}", 9, "regiment", size=n) for n in (1, 4, 5))]
    assert "Red does not have 3 units of 5 or more" in warned("break_through", red)[0]
    play = armies("break_through", red=red).to(1)
    play.refuses("has 4 models", "breakthrough.leave", unit="Of 4", counts="yes")
    assert through(play, "Of 1", "Of 5").chips["Broken through"] == "2 of 3"


def test_play_goes_on_after_a_break_through_only_once_a_unit_is_corrected():
    play = through(break_battle(), "Halberdiers", "Handgunners")
    assert play.said.endswith("Blue let 3 of Red's units break through.")
    assert play.view.prompt[0].title == "Red has broken through"
    play.refuses("Correct one, or undo", "end.resume")
    play.correct("breakthrough", unit="Knights", counts="no")
    assert (play.state.turn, play.state.step, play.chips["Broken through"]) == (3, "play", "2 of 3")


def test_a_missed_unit_ends_the_battle_in_the_turn_that_it_left():
    play = through(break_battle(), "Halberdiers").to(5).falls("Boar Boyz")
    play.correct("breakthrough", unit="Handgunners", counts="yes", turn=4)
    assert (play.state.turn, play.finish().outcome) == (4, (2, 1, "red"))


def test_a_third_unit_reported_after_the_last_turn_or_an_early_stop_still_wins():
    for end in (Play.to_the_end, lambda play: play.tap("end.stop")):
        play = end(through(break_battle(), "Halberdiers").to(4))
        assert through(play, "Handgunners").finish().outcome == (2, 1, "red")


def test_a_blockers_win_gives_way_to_a_correction_after_reopening():
    play = through(break_battle(), "Halberdiers").finish().tap("end.reopen", reason="A dispute")
    play.correct("breakthrough", unit="Handgunners", counts="yes", turn=5)
    assert play.finish().outcome == (2, 1, "red")


def test_the_winner_of_a_tie_between_rosters_can_be_given_the_choice_of_role():
    mechanics = Mechanics([Roles(chosen="larger", winner_chooses=True), Length(turns=1), Turns()])
    play = Play(setup_of(Scenario("house", "Ours", "army", "", mechanics)))
    assert play.tap("roles.tie", winner="red").commands == {"roles.cast"}
    assert play.tap("roles.cast", attacker="blue").chips["Attacker"] == "Blue"
