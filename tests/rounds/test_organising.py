"""Making a round: who is here, the draft, the start, and taking it back."""

from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
from django.db import connection

from games.access.visitors import Role
from games.log.verify import verify
from games.models import Attendance, Game, Round
from games.rounds.attendance import AttendanceForm
from scoring.campaigns import SCENARIO_ROWS
from tests import tables
from tests.cast import phone_of, visitor
from tests.factories import PlayerFactory, RosterFactory, UnitFactory
from tests.history.clubs import fresh_page, words
from tests.rounds.events import Event, entrant, fixing


def test_one_tap_starts_every_table_on_one_scenario(referee, watcher):
    event = Event(referee, 7)
    event.draft(minutes="90", players_score="on")
    assert (
        watcher.get(event.page).status_code == watcher.get(f"{event.page}print/").status_code == 404
    )
    assert not Game.objects.exists()
    event.send(event.page, start="")
    games = Game.objects.in_progress().filter(campaign=event.campaign)
    assert sorted(game.table_number for game in games) == [1, 2, 3]
    assert len({game.scenario for game in games}) == 1
    assert all(tables.game_of(game).state.setup.players_score for game in games)
    assert 89 * 60 < event.round.seconds_left <= 90 * 60
    (bye,) = event.sheet.byes
    assert {name: points for name, points in event.points().items() if points} == {bye.red_name: 3}
    assert f"{bye.red_name} has the bye" in words(watcher.get("/"))
    assert words(watcher.get(f"{event.page}print/")).count("Initials") == 3
    assert verify() == (3, [])


def test_winners_meet_winners_at_other_tables_on_a_new_scenario(referee):
    event = Event(referee, 4)
    first = event.start(**fixing(event, ("Ada", "Dai"), ("Bob", "Cyd")))
    event.finish()
    second = event.start()
    assert event.pairs() == {"AB", "CD"}
    assert first.tables[0].pairing.scenario != second.tables[0].pairing.scenario


def test_a_trench_crusade_round_rolls_for_each_table(referee):
    event = Event(referee, 8, "warband", trench_crusade=True)
    for table in event.start().tables:
        assert table.game.scenario in SCENARIO_ROWS[0]
        assert table.pairing.note.startswith("Rolled")


def test_a_warband_over_the_campaigns_limit_is_named_in_the_draft(referee):
    event = Event(referee, 2, "warband", trench_crusade=True)
    UnitFactory.create_batch(11, roster=event.players["Ada"].rosters.get())
    event.draft()
    page = words(referee.get(event.page))
    assert "Ada fields 14 models worth 1400 ducats; the limit for game 1 is 10 and 700." in page
    assert "Bob fields" not in page
    event.send(event.page, start="")
    assert tables.game_of(Game.objects.get()).state.setup.limit == 700


def test_an_unavoidable_rematch_has_a_note(referee):
    event = Event(referee, 6)
    for others in (("Dai", "Eva"), ("Eva", "Fay"), ("Fay", "Dai")):
        event.start(**fixing(event, *zip(("Ada", "Bob"), others, strict=True)))
        event.finish()
    event.draft()
    assert words(referee.get(event.page)).count("A rematch:") == 1


def test_a_game_that_is_still_being_played_is_a_meeting(referee):
    event = Event(referee, 2)
    event.start()
    (table,) = event.draft().tables
    assert table.number == 2
    page = words(referee.get(event.page))
    assert "A rematch" in page
    assert "Round 1 has no result yet at table 1" in page


def test_two_taps_swap_anybody_with_their_roster(referee):
    event = Event(referee, 3)
    sheet = event.draft()
    bye, red = sheet.byes[0], sheet.tables[0].pairing
    chosen = event.send(event.page, pick=bye.red_id).url
    event.send(chosen, pick=red.red_id)
    assert event.sheet.byes[0].red_id == red.red_id
    table = event.sheet.tables[0].pairing
    assert (table.red_id, table.red_roster_id) == (bye.red_id, bye.red_roster_id)
    event.send(event.send(event.page, pick=table.red_id).url, pick=table.blue_id)
    event.send(event.page, start="")
    assert Game.objects.get().blue_player_id == bye.red_id


def test_pairs_that_changed_on_another_device_are_not_started(referee):
    event = Event(referee, 4)
    one, other = (table.pairing.red_id for table in event.draft().tables)
    action, stale = event.form(event.page)
    event.send(event.send(event.page, pick=one).url, pick=other)
    assert "changed on another device" in referee.post(action, stale | {"start": ""}).text
    assert not Game.objects.exists()


@pytest.mark.slow
def test_two_devices_that_start_the_round_at_once_start_it_once(transactional_db):
    event = Event(visitor(Role.REFEREE), 8)
    event.draft()
    action, values = event.form(event.page)

    def start(client):
        try:
            return client.post(action, values | {"start": ""} | fresh_page()).url
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(start, [visitor(Role.REFEREE) for _ in "ab"])) == [event.page] * 2
    assert (Round.objects.count(), Game.objects.count()) == (1, 4)


def test_an_old_roll_call_does_not_draft_the_round_after(referee):
    event = Event(referee, 4)
    action, old = event.form(event.roll_call)
    event.start()
    assert referee.post(action, old).url == event.page
    assert Round.objects.count() == 1


def test_a_player_who_leaves_keeps_their_result_and_can_come_back(referee):
    event = Event(referee, 4)
    event.start(**fixing(event, ("Ada", "Bob")))
    event.finish()
    event.draft(left=event.ids("Ada"))
    Attendance.objects.update(said_on=date(2020, 1, 1))
    assert len(event.draft().byes) == 1
    assert "A" not in "".join(event.pairs())
    assert event.points()["Ada"] == 3
    event.draft(left=[])
    assert event.pairs() == {"AC", "BD"}


def test_a_latecomer_starts_from_nothing_and_everybody_is_paired(referee):
    event = Event(referee, 3)
    event.start()
    event.finish()
    sheet = event.draft(joining=entrant(Event(referee, 0).campaign, "Zed").pk)
    assert (len(sheet.tables), sheet.byes, event.points()["Zed"]) == (2, [], 0)
    assert not any(table.on_paper for table in sheet.tables)


@pytest.mark.parametrize("here", [[], ["Ada"]])
def test_fewer_than_two_get_a_plain_message_and_no_round(referee, here):
    event = Event(referee, 3)
    response = event.send(event.roll_call, here=event.ids(*here))
    assert (response.status_code, event.round) == (422, None)
    assert "A round needs at least two players" in response.text


@pytest.mark.parametrize(
    "pairs", [[("Ada", "Ada")], [("Ada", "Bob"), ("Cyd", "Ada")]], ids=["self", "twice"]
)
def test_impossible_fixed_pairs_are_refused(referee, pairs):
    event = Event(referee, 4)
    assert event.send(event.roll_call, **fixing(event, *pairs)).status_code == 422


def test_players_check_in_and_out_on_their_phones(referee):
    event = Event(referee, 4)
    phones = {name: phone_of(player) for name, player in event.players.items()}
    assert "I am here" not in phones["Ada"].get("/").text
    event.send(event.roll_call, stay="")
    assert "I am here" in phones["Ada"].get("/").text
    action, opened = event.form(event.roll_call)
    for name, word in (("Ada", {}), ("Bob", {}), ("Cyd", {"away": ""})):
        phones[name].post(f"/campaigns/{event.campaign.pk}/check-in/", word)
    referee.post(action, opened)
    assert "C" not in "".join(event.pairs()) + event.sheet.byes[0].red_name
    event.draft(checked_in="")
    assert (event.pairs(), event.sheet.byes) == ({"AB"}, [])
    Attendance.objects.update(said_on=date(2020, 1, 1))
    assert len(event.draft().tables) == 2


def test_a_pair_that_can_play_no_scenario_goes_on_paper(referee):
    event = Event(referee, 1)
    event.campaign.players.add(PlayerFactory(name="Zed"))
    (table,) = event.start().tables
    assert (table.on_paper, table.pairing.note) == (True, "On paper, since Zed has no roster.")
    assert Game.objects.first_free_table() == 2


def test_a_player_with_two_rosters_brings_the_chosen_one_from_then_on(referee):
    event = Event(referee, 2)
    spare = RosterFactory(player=event.players["Ada"], name="Spare")
    event.draft()
    assert "Spare" not in referee.get(event.page).text
    event.draft(**{f"roster-{spare.player_id}": spare.pk})
    event.draft()
    assert "Spare" in referee.get(event.page).text


def test_one_table_that_cannot_start_starts_none(referee):
    event = Event(referee, 4)
    roster = event.draft().tables[1].pairing.red_roster
    roster.units.update(removed=True)
    response = event.send(event.page, start="")
    assert "No table was started. At table 2" in response.text
    assert not Game.objects.exists()
    event.send(event.page, start="", **{f"paper-{event.sheet.tables[1].pairing.pk}": "on"})
    assert [table.on_paper for table in event.sheet.tables] == [False, True]


def test_a_table_that_was_taken_since_the_draft_is_replaced(referee):
    event = Event(referee, 4)
    event.draft()
    tables.worked("T1", until=0, table_number=1)
    event.send(event.page, start="")
    assert [table.game.table_number for table in event.sheet.tables] == [2, 3]


def test_a_round_can_be_taken_back_until_a_table_has_begun(referee):
    event = Event(referee, 5, "warband")
    event.start(scenario="hunt_for_heroes")
    pairs = event.pairs()
    assert event.post("take-back").status_code == 302
    assert not Game.objects.in_progress().exists()
    assert not any(event.points().values())
    event.send(event.page, start="")
    assert event.pairs() == pairs
    tables.post(referee, event.sheet.tables[1].game, "end.concede", side="red")
    assert "Table 2 has begun" in event.post("take-back").text
    assert Game.objects.in_progress().count() == 2


def test_the_roster_last_played_in_the_campaign_is_offered_first(referee):
    event = Event(referee, 2)
    ada = event.players["Ada"]
    played = ada.rosters.get()
    event.start()
    newer = RosterFactory(player=ada, name="Newer", system="army")
    event.campaign.rosters.add(newer)
    assert list(AttendanceForm(event.ledger).rosters[ada.pk]) == [played.pk, newer.pk]
    event.campaign.games.update(archived=True)
    assert list(AttendanceForm(event.ledger).rosters[ada.pk]) == [newer.pk, played.pk]
