"""From the march to the first turn."""

from decimal import Decimal
from itertools import product

import pytest
from msgspec.structs import replace

from scoring.engine.forces import muster
from scoring.engine.presence import missing
from scoring.engine.ruling import objections, warnings
from scoring.engine.view import private
from scoring.scenarios import built_in
from tests.scoring.playing import armies, setup_of, unit, warbands

GENERAL = unit("General", 100, "general")
LOST_ON = dict(zip(range(2, 12), (1, 3, 6, 10, 15, 21, 26, 30, 33, 35), strict=True))


def lost(play):
    return {play.state.setup.units[id].name for id in missing(play.state)}


def placings(play):
    listing = play.view.prompt[0].figures[-1]
    return [(item.side, item.text) for item in listing.items]


@pytest.mark.parametrize("speed", LOST_ON)
def test_a_unit_arrives_only_on_a_roll_above_its_speed(speed):
    play, losses = armies().march(speed, 2 if speed > 2 else 3), 0
    for first, second in product(range(1, 7), repeat=2):
        play.tap("stragglers.roll", side="red", unit="Wizard", roll=first + second)
        assert lost(play) == (set() if first + second > speed else {"Wizard"})
        losses += len(lost(play))
        play.undo()
    assert losses == LOST_ON[speed]


def test_the_odds_are_shown_while_choosing():
    pad = private(armies().game, "red").panels[0].forms[0]
    assert {int(b.label): b.note for b in pad.buttons} == {s: f"{n}/36" for s, n in LOST_ON.items()}


def test_a_speed_can_change_until_the_reveal():
    play = armies().secretly("red", "march.seal", speed=11)
    play.refuses("Blue has not sealed", "march.reveal")
    assert play.march(4, 9).chips == {"Speeds": "Red 4, Blue 9", "Treasure": "Blue's Warlord"}


def test_equal_speeds_are_settled_by_a_die():
    play = armies().march(6, 6)
    assert "Treasure" not in play.chips
    assert play.tap("march.tie", winner="blue").chips["Treasure"] == "Blue's Warlord"


def test_a_club_can_have_speeds_named_openly():
    play = armies(settings={"march.sealed": "no"}).secretly("red", "march.seal", speed=7)
    assert play.said.endswith("Red revealed their march speed: 7.")


def test_the_general_never_rolls_and_may_be_all_that_arrives():
    play = armies(red=[GENERAL, unit("Militia", 50)]).march(11, 2)
    play.refuses("always arrives", "stragglers.roll", side="red", unit="General", roll=2)
    play.tap("stragglers.roll", side="red", unit="Militia", roll=11)
    assert play.finish().outcome == (0, 0, "draw")


def test_a_champion_shares_his_regiments_fate():
    play = armies().march(8, 5).tap("stragglers.roll", side="red", unit="Halberdiers", roll=8)
    assert play.said == "Red's Halberdiers, with Champion, went missing (8 on 2D6)."


def test_a_group_shares_one_roll():
    play = armies().march(8, 5).tap("stragglers.group", side="blue", unit="Bolt Thrower 1")
    play.tap("stragglers.roll", side="blue", unit="Bolt Thrower 2", roll=5)
    assert lost(play) == {"Bolt Thrower 1", "Bolt Thrower 2"}


def test_a_group_is_of_one_name_and_fixed_before_its_sides_first_die():
    play = armies().march(8, 5)
    play.refuses("one type", "stragglers.group", side="red", units=["Cannon", "Mortar"])
    play.tap("stragglers.roll", side="blue", unit="Orc Boyz", roll=7)
    play.refuses("first die", "stragglers.group", side="blue", unit="Bolt Thrower 1")


def test_chariots_group_only_where_the_club_says_so():
    red = [GENERAL, unit("Chariot", 160, "chariot", size=2)]
    assert "stragglers.group" in armies(red=red, blue=[GENERAL]).march(8, 5).commands
    apart = armies(settings={"stragglers.chariots_group": "no"}, red=red, blue=[GENERAL])
    assert "stragglers.group" not in apart.march(8, 5).commands


def test_a_stack_of_machines_is_split_without_losing_a_point():
    singles = muster("red", "army", [unit("Cannon", 100, "war_machine", size=3)])
    assert [(one.name, one.cost) for one in singles] == [
        ("Cannon 1", Decimal("33.34")),
        ("Cannon 2", Decimal("33.33")),
        ("Cannon 3", Decimal("33.33")),
    ]


def test_the_app_rolls_for_everybody_left_and_shows_its_dice():
    play = armies().march(8, 5).tap("stragglers.rest", side="red")
    assert play.view.awaited == ("blue",)
    assert play.said.count("on the app's 2D6") == 6


@pytest.mark.parametrize(
    ("speed", "settings", "kind"),
    [
        (3, {}, "Meeting Engagement"),
        (4, {}, "Pitched Battle"),
        (5, {}, "Pitched Battle"),
        (6, {}, "Blue ambushes Red"),
        (6, {"battle.first_is_ambushed": "no"}, "Red ambushes Blue"),
        (6, {"battle.ambush_from": 5}, "Pitched Battle"),
    ],
)
def test_the_gap_between_the_speeds_suggests_the_battle(speed, settings, kind):
    play = armies(settings=settings).march(speed, 2).to(0, "battle")
    assert play.view.prompt[0].forms[0].buttons[0].label == kind
    assert "is the one ambushed" in play.house_rules


@pytest.mark.parametrize(("roll", "turns"), [(1, 4), (2, 4), (3, 5), (4, 5), (5, 6), (6, 6)])
def test_the_length_die(roll, turns):
    assert armies("pitched_battle").tap("length.roll", roll=roll).state.length == turns


GUNLINE = [GENERAL, unit("Guard", 90), unit("Gun", 300, "war_machine", size=3)]
HORDE = [unit("Chief", 100, "general"), unit("Mob", 90), unit("Rabble", 90), unit("Scum", 90)]


def test_in_a_pitched_battle_more_units_start_and_finishing_first_adds_one():
    play = armies("pitched_battle", red=GUNLINE, blue=HORDE).to(0, "deployment")
    assert placings(play) == [
        ("red", "Guard"),
        ("blue", "Mob"),
        ("red", "Gun 1, Gun 2 and Gun 3"),
        ("blue", "Rabble"),
        ("red", "General"),
        ("blue", "Scum"),
        ("blue", "Chief"),
    ]
    assert "Red adds 1" in play.view.prompt[1].rules[0]


def test_in_a_meeting_engagement_more_entries_start_in_their_order_of_march():
    play = armies("meeting_engagement", red=GUNLINE, blue=HORDE).to(0, "deployment")
    play.refuses("cannot lead", "deployment.queue", side="red", entry="machines")
    play.tap("deployment.queue", side="blue", entry="Scum")
    assert placings(play)[:3] == [("blue", "Scum"), ("red", "Guard"), ("blue", "Mob")]


def test_the_ambushed_place_first_and_the_ambusher_goes_first():
    play = armies("ambush").tap("roles.cast", attacker="blue").to(0, "deployment")
    assert [side for side, _ in placings(play)] == ["red"] * 5 + ["blue"] * 5
    play.refuses("The ambusher takes", "deployment.begin", first="red")
    assert play.tap("deployment.begin", first="blue").chips["Ambushed"] == "Red"
    assert "Ambushed" not in play.to(2).chips


def test_the_larger_warband_places_first_and_last():
    sides = [side for side, _ in placings(warbands().tap("zones.pick", winner="red"))]
    assert sides == ["blue", "red"] * 8 + ["blue"]


def test_the_table_size_is_labelled_as_our_own():
    assert "36″ square" in warbands().house_rules
    assert "72″ by 48″" in armies().to(0, "deployment").house_rules


def test_reserves_come_on_in_waves():
    play = warbands("supply_raid").tap("waves.lead", roll=2).to(1, "wave")
    assert play.chips["In reserve"] == "Red 2, Blue 1"
    assert play.tap("waves.roll", roll=1).chips["In reserve"] == "Red 1, Blue 0"


def test_an_army_needs_exactly_one_general():
    setup = setup_of(built_in("treasure_hunt", "army"), red=[GENERAL, GENERAL])
    assert objections(setup) == ["Red's army must take the field with exactly one general."]


def test_an_army_over_the_agreed_value_is_only_warned_of():
    setup = setup_of(built_in("treasure_hunt", "army"), limit=Decimal(1000))
    assert not objections(setup)
    assert warnings(setup) == ["Red is worth 1044, over the agreed 1000."]


def test_an_elite_left_out_is_only_warned_of():
    setup = setup_of(built_in("hunt_for_heroes", "warband"))
    setup = replace(setup, red=replace(setup.red, left_out=(unit("Medic", 60, "elite"),)))
    assert not objections(setup)
    assert warnings(setup) == ["Red leaves out Medic, but must field every Elite."]


def test_an_ambusher_has_two_points_for_three():
    setup = setup_of(built_in("ambush", "army"))
    assert "Neither force is small enough" in warnings(setup)[0]
    assert not warnings(setup_of(setup.scenario, blue=[unit("Chief", 696, "general")]))
