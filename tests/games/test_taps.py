"""Refereeing over HTTP: the worked games, bad input, and taps that cross."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from games.access.visitors import Role
from games.demo.worked import WORKED
from games.models import Game
from tests.cast import phone_of, visitor
from tests.scoring.test_worked_games import RESULTS
from tests.tables import game_of, post, refusal, rosters, worked


def phones(row):
    return phone_of(row.red_player), phone_of(row.blue_player)


@pytest.mark.parametrize("title", WORKED)
def test_a_worked_game(referee, watcher, title):
    row = worked(title, until=0)
    for do, values in WORKED[title].taps:
        assert post(referee, row, do, **values).status_code == 200, (do, values)
    row.refresh_from_db()
    red, blue, winner = RESULTS[title]
    assert (row.red_vp, row.blue_vp, row.winner) == RESULTS[title]
    score = f"{blue}–{red}" if winner == "blue" else f"{red}–{blue}"
    assert score in watcher.get(f"/games/{row.pk}/").text


@pytest.mark.parametrize(
    ("title", "until", "do", "values", "message"),
    [
        ("T1", "march.seal", "march.seal", {"side": "red", "speed": 12}, "from 2 to 11"),
        ("T1", "march.seal", "march.seal", {"side": "red", "speed": "٨"}, "from 2 to 11"),
        ("T1", "march.seal", "march.seal", {"side": "blue", "speed": 5}, "private screen"),
        (
            "T1",
            "stragglers.group",
            "stragglers.roll",
            {"side": "red", "unit": "Wizard", "roll": 13},
            "from 2 to 12",
        ),
        ("T3", "treasure.take", "treasure.take", {"unit": "Halberdiers"}, "went missing"),
        (
            "T1",
            "victory.capture",
            "casualties.record",
            {"unit": "General", "fate": "out"},
            "treasure",
        ),
        (
            "H1",
            "secret_deeds.risk",
            "deeds.claim",
            {"deed": "Death From Above", "unit": "Cleric"},
            "already",
        ),
        ("H1", "turns.end", "no.such", {}, "no such move"),
        ("H1", None, "turns.end", {}, "over"),
    ],
)
def test_bad_input_changes_nothing(referee, title, until, do, values, message):
    row = worked(title, until=until)
    if do == "march.seal":
        post(referee, row, "desk.look", side="red")
    before = game_of(row).version
    assert message in refusal(post(referee, row, do, **values))
    assert game_of(row).version == before


def test_a_fourth_mark_is_refused_beside_the_field_with_the_ticks_kept(db):
    lists = rosters()
    lists["blue warband"].units[3].tags = ["elite"]
    row = worked("H1", lists, until="desk.look")
    marks = ["Priest", "Commando", "Chorister", "Heretic 1"]
    red, _ = phones(row)
    answer = post(red, row, "marks.seal", form="marks-red", side="red", marks=marks, asset="Cleric")
    assert "at most 3" in refusal(answer)
    assert answer.text.count(" checked") == 5
    assert answer.text.index('name="marks"') < answer.text.index('id="refusal"')
    assert answer.text.index('id="refusal"') < answer.text.index('name="asset"')


def test_a_reason_is_kept_when_the_points_are_wrong(referee):
    row = worked("H1", until="turns.end")
    answer = post(
        referee, row, "end.adjust", form="adjust", side="red", points="two", reason="Lost die"
    )
    assert "number" in refusal(answer)
    assert 'value="Lost die"' in answer.text
    assert 'value="two"' in answer.text


def test_a_double_tap_counts_once(referee):
    row = worked("H1", until="turns.end")
    seen, ruling = row.version, {"side": "red", "points": 1, "reason": "A lost die"}
    assert post(referee, row, "end.adjust", seen, **ruling).status_code == 200
    assert "counts once" in refusal(post(referee, row, "end.adjust", seen, **ruling))
    assert (game_of(row).version, row.red_vp) == (seen + 1, 1)


def test_a_button_left_over_from_turn_2_does_nothing_in_turn_4(referee):
    taps = WORKED["H1"].taps
    scorings = [n for n, (do, _) in enumerate(taps) if do == "objectives.score"]
    row = worked("H1", until=scorings[3])
    in_turn_2, before = scorings[1] + 1, row.version
    for do, values in [
        ("objectives.set", {"place": 2, "hold": "red"}),
        ("objectives.score", {}),
        ("casualties.record", {"unit": "Lieutenant", "fate": "out"}),
    ]:
        assert "Turn 4" in refusal(post(referee, row, do, in_turn_2, **values))
    assert "newest" in refusal(post(referee, row, "undo", in_turn_2, entry=in_turn_2))
    assert game_of(row).version == before


def at_once(row, *taps):
    """Send taps from the same screen at the same moment, each on its own connection."""
    seen, start = game_of(row).version, Barrier(len(taps))

    def send(tap):
        client, do, values = tap
        own = Game.objects.get(pk=row.pk)
        start.wait()
        try:
            return post(client, own, do, seen, **values)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(taps)) as pool:
        return sorted(pool.map(send, taps), key=lambda answer: answer.status_code)


@pytest.fixture
def scoring(transactional_db):
    """Turn 1's Objectives, with the players keeping the score."""
    row = worked("H1", until="objectives.set")
    post(visitor(Role.REFEREE), row, "desk.scorers", players="yes")
    return row, *phones(row)


def test_different_objectives_at_once_both_count(scoring):
    row, red, blue = scoring
    answers = at_once(
        row,
        (red, "objectives.set", {"place": 0, "hold": "red"}),
        (blue, "objectives.set", {"place": 1, "hold": "level"}),
    )
    assert [answer.status_code for answer in answers] == [200, 200]
    post(red, row, "objectives.score")
    assert game_of(row).state.turn == 2
    assert (row.red_vp, row.blue_vp) == (3, 1)


def test_one_objective_set_two_ways_at_once_counts_once(scoring):
    row, red, blue = scoring
    won, lost = at_once(
        row,
        (red, "objectives.set", {"place": 0, "hold": "red"}),
        (blue, "objectives.set", {"place": 0, "hold": "blue"}),
    )
    assert won.status_code == 200
    assert "was just set" in refusal(lost)


def test_two_claims_on_one_deed_give_one_winner(scoring):
    row, red, blue = scoring
    won, lost = at_once(
        row,
        (red, "deeds.claim", {"deed": "Sharpshooter", "unit": "Sniper"}),
        (blue, "deeds.claim", {"deed": "Sharpshooter", "unit": "Priest"}),
    )
    assert won.status_code == 200
    assert "has already gone to" in refusal(lost)
    row.refresh_from_db()
    assert row.red_vp + row.blue_vp == 1


def test_the_same_tap_twice_at_once_counts_once(scoring):
    row, red, _ = scoring
    before = game_of(row).version
    tap = red, "objectives.set", {"place": 0, "hold": "red"}
    assert [answer.status_code for answer in at_once(row, tap, tap)] == [200, 422]
    assert game_of(row).version == before + 1


def test_players_keep_the_score_only_where_allowed_and_can_be_overruled(referee):
    row = worked("H1", until="turns.end")
    red, blue = phones(row)
    fall = {"unit": "Priest", "fate": "out"}
    assert "casualties.record" not in red.get(f"/games/{row.pk}/").text
    assert "not yours" in refusal(post(red, row, "casualties.record", **fall))
    post(referee, row, "desk.scorers", players="yes")
    assert post(red, row, "casualties.record", **fall).status_code == 200
    entry = game_of(row).version
    assert "Only the referee" in refusal(post(blue, row, "undo", entry=entry))
    assert "not yours" in refusal(post(red, row, "end.concede", side="blue"))
    assert "not yours" in refusal(post(red, row, "end.adjust", side="red", points=9, reason="Mine"))
    assert post(referee, row, "undo", entry=entry).status_code == 200


def test_a_player_acts_only_for_their_own_side(db):
    row = worked("T1", until=0)
    red, _ = phones(row)
    assert "not yours" in refusal(post(red, row, "march.seal", side="blue", speed=2))
    assert "not yours" in refusal(post(red, row, "desk.look", side="blue"))
    assert post(red, row, "march.seal", side="red", speed=2).status_code == 200


def test_a_result_stands_without_confirmation_and_a_changed_one_needs_it_again(referee):
    row = worked("T1")
    red, _ = phones(row)
    assert row.status == Game.FINISHED
    assert "Confirmed by <bdi>Maud" in post(red, row, "desk.confirm", side="red").text
    post(referee, row, "end.reopen", reason="A miscount")
    post(referee, row, "end.adjust", side="blue", points=1, reason="A miscount")
    assert "Confirmed by" not in post(referee, row, "end.finish").text


def test_a_player_cannot_undo_a_seal_once_the_other_speed_is_known(referee):
    row = worked("T1", until=0)
    red, blue = phones(row)
    post(referee, row, "desk.scorers", players="yes")
    post(blue, row, "march.seal", side="blue", speed=5)
    post(red, row, "march.seal", side="red", speed=4)
    sealed = game_of(row).version
    post(referee, row, "march.reveal")
    post(referee, row, "undo", entry=sealed + 1)
    assert "revealed" in refusal(post(red, row, "march.seal", side="red", speed=6))
    assert "Only the referee" in refusal(post(red, row, "undo", entry=sealed))


def test_a_second_choice_from_a_slow_phone_replaces_the_first(db):
    row = worked("T1", until=0)
    red, _ = phones(row)
    for speed in (8, 5):
        assert post(red, row, "march.seal", 1, side="red", speed=speed).status_code == 200
    assert game_of(row).secrets_of("red")["speed"].words == "5"


def test_down_and_then_out_from_one_screen_both_count_but_nothing_rises_unseen(referee):
    row = worked("H1", until="turns.end")
    seen = row.version
    for fate in ("down", "out"):
        assert (
            post(referee, row, "casualties.record", seen, unit="Priest", fate=fate).status_code
            == 200
        )
    late = referee.post(
        f"/games/{row.pk}/",
        {"tap": "casualties.record unit=b1 fate=standing", "seen": seen, "form": "force-blue"},
    )
    assert "Out of Action" in refusal(late)
    assert 'id="refusal"' in late.text.partition('<li data-key="b1"')[2].partition("</li>")[0]


def test_a_phone_that_is_sealing_shows_the_rule_once(referee):
    row = worked("H1", until="marks.lock")
    for _ in range(2):
        post(referee, row, "undo", entry=game_of(row).latest.newest)
    for phone in phones(row):
        page = phone.get(f"/games/{row.pk}/").text
        assert "Seal your Marks" in page
        assert page.count("Pick up to 3 enemy Elites") == 1


def test_a_forgotten_secret_deed_can_be_claimed_after_reopening(referee):
    row = worked("H2")
    page = post(referee, row, "end.reopen", reason="Forgot a Deed").text
    assert 'value="desk.look side=red"' in page
    assert "Yes, it took out Commando" in post(referee, row, "desk.look", side="red").text
    post(referee, row, "secret_deeds.risk", side="red", unit="Commando")
    post(referee, row, "end.finish")
    assert str(game_of(row).state.result.score) == "14–15"


def test_a_repeated_save_leaves_its_form_with_the_present_value(referee):
    row = worked("H1", until="turns.end")
    seen = row.version
    for _ in range(2):
        answer = post(referee, row, "desk.note", seen, form="notes", text="Cocked die")
    assert "counts once" in refusal(answer)
    assert "Cocked die</textarea>" in answer.text
