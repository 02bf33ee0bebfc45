"""Stored steps: who may do what, what carries forward, and games that change afterwards."""

from datetime import timedelta
from html import unescape

import pytest
from django.db import IntegrityError, connection, transaction
from django.test.utils import CaptureQueriesContext

from games.demo.worked import tap
from games.log import writing
from games.models import Game, StepsSummary, WarbandEntry
from games.play.new_game.shortcuts import filled_in
from games.play.starting import Lineup, start_game
from games.warbands.standings import points_from_finds
from games.warbands.switch import switch
from games.warbands.verify import verify
from games.warbands.waiting import after_game, waiting
from rosters.saving import replace_units
from scoring import paper
from scoring.engine.state import Setup
from tests.backups import clubs as backups
from tests.factories import PlayerFactory
from tests.games.submitting import at_once, submit
from tests.tables import game_of, rosters
from tests.warbands.clubs import HUNT, Phone, agreed, blue_flees, campaign_of, file, fought, opened
from tests.warbands.playing import W1_BLUE, W1_RED, experience, figures

NEW = "/games/new/"


def wounded(club, cleric=31):
    """H1, in which Red's Trooper 1 dies and its Cleric is hurt."""
    row = club.fight()
    club.red.play(W1_RED[:2])
    club.red.tap("trauma.roll", fighter="Cleric", roll=cleric)
    return row


def next_game(club):
    red, blue = map(Lineup.of, club.rosters)
    return game_of(
        start_game(scenario=HUNT, red=red, blue=blue, campaign=club.campaign)
    ).state.setup


def preview(club, referee, **more):
    sides = {"red": club.rosters[0].pk, "blue": club.rosters[1].pk, "campaign": club.campaign.pk}
    data = {"scenario": "hunt_for_heroes", "earlier": "yes"} | sides | more
    return unescape(referee.post(NEW, data, headers={"hx-request": "true"}).text)


def test_the_dead_and_the_wounded_stay_off_the_field_and_the_promoted_are_elites(club, referee):
    wounded(club, cleric=35)
    club.blue.play(W1_BLUE)
    club.blue.give("injuries", "Insomniac", "Priest")
    page = preview(club, referee)
    assert "Cleric</bdi> sits this game out" in page
    assert "Trooper 1" not in page
    assert "<b>445</b> of 800 ducats" in page
    assert "last post-battle steps are unfinished, at Promotions" in page
    setup = next_game(club)
    assert [unit.name for unit in setup.red.units][:3] == ["Lieutenant", "Sniper", "Trooper 2"]
    assert "Heretic 1" in [unit.name for unit in setup.blue.units if unit.elite]
    assert "Otto's Priest is Insomniac" in setup.scenario.reminders[0]


def test_one_roster_has_separate_progress_in_two_campaigns(club, referee):
    wounded(club)
    other = campaign_of(*club.rosters)
    assert len(opened(other, *club.rosters).state.setup.red.units) == 8
    assert not Phone(other, club.rosters[0], referee).sheet.opened


@pytest.mark.parametrize(
    ("played", "first"), [(2, "claim_no_mans_land"), (3, "hunt_for_heroes"), (8, "trench_warfare")]
)
def test_new_game_rolls_on_the_row_of_whoever_has_played_more(club, referee, played, first):
    club.blue.tap("opening.open", ducats=0, glory=0)
    club.blue.set("head_start", played)
    assert f'name="played" value="{played}"' in preview(club, referee)
    assert filled_in({"die": "1", "played": str(played)})["scenario"] == first
    assert "treasure_hunt" not in preview(club, referee)
    club.blue.set("head_start", 11)
    assert "Game 12: the finale" in preview(club, referee)
    assert 'name="die"' not in preview(club, referee)


def test_pages_make_few_queries(club, referee):
    wounded(club)
    asks = [lambda page=page: club.red.page(page) for page in ("", "steps/", "log/", "worksheet/")]
    for ask in (*asks, lambda: preview(club, referee)):
        ask()
        with CaptureQueriesContext(connection) as queries:
            ask()
        # Every POST also takes and gives up the lock that holds restores off.
        assert len([query for query in queries if "advisory" not in query["sql"]]) <= 8


def test_a_step_taken_on_two_devices_counts_once(club):
    club.fight()
    club.red.play(W1_RED[:1])
    seen = club.red.loaded.log.version
    club.red.tap("trauma.roll", fighter="Trooper 1", roll=4)
    again = {"seen": seen, "fighter": "Trooper 1"}
    assert "counts once" in club.red.refused("trauma.roll", roll=4, **again)
    assert "moved on" in club.red.refused("trauma.roll", "referee", roll=1, **again)
    assert not club.red["Trooper 1"].dead
    club.red.tap("undo")
    assert "since been undone" in club.red.refused("trauma.roll", roll=4, **again)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_two_taps_at_the_same_moment(club):
    club.fight()
    jobs = (
        lambda actor=actor: club.red.post("opening.open", actor, 0, ducats=15, glory=0).status_code
        for actor in ("player", "referee")
    )
    assert sorted(at_once(*jobs)) == [200, 422]
    assert club.red.sheet.ducats == 15


def test_only_the_referee_overrules_or_undoes_a_ransom(club):
    red, blue = club.red, club.blue
    club.fight()
    red.play(W1_RED)
    assert "referee's" in red.refused("overrule.figure", figure="ducats", value=99, reason="x")
    assert "reason" in red.refused("overrule.figure", "referee", figure="ducats", value=99)
    assert "no longer" in red.refused(f"trauma.ransom payer={red.roster.pk}", fighter="Cleric")
    for answer in ("Turn it down", "Turn it down"):
        blue.tap(blue.button(answer))
        red.play(W1_RED[-1:])
    blue.tap(blue.button("Take 15"))
    assert (red.sheet.ducats, blue.sheet.ducats) == (0, 15)
    assert "nothing to undo" in blue.refused("undo")
    assert "Only the referee" in red.refused("undo")
    red.tap("undo", "referee")
    assert (red.sheet.ducats, blue.sheet.ducats, verify()[1]) == (15, 0, [])


def test_a_corrected_game_is_shown_to_the_referee_and_its_dice_stand(club):
    red, row = club.red, club.fight(blue_flees(tap("casualties.record", unit="Cleric", fate="out")))
    red.play([W1_RED[0], ("trauma.roll", {"fighter": "Cleric", "roll": 11})])
    red.until()
    writing.tap(row.pk, "referee", "desk.note", {"text": ["Well fought"]})
    assert [each for each in waiting(changed=True) if "changed" in each.what] == []
    writing.tap(row.pk, "referee", "end.reopen", {"reason": ["Wrong model"]})
    assert "has been reopened" in red.page()
    for unit, fate in (("r3", "standing"), ("r2", "out")):
        values = {"unit": [unit], "fate": [fate], "turn": ["1"], "reason": ["Wrong model"]}
        agreed(row, ("referee", "casualties.correct", values))
    writing.tap(row.pk, "referee", "end.finish", {})
    assert "changed" in waiting(changed=True)[0].what
    assert "Cleric is no longer Out of Action" in red.page()
    assert red["Cleric"].dead
    loot = red.sheet.ducats
    red.tap(red.button("Make these changes", "referee"), "referee")
    assert (red["Cleric"].dead, red["Cleric"].experience, red.sheet.ducats) == (False, 1, loot)
    red.tap("trauma.roll", fighter="Sniper", roll=31)
    assert (red.step, waiting(player_id=red.roster.player_id, changed=True)) == (None, [])
    assert verify()[1] == []


@pytest.mark.parametrize("change", [{"archived": True}, {"campaign": None}], ids=str)
def test_a_game_that_stops_counting_can_be_taken_back_and_restored(club, change):
    red, row = club.red, wounded(club)
    red.until()
    before = figures(red.sheet), experience(red.sheet), red["Cleric"].injuries
    Game.objects.filter(pk=row.pk).update(**change)
    assert "changed" in waiting(changed=True)[0].what
    red.tap(red.button("Make these changes", "referee"), "referee")
    assert (figures(red.sheet), red["Cleric"].injuries) == ((15, 0, 8, 3), [])
    assert waiting(changed=True) == []
    Game.objects.filter(pk=row.pk).update(archived=False, campaign=club.campaign)
    red.tap(red.button("Make these changes", "referee"), "referee")
    assert (figures(red.sheet), experience(red.sheet), red["Cleric"].injuries) == before
    assert "has changed" not in red.page()


def from_paper(club, glory, **filed):
    setup = opened(club.campaign, *club.rosters).state.setup
    setup = Setup(paper.scenario("x", "A raid", "warband"), setup.red, setup.blue, in_campaign=True)
    row = file(club.campaign, paper.transcribe(setup, paper.Transcribed(5, 3, glory)))
    Game.objects.filter(pk=row.pk).update(**filed)
    return row


def test_a_paper_game_asks_who_did_what_and_entering_it_again_is_a_correction(club):
    red, row = club.red, from_paper(club, 1)
    red.play(W1_RED[:1])
    told = {"key": row.pk, "took_part": ["Sniper", "Cleric"], "doers": ["Cleric"], "deeds": 1}
    assert "took part" in red.refused("paper.tell", out=["Trooper 1"], **told)
    red.tap("paper.tell", out=["Sniper"], **told)
    assert red.step == "trauma"
    red.until()
    assert experience(red.sheet) == {"Lieutenant": 0, "Sniper": 1, "Cleric": 2}
    Game.objects.filter(pk=row.pk).update(archived=True)
    again = from_paper(club, 3, first_entry=row)
    assert after_game(again)[0].what == ""
    red.tap(red.button("Make these changes", "referee"), "referee")
    assert (red.sheet.glory, red.step) == (3, None)
    assert waiting(player_id=red.roster.player_id, changed=True) == []


def test_a_running_campaign_stays_as_it_is_until_switched_on(club, referee):
    campaign = campaign_of(*club.rosters, on=False)
    red, row = Phone(campaign, club.rosters[0], referee), fought(campaign, *club.rosters)
    assert (waiting(), after_game(row)) == ([], [])
    assert "switched off" in red.refused("opening.open", ducats=0, glory=0)
    red.roster.units.filter(name="Cleric").update(stated={"experience": 5, "skills": ["Parry"]})
    page = referee.get(f"/campaigns/{campaign.pk}/warbands/switch/")
    assert submit(referee, page, on="on").status_code == 302
    assert waiting() == []
    red.until()
    assert (red.sheet.glory, red["Cleric"].experience, red["Cleric"].skills) == (2, 5, ["Parry"])
    campaign.refresh_from_db()
    fought(campaign, *club.rosters)
    for on in (False, True):
        switch(campaign, on=on)
    assert red.step == "trauma"


def test_a_namesake_of_the_dead_is_a_new_fighter(club):
    red = club.red
    wounded(club)
    red.until("quartermaster")
    red.set("ducats", 100)
    dead, before = red["Trooper 1"].id, red.sheet.ducats
    replace_units(red.roster, list(red.roster.units.all()))
    assert "still holds Trooper 1, who died" in red.page()
    red.tap(red.button("is a new recruit"))
    red.until()
    assert (before - red.sheet.ducats, red.sheet.fighters[dead].dead) == (55, True)
    assert dead not in [unit.source for unit in next_game(club).red.units]
    assert len(red.sheet.living) == 8


def test_finds_reach_the_standings(club):
    row = wounded(club)
    club.red.set("points", 3)
    maud = club.red.roster.player
    expected = (club.campaign.pk, maud.pk, "Maud", row.played_on, 3)
    assert points_from_finds([club.campaign.pk]) == [expected]


def test_entries_never_change_and_verify_finds_a_wrong_summary(club):
    wounded(club)
    with pytest.raises(IntegrityError), transaction.atomic():
        WarbandEntry.objects.update(events="[]")
    StepsSummary.objects.update(points=9)
    assert "its summary differs from its log" in verify()[1][0]


def test_a_damaged_log_says_so_and_its_warband_can_still_play(club):
    wounded(club)
    club.campaign.warbands.update(version=99)
    assert club.red.clients["player"].get(club.red.home).status_code == 410
    assert "cannot be read" in verify()[1][0]
    assert next_game(club).red.units


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_backup_holds_the_logs(club):
    wounded(club)
    before, backup = club.red.loaded.log.sheet, backups.taken()
    backups.wipe()
    backups.restore(backup)
    assert (club.red.loaded.log.sheet, verify()[1]) == (before, [])
    assert WarbandEntry.objects.count() == 3


def test_a_game_knows_what_a_model_cost_in_glory(club):
    club.red.roster.units.filter(name="Sniper").update(glory=4)
    assert [unit.glory for unit in next_game(club).red.units][:3] == [0, 4, 0]


def test_a_namesake_does_not_take_a_fighter_from_another_campaign(club, referee):
    red = club.red
    Phone(campaign_of(*club.rosters), red.roster, referee).tap(
        "opening.open", "referee", ducats=0, glory=0
    )
    red.clients["player"] = referee
    wounded(club)
    red.until("quartermaster")
    replace_units(red.roster, list(red.roster.units.all()))
    assert "still alive in" in red.refused(red.button("is a new recruit"))


@pytest.mark.parametrize(("days_later", "lead"), [(0, 0), (7, 1)])
def test_another_table_on_the_same_evening_makes_nobody_a_latecomer(club, days_later, lead):
    first = club.fight()
    lists = rosters(PlayerFactory(), PlayerFactory())
    pair = lists["red warband"].roster, lists["blue warband"].roster
    second = Game.objects.filter(pk=fought(club.campaign, *pair).pk)
    second.update(played_on=first.played_on + timedelta(days_later))
    assert Phone(club.campaign, pair[0]).now.situation.lead == lead
