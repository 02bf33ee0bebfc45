"""Two games that differ only in a secret look the same to all but its owner, until the reveal."""

import re
import time
from contextlib import suppress
from random import Random

import pytest
from django.db import transaction
from django.http import HttpResponse

from games.access.visitors import Role
from games.demo.worked import WORKED, played, private, tap
from games.phones.joining import current_game
from scoring import autoplay
from scoring.engine.asides import Looked, Paired
from scoring.engine.events import Revealed, Sealed
from scoring.engine.mechanic import Mechanic, Who, commands_of
from scoring.engine.ruling import decide
from scoring.engine.taps import Refused
from scoring.scenarios import BUILT_IN, built_in
from tests.cast import phone_of, visitor
from tests.tables import begun, game_of, post, refusal, rosters, stored, worked

PAGES = ("", "live/", "log/", "print/", "report/")
CLUB_PAGES = ("/", "/live/", "/projector/", "/projector/live/", "/history/")
SECRET = [s for s in BUILT_IN if any(type(m).private is not Mechanic.private for m in s.mechanics)]


@pytest.fixture
def club(db, monkeypatch):
    def first_update(request, topic, who, render):
        return HttpResponse(render()[1])

    for module in ("games.play.views", "games.room.views", "games.room.projector"):
        monkeypatch.setattr(f"{module}.stream", first_update)
    lists = rosters()
    cast = {side: phone_of(lists[f"{side} army"].roster.player) for side in ("red", "blue")}
    return lists, cast | {"watcher": visitor(Role.WATCHER), "referee": visitor(Role.REFEREE)}


def guesses(game, owner):
    """Every private command, tried for the owner with each unit and some numbers."""
    for mechanic in game.state.setup.scenario.mechanics:
        for name, command in commands_of(type(mechanic)).items():
            if command.who is Who.PRIVATE:
                for unit in ("r1", "r3", "b1", "b2"):
                    values = {"unit": unit, "marks": unit, "speed": 5, "place": 1, "duds": 1}
                    yield f"{mechanic.key}.{name}", {"side": owner, **values}


def everything_shown(game, cast, owner):
    """What each of the cast gets, but for the row's id and the anti-forgery tokens."""
    with transaction.atomic():
        row, shown = stored(game), {}
        for name, client in cast.items():
            paths = [*(f"/games/{row.pk}/{page}" for page in PAGES), *CLUB_PAGES]
            paths += [f"/projector/games/{row.pk}/{page}" for page in ("", "live/")]
            answers = [client.get(path) for path in paths]
            assert {answer.status_code for answer in answers} <= {200, 302}
            if name != owner:
                answers += [post(client, row, do, **values) for do, values in guesses(game, owner)]
            text = "\n".join(f"{answer.status_code} {answer.text}" for answer in answers)
            shown[name] = re.sub(
                rf"\b[a-zA-Z0-9]{{64}}\b|(games/|table-|game-|here=){row.pk}\b", "", text
            )
        transaction.set_rollback(True)
    return shown


def assert_only_the_owner_can_tell(one, other, cast, owner):
    assert one.latest.vault != other.latest.vault
    first, second = (everything_shown(game, cast, owner) for game in (one, other))
    assert first.pop(owner) != second.pop(owner)
    for name in first:
        assert first[name].splitlines() == second[name].splitlines(), name


def twin_at(game, number, random):
    """The game up to a sealing entry, with that side choosing otherwise."""
    before, entry = game.as_at(number - 1), game.entries[number - 1]
    for _ in range(500):
        for actor, do, values in autoplay.moves(before, random):
            with suppress(Refused):
                other = decide(before, actor, do, values, random=random, at=entry.at)
                kinds = [type(event) for event in other.events]
                same_kind = actor == entry.by and kinds == [type(event) for event in entry.events]
                if same_kind and other.events != entry.events:
                    return before.extended([other])
    raise AssertionError("no other choice was offered")


@pytest.mark.slow
@pytest.mark.parametrize("scenario", SECRET, ids=lambda s: f"{s.key}-{s.system}")
def test_each_secret_of_each_scenario(club, scenario):
    lists, cast = club
    random = Random(7)
    game = autoplay.play_out(begun(scenario, lists), random)
    seals = {e.events[0].key: e for e in game.entries if isinstance(e.events[0], Sealed)}
    assert seals
    for entry in seals.values():
        later = game.entries[entry.number :]
        until = next(e.number for e in later if any(isinstance(x, Revealed) for x in e.events))
        twin = twin_at(game, entry.number, random).extended(game.entries[entry.number : until - 1])
        for version in {entry.number, until - 1}:
            assert_only_the_owner_can_tell(game.as_at(version), twin.as_at(version), cast, entry.by)


def test_the_duds_that_are_still_sealed_once_others_are_revealed(club):
    lists, cast = club
    game = begun(built_in("dont_breathe", "warband"), lists)
    to_battle = [tap("mines.lock"), tap("waves.lead", roll=1), tap("zones.done")]
    found = [tap("waves.roll", roll=1), tap("mines.find", mine=1), tap("mines.find", mine=12)]
    games = (
        played(game, [*private("red", "mines.seal", duds=duds), *to_battle, *found])
        for duds in ([1, 2, 3, 4], [1, 9, 10, 11])
    )
    assert_only_the_owner_can_tell(*games, cast, "red")


def hunted(lists, marks, asset, *then):
    """Turn 1 of Hunt for Heroes, with Red's choices as given."""
    choices = {"marks": marks, "asset": asset, "no_marks": [] if marks else ["yes"]}
    taps = WORKED["H1"].taps[:2] + private("red", "marks.seal", **choices)
    taps += private("blue", "marks.seal", marks=["Sniper"], asset="Chorister")
    game = begun(built_in("hunt_for_heroes", "warband"), lists)
    return played(game, [*taps, tap("marks.lock"), *then])


PRIEST_FALLS = tap("casualties.record", unit="Priest", fate="out")


@pytest.mark.parametrize(
    ("one", "other", "then"),
    [
        pytest.param(
            ([], "Cleric"), (["Priest", "Commando", "Chorister"], "Cleric"), [], id="how many Marks"
        ),
        pytest.param(
            (["Priest"], "Cleric"), (["Commando"], "Cleric"), [PRIEST_FALLS], id="a Mark falls"
        ),
        pytest.param(
            (["Priest"], "Cleric"),
            (["Priest"], "Sniper"),
            [tap("casualties.record", unit="Cleric", fate="out")],
            id="the Asset falls",
        ),
        pytest.param(
            (["Priest"], "Cleric"),
            (["Priest", "Commando"], "Cleric"),
            [PRIEST_FALLS, *private("red", "secret_deeds.risk", unit="Priest"), tap("turns.end")],
            id="one Mark is revealed",
        ),
        pytest.param(
            (["Priest"], "Cleric"),
            (["Commando"], "Sniper"),
            [PRIEST_FALLS, tap("end.concede", side="blue")],
            id="before the reveal",
        ),
        pytest.param(
            (["Priest"], "Cleric"), (["Commando"], "Sniper"), [tap("end.abandon")], id="abandoned"
        ),
    ],
)
def test_marks_and_the_asset(club, one, other, then):
    lists, cast = club
    games = (hunted(lists, *choices, *then) for choices in (one, other))
    assert_only_the_owner_can_tell(*games, cast, "red")


def test_a_struck_secret_stays_sealed(club):
    lists, cast = club
    game = begun(built_in("treasure_hunt", "army"), lists)
    taps = ([*private("red", "march.seal", speed=n), tap("undo", entry=3)] for n in (3, 9))
    one, other = (everything_shown(played(game, some), cast, "red") for some in taps)
    assert one == other


def test_a_refused_claim_is_not_logged(db):
    row = worked("H1", until="turns.end")
    phone, before = phone_of(row.red_player), game_of(row).version
    answer = post(phone, row, "secret_deeds.leaders", side="red")
    assert "all your Marks" in refusal(answer)
    assert game_of(row).version == before


def test_the_referee_sees_a_secret_only_by_a_logged_look(referee):
    row = worked("H1", until="turns.end")
    seen = row.version
    assert "Priest and Commando" not in referee.get(f"/games/{row.pk}/").text
    assert "Priest and Commando" in post(referee, row, "desk.look", side="red").text
    assert "private screen" in referee.get(f"/games/{row.pk}/log/").text.rpartition("<li")[2]
    assert "Priest and Commando" not in referee.get(f"/games/{row.pk}/").text
    assert "Priest and Commando" not in post(referee, row, "desk.look", seen, side="red").text


def test_sending_a_seal_again_does_not_say_whether_it_matched(referee):
    row = worked("T1", until="march.seal")
    seen = row.version
    post(referee, row, "march.seal", side="red", speed=8)
    right, wrong = (post(referee, row, "march.seal", seen, side="red", speed=n) for n in (8, 9))
    assert right.text == wrong.text


def at_a_glance(phone, game):
    """A phone's page, less what takes a press to see."""
    page = phone.get(f"/games/{stored(game).pk}/").text
    page = re.sub(r'(<details id="own-.*?</summary>).*?</details>', r"\1", page, flags=re.DOTALL)
    return re.sub(r'<ul id="peeked".*?</ul>|\b[a-zA-Z0-9]{64}\b|(games/|here=)\d+', "", page)


def test_the_owners_phone_looks_the_same_whether_or_not_a_claim_is_open(club):
    lists, cast = club
    games = [hunted(lists, [mark], "Cleric", PRIEST_FALLS) for mark in ("Priest", "Commando")]
    marked, unmarked = (at_a_glance(cast["red"], game) for game in games)
    assert marked == unmarked
    assert "An enemy Elite fell" in marked
    pages = (cast["red"].get(f"/games/{stored(game).pk}/").text for game in games)
    assert [page.count("may be able to claim") for page in pages] == [2, 0]


def test_the_nudge_lasts_two_turns_and_comes_back_for_the_final_sums(club):
    lists, cast = club
    turn = [tap("turns.end"), tap("objectives.score"), tap("unforeseen.roll", roll=1)]
    game, nudged = hunted(lists, ["Priest"], "Cleric"), []
    for taps in ([], [PRIEST_FALLS], turn, turn, [tap("end.concede", side="blue")]):
        game = played(game, taps)
        page = at_a_glance(cast["red"], game)
        assert "Your secret Deeds" in page
        nudged.append("Elite fell" in page)
    assert nudged == [False, True, True, False, True]


def test_a_game_without_private_claims_has_no_fold_for_them(db):
    row = worked("T1", until="turns.end")
    assert "secret Deed" not in phone_of(row.red_player).get(f"/games/{row.pk}/").text


def test_pairing_is_logged_wherever_it_shows_a_secret(referee):
    lists = rosters()
    battle, put_aside = (worked("H1", lists, until="turns.end") for _ in range(2))
    post(referee, put_aside, "end.abandon")
    only_red_sealed = worked("T1", lists, until=2)
    others = only_red_sealed, worked("T1", lists, until="turns.end"), worked("H1", lists)
    phone_of(battle.blue_player)
    for row in (battle, put_aside, *others):
        log = referee.get(f"/games/{row.pk}/log/").text
        assert log.count("Paired a phone for Otto") == (row not in others)


def test_a_pairings_entry_leads_no_phone_to_an_older_game(referee):
    lists = rosters()
    older, tonight = worked("H1", lists, until="turns.end"), worked("T1", lists, until=0)
    for row in (older, tonight):
        post(referee, row, "desk.note", text="Begun")
    phone_of(tonight.red_player)
    assert current_game(tonight.blue_player_id) == tonight


def test_a_pairings_entry_does_not_depend_on_the_secret(db):
    lists = rosters()
    rows = [stored(hunted(lists, marks, "Cleric")) for marks in ([], ["Priest", "Commando"])]
    phone_of(rows[0].red_player)
    assert [game_of(row).entries[-1].events for row in rows] == [(Paired("red"),)] * 2


def test_a_full_log_still_takes_a_pairing(db, monkeypatch):
    row = worked("H1", until="turns.end")
    monkeypatch.setattr("scoring.engine.ruling.MOST_ENTRIES", row.version)
    phone_of(row.red_player)
    assert game_of(row).entries[-1].events == (Paired("red"),)


def test_without_scripts_a_private_screen_gives_way_to_the_game(referee):
    row = worked("H1", until="turns.end")
    path = f"/games/{row.pk}/"
    answer = referee.post(path, {"tap": "desk.look side=red", "seen": row.version})
    assert answer["Refresh"] == f"90; url={path}"


@pytest.mark.parametrize(("form", "opened"), [("force-red", False), ("risk-red", True)])
def test_only_a_refusal_inside_the_secret_deeds_opens_them(club, form, opened):
    lists, cast = club
    row = stored(hunted(lists, ["Priest"], "Cleric", PRIEST_FALLS))
    answer = post(cast["red"], row, "casualties.record", form=form, unit="Cleric", fate="out")
    assert refusal(answer)
    assert (" open" in re.search(r'<details id="own-[^>]*', answer.text)[0]) is opened


def test_hiding_a_private_screen_ends_the_look(referee):
    row = worked("H1", until="turns.end")
    post(referee, row, "desk.look", side="red")
    post(referee, row, "close", side="blue")
    assert "Priest and Commando" in post(referee, row, "secret_deeds.leaders", side="red").text
    post(referee, row, "close", side="red")
    answer = post(referee, row, "secret_deeds.leaders", side="red")
    assert "private screen first" in refusal(answer)
    assert "Priest and Commando" not in answer.text


def test_a_look_that_was_left_open_is_logged_again_before_it_shows_more(referee, monkeypatch):
    row = worked("H1", until="turns.end")
    post(referee, row, "desk.look", side="red")
    before = game_of(row).version
    monkeypatch.setattr("games.log.writing.now", lambda: round(time.time()) + 600)
    post(referee, row, "secret_deeds.leaders", side="red")
    assert [entry.events for entry in game_of(row).entries[before:]] == [(Looked("red"),)]


def test_sealed_marks_open_ticked_and_sealing_none_is_asked_about(referee):
    row = worked("H1", until="marks.lock")
    page = post(referee, row, "desk.look", side="red").text
    ticked = re.findall(r'name="(\w+)" value="\w+" checked', page)
    assert ticked == ["marks", "marks", "asset"]
    answer = post(referee, row, "marks.seal", form="marks-red", side="red", asset="Sniper")
    assert "Marks" in refusal(answer)
    assert game_of(row).secrets_of("red")["marks"].words == "Priest and Commando"
