"""Briefings, and keeping a game's map for the club."""

from games.house.values import as_the_club_plays, club_values
from games.models import HouseScenario, HouseValue
from scoring import codec
from scoring.engine.battlefield import map_for, map_of
from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import Length, Objectives, Turns, Zones
from tests.history.clubs import words
from tests.tables import begun, game_of, post, rosters, stored, worked

OURS = Scenario(
    "house",
    "The <b>Well</b>",
    "warband",
    "",
    Mechanics([Length(3), Zones(), Turns(), Objectives(count=1)]),
    ("Mind the bucket.",),
)


def house_row():
    return HouseScenario.objects.create(title=OURS.title, declaration=codec.encode(OURS))


def places(battlefield):
    return {item.key: (item.x, item.y) for item in battlefield.markers}


def test_a_briefing_has_the_clubs_values_and_each_deeds_condition(watcher):
    HouseValue.objects.create(key="zones.size", value="40")
    page = words(watcher.get("/briefings/relic_hunt/for/warband/"))
    assert "The zones are 8″ deep, and 24″ apart." in page
    assert "Turns 1–3: 1 VP each, and at most 4 a turn. From turn 4: 2 VP each." in page
    assert "Relic Hunter one model claims two different Reliquaries" in page
    assert watcher.get("/briefings/relic_hunt/for/army/").status_code == 404


def test_a_house_scenario_has_one_too(watcher):
    response = watcher.get(f"/briefings/{house_row().key}/for/warband/")
    assert "Mind the bucket." in words(response)
    assert "<b>Well" not in response.text


def test_a_games_briefing_says_which_deeds_have_gone(watcher):
    page = words(watcher.get(f"/games/{worked('H1').pk}/briefing/"))
    assert "diving charge Done by Otto" in page


def test_a_games_map_becomes_the_clubs(referee):
    row = worked("H1", until=0)
    post(referee, row, "map.change", marker="objective-1", name="The Belfry", left=10, top=4)
    assert (referee.get(f"/games/{row.pk}/map/").status_code, club_values()) == (200, {})
    assert referee.post(f"/games/{row.pk}/map/").status_code == 302
    kept = map_for(as_the_club_plays("hunt_for_heroes", "warband"))
    assert places(kept) == places(map_of(game_of(row).state))
    assert places(kept)["objective-1"] == (-8, 14)


def test_a_house_scenario_keeps_its_own_places_until_it_is_archived(referee):
    house = house_row()
    row = stored(begun(as_the_club_plays(house.key, "warband"), rosters()))
    post(referee, row, "map.move", marker="objective-1", left=20, top=18)
    referee.post(f"/games/{row.pk}/map/")
    assert places(map_for(as_the_club_plays(house.key, "warband"))) == {"objective-1": (2, 0)}
    HouseScenario.objects.update(archived=True)
    refused = referee.post(f"/games/{row.pk}/map/", {"csrfmiddlewaretoken": "another page"})
    assert (refused.status_code, "no longer plays" in refused.text) == (422, True)
