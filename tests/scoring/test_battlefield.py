"""Each scenario's map, and the referee's changes to it."""

import json
from itertools import combinations
from math import dist

import pytest
from msgspec.structs import replace

from games.demo.arranged import ARRANGED
from scoring import codec
from scoring.engine.battlefield import map_for, map_of, unplayed
from scoring.engine.briefing import briefing
from scoring.engine.maps import Map
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.view import told
from scoring.mechanics import Length, Objectives, Roles, Tally, Terrain, Turns, Zones
from scoring.mechanics.terrain import as_arranged, read_line
from scoring.scenarios import BUILT_IN, built_in
from tests.scoring.playing import Play, armies, setup_of, warbands
from tests.scoring.test_permanence import SAVED, replayed


def markers(play):
    return {item.name: item for item in map_of(play.state).markers}


def places(play):
    return {name: (item.x, item.y) for name, item in markers(play).items()}


def zones(battlefield):
    """Each zone's side, and where its centre is drawn."""
    return {area.side: battlefield.on_page(area.x, area.y) for area in battlefield.areas}


def house(*mechanics):
    return Scenario("house", "Ours", "warband", "", Mechanics([*mechanics, Length(4), Turns()]))


@pytest.mark.parametrize("scenario", BUILT_IN, ids=lambda s: f"{s.key}-{s.system}")
def test_every_scenario_has_a_map_and_a_briefing(scenario):
    battlefield = map_for(scenario)
    assert battlefield.areas
    assert battlefield.across >= battlefield.down
    assert len({item.key for item in battlefield.markers}) == len(battlefield.markers)
    parts = briefing(unplayed(scenario))
    assert {"setup", "scoring", "ending"} <= parts.keys()
    assert all(brief.text for _, briefs in parts.values() for brief in briefs)


@pytest.mark.parametrize(
    ("key", "depth", "scored"),
    [
        ("hunt_for_heroes", 4, {(0, 10), (0, -10), (7, 0), (-7, 0)}),
        ("claim_no_mans_land", 6, {(0, 0), (6, 12), (6, -12), (-6, 12), (-6, -12)}),
        ("high_ground", 6, {(0, 0), (8, 8), (8, -8), (-8, 8), (-8, -8)}),
        ("relic_hunt", 6, {(-6, 12), (6, -12), (6, 12), (-6, -12), (0, 6), (0, -6)}),
    ],
)
def test_a_warband_scenario_is_drawn_as_its_map_has_it(key, depth, scored):
    battlefield = map_for(built_in(key, "warband"))
    assert (battlefield.width, battlefield.depth, battlefield.unchecked) == (36, 36, True)
    assert [area.width for area in battlefield.areas] == [depth, depth]
    assert {(item.x, item.y) for item in battlefield.markers if item.form} == scored


def test_a_larger_table_keeps_the_gap_between_the_zones():
    battlefield = map_of(warbands("relic_hunt", {"zones.size": 48}).state)
    assert [(area.x, area.width) for area in battlefield.areas] == [(-18, 12), (18, 12)]


@pytest.mark.parametrize(("attacker", "left"), [("red", 5), ("blue", 9)])
def test_unequal_zones_follow_the_roles_and_red_stays_on_the_left(attacker, left):
    bunker = Terrain(("Bunker: 19, 0, works",))
    play = Play(setup_of(house(Roles(), Zones(table=48, gap=20, attacker_zone=10), bunker)))
    battlefield = map_of(play.tap("roles.cast", attacker=attacker).state)
    assert zones(battlefield)["red"] == (left, 24)
    assert battlefield.on_page(*places(play)["Bunker"])[0] == (43 if attacker == "red" else 5)


def test_zones_that_do_not_fit_are_a_problem():
    assert "no room" in house(Roles(), Zones(gap=20, attacker_zone=16)).problems()[0]


@pytest.mark.parametrize(("attacker", "red", "blue"), [("red", 39, 6), ("blue", 42, 9)])
def test_an_ambush_lies_landscape_with_red_at_the_bottom(attacker, red, blue):
    battlefield = map_of(armies("ambush").tap("roles.cast", attacker=attacker).state)
    assert (battlefield.across, battlefield.down) == (72, 48)
    assert zones(battlefield) == {"red": (36, red), "blue": (36, blue)}


@pytest.mark.parametrize("count", range(1, 13))
def test_markers_with_no_places_are_spread_out_on_the_table(count):
    battlefield = map_for(house(Zones(), Objectives(count=count), Tally(items=6)))
    spots = [(item.x, item.y) for item in battlefield.markers]
    assert min(dist(*pair) for pair in combinations(spots, 2)) >= 3
    assert max(abs(inches) for spot in spots for inches in spot) < 18


@pytest.mark.parametrize("path", sorted(SAVED.glob("*.jsonl")), ids=lambda p: p.stem)
def test_a_stored_game_keeps_its_table_and_gets_a_map(path):
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    state = replayed(rows).state
    assert map_of(state).areas
    if stored := state.mechanic(Zones):
        assert (map_of(state).width, stored.depths) == (stored.size, (stored.zone, stored.zone))


def test_craters_appear_between_the_zones_and_move_nothing_else():
    scenario = built_in("hunt_for_heroes", "warband")
    unmapped = Mechanics(m for m in scenario.mechanics if not isinstance(m, Terrain))
    for each in (scenario, replace(scenario, mechanics=unmapped)):
        play = Play(setup_of(each)).to(2, "unforeseen")
        before = places(play)
        play.tap("unforeseen.roll", roll=6).tap("unforeseen.draw", roll=3)
        craters = {name: at for name, at in places(play).items() if name not in before}
        assert places(play) == before | craters
        assert len(craters) == 6
        assert all(abs(x) < 14 for x, _ in craters.values())


def test_an_objective_shows_who_holds_it_until_it_is_counted_again():
    play = warbands().to(1).hold("red_more", "level").to(2)
    first, second = markers(play)["Objective 1"], markers(play)["Objective 2"]
    assert (first.holder, first.present, first.status) == ("red", ("red", "blue"), "Red outnumbers")
    assert (second.holder, second.status) == (None, "Level")
    play.to(2, "objectives").tap("objectives.set", place=0, hold="blue")
    assert markers(play)["Objective 1"].holder == "blue"


def test_a_reliquary_is_held_for_a_turn_and_then_may_be_gone():
    play = warbands("relic_hunt").to(1).tap("tally1.count", by="blue", item=3)
    assert markers(play)["Reliquary 3"].holder == "blue"
    after = markers(play.to(2))
    assert (after["Reliquary 3"].holder, after["Reliquary 1"].spent) == (None, True)


@pytest.mark.parametrize("turns", range(4))
def test_a_place_on_the_page_and_on_the_table_agree(turns):
    battlefield = Map(48, 72, quarter_turns=turns)
    assert battlefield.on_table(*battlefield.on_page(5, -20.5)) == (5, -20.5)


def test_arranging_outlasts_undo_and_corrections_and_is_not_what_undo_takes_back():
    play = warbands().to(1).falls("Priest", "Sniper")
    play.tap("map.change", marker="objective-2", name="The Well", left=20, top=3).tap("map.turn")
    arranged = map_of(play.state)
    assert "Sniper" in play.view.undo.text
    play.undo().correct("casualties", unit="Priest", fate="down")
    assert map_of(play.state) == arranged
    assert (places(play)["The Well"], arranged.quarter_turns) == ((2, 15), 1)


def test_moves_fill_no_line_of_the_log_and_make_no_tap_stale():
    play = warbands().to(1, "objectives")
    lines, seen = told(play.game), play.game.version
    play.tap("map.move", marker="objective-1", left=3, top=3).tap("map.turn")
    assert told(play.game) == lines
    play.tap("objectives.set", seen=seen, place=0, hold="red")
    # The edges are those of the map as it was shown, before it turned.
    play.tap("map.move", seen=seen, marker="objective-1", left=1, top=18)
    assert places(play)["Objective 1"] == (-17, 0)


def test_an_objective_has_one_name_wherever_it_is_set():
    play = warbands().to(1, "objectives").tap("map.change", marker="objective-1", name="Belfry")
    assert play.view.prompt[0].forms[0].label == "Belfry"
    play.tap("objectives.name", name0="", name1="The Well")
    assert [markers(play)[name].tag for name in ("Objective 1", "The Well")] == ["1", "2"]


@pytest.mark.parametrize(
    ("words", "do", "values"),
    [
        ("from 0 to 36", "map.move", {"marker": "objective-1", "left": 37, "top": 1}),
        ("from 0 to 36", "map.move", {"marker": "objective-1", "left": "nan", "top": 1}),
        ("top edge", "map.change", {"marker": "objective-1", "left": 4}),
        ("on the map", "map.move", {"marker": "+1", "left": 1, "top": 1}),
        ("new name", "map.change", {"marker": "objective-1", "left": 18, "top": 8}),
        ("40 characters", "map.change", {"marker": "objective-1", "name": "x" * 41}),
        ("part of the scenario", "map.remove", {"marker": "objective-1"}),
        ("already", "map.add", {"name": "objective 1", "symbol": "pin"}),
        ("Choose a symbol", "map.add", {"name": "Tank", "symbol": "tank"}),
        ("not yours", "map.turn", {"actor": "red"}),
    ],
)
def test_a_bad_change_is_refused(words, do, values):
    warbands(players_score=True).refuses(words, do, **values)


def test_an_arranged_map_is_stored_and_can_start_another_game():
    play = warbands()
    for do, values in ARRANGED.taps:
        play.tap(do, **values)
    for entry in play.game.entries:
        assert codec.decode_events(codec.encode(entry.events)) == entry.events
    again = warbands(settings={"terrain.places": "\n".join(as_arranged(play.state))})
    expected = places(play)
    expected["Objective 1"] = expected.pop("The Belfry")
    assert places(again) == expected
    assert "Wire" not in expected


def test_a_place_reads_the_same_as_people_type_it():
    clean = read_line("Wagon 1: -6, 12.5, works, 4 x 8")
    assert (clean.key, clean.x, clean.y, clean.width, clean.depth) == ("wagon-1", -6, 12.5, 4, 8)
    assert read_line("Wagon 1 :−6″,+12.5″ , Works, 4×8") == clean


@pytest.mark.parametrize("line", ["Wagon", "Wagon: 3", ": 1, 2", "Wagon: 1, 2, cart"])
def test_a_bad_place_is_named(line):
    assert f"“{line}” is not" in house(Terrain((line,))).problems()[0]
