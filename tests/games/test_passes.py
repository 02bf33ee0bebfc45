"""Joining, pairing and replacing passes, and what every answer guards against."""

import re
from copy import deepcopy

import pytest

from games.access import network, passes
from games.access.visitors import Role
from tests.cast import phone_of, visitor
from tests.factories import PlayerFactory
from tests.tables import game_of, worked


def link_on(page):
    return re.search(r'class="address"><a href="(.*?)"', page.text)[1]


def opens(client, path="/"):
    return client.get(path).status_code == 200


def test_a_link_leaves_a_cookie_and_leaves_the_address_bar(stranger):
    path = passes.link_path(Role.WATCHER)
    assert len(path.split("/")[2]) * 6 >= 128
    assert "Scan the code" in stranger.get("/").text
    answer = stranger.get(path)
    cookie = answer.cookies["tablemarshal"]
    assert (answer.url, cookie["httponly"], cookie["samesite"]) == ("/", True, "Lax")
    assert answer["Referrer-Policy"] == "same-origin"
    assert opens(stranger)


def test_coming_from_the_laptop_proves_nothing(stranger):
    assert stranger.get("/phones/", REMOTE_ADDR="127.0.0.1").status_code == 403


def test_the_rooms_code_does_not_demote_a_better_pass(referee):
    referee.get(passes.link_path(Role.WATCHER))
    assert opens(referee, "/phones/")


def test_a_preview_does_not_use_a_pairing_code_up_but_a_tap_does(referee):
    player = PlayerFactory()
    path = re.sub(
        r"^http://[^/]+", "", link_on(referee.post(f"/phones/player/{player.pk}/", follow=True))
    )
    preview, phone = visitor(), visitor()
    for client in (preview, phone):
        assert player.name in client.get(path, follow=True).text
        assert not opens(client)
    phone.post("/pair/")
    assert opens(phone)
    assert "no longer works" in preview.post("/pair/").text
    assert "no longer works" in visitor().get(path).text


def test_the_referees_device_does_not_pair_itself(referee):
    path = passes.pairing_path(PlayerFactory().pk)
    referee.get(path)
    assert referee.post("/pair/").status_code == 409
    assert opens(referee, "/phones/")


def test_pairing_again_ends_the_old_pairing(referee):
    player = PlayerFactory()
    old = phone_of(player)
    passes.pairing_path(player.pk)
    assert opens(old)
    new = phone_of(player)
    assert (opens(old), opens(new)) == (False, True)
    referee.post(f"/phones/player/{player.pk}/", {"unpair": "yes"})
    assert not opens(new)


def test_replacing_a_pass_ends_its_other_holders(referee, watcher):
    second = visitor(Role.REFEREE)
    referee.post("/phones/replace/", {"pass": "watcher"})
    assert (opens(watcher), opens(second)) == (False, True)
    referee.post("/phones/replace/", {"pass": "referee"})
    assert (opens(referee, "/phones/"), opens(second)) == (True, False)


def test_the_referees_code_shows_only_on_request(referee):
    key = passes.link_path(Role.REFEREE)
    assert all(key not in referee.get(path).text for path in ("/", "/phones/", "/phones/referee/"))
    assert key in referee.post("/phones/referee/").text


def test_the_code_uses_the_picked_address_and_follows_the_network(referee, monkeypatch):
    monkeypatch.setattr(network, "addresses", lambda: ["192.0.2.5", "192.0.2.9"])
    assert link_on(referee.get("/phones/")).startswith("http://192.0.2.5/join/")
    referee.get("/phones/?address=192.0.2.9")
    assert link_on(referee.get("/phones/card/")).startswith("http://192.0.2.9/")
    monkeypatch.setattr(network, "addresses", lambda: ["198.51.100.2"])
    assert link_on(referee.get("/phones/code/")).startswith("http://198.51.100.2/")


@pytest.mark.parametrize("host", ["evil.example", "localhost.evil.example", "203.0.113.9", ""])
@pytest.mark.parametrize("path", ["/", "/static/app.css"])
def test_a_foreign_host_is_refused(referee, host, path):
    assert referee.get(path, headers={"host": host}).status_code == 400


def test_a_forged_post_is_refused(db):
    row, client = worked("H1", until="turns.end"), visitor(Role.REFEREE, enforce_csrf_checks=True)
    path, before = f"/games/{row.pk}/", row.version
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', client.get(path).text)[1]
    forged = {"tap": "turns.end", "seen": before}
    real = forged | {"csrfmiddlewaretoken": token}
    assert client.post(path, forged).status_code == 403
    assert client.post(path, real, headers={"origin": "http://evil.example"}).status_code == 403
    assert game_of(row).version == before
    assert client.post(path, real, headers={"origin": "http://localhost"}).status_code == 302


@pytest.mark.parametrize("path", ["/", "/no-such-page/"])
def test_every_answer_has_a_policy_and_is_not_kept(watcher, path):
    answer = watcher.get(path)
    assert "default-src 'self'" in answer["Content-Security-Policy"]
    assert "unsafe" not in answer["Content-Security-Policy"]
    assert answer["Cache-Control"] == "no-store"


def listed_as_paired(referee):
    return re.findall(r'<bdi>(\w+)</bdi> <span class="badge">Paired', referee.get("/phones/").text)


def answer_lost(phone, path):
    """A post that reaches the laptop, though the phone never gets its cookies."""
    cookies = deepcopy(phone.cookies)
    phone.post(path)
    phone.cookies = cookies


@pytest.mark.parametrize("then", ["taps again", "reloads", "scans again"])
def test_a_phone_that_misses_the_answer_is_paired_all_the_same(referee, stranger, then):
    row = worked("H1", until="turns.end")
    path, before = passes.pairing_path(row.red_player_id), row.version
    onlooker = visitor()
    for client in (stranger, onlooker):
        client.get(path)
    answer_lost(stranger, "/pair/")
    if then == "taps again":
        stranger.post("/pair/")
    else:
        stranger.get("/pair/" if then == "reloads" else path, follow=True)
    assert "Hold to peek" in stranger.get(f"/games/{row.pk}/").text
    assert game_of(row).version == before + 1
    assert "no longer works" in onlooker.post("/pair/").text


def test_a_replaced_phone_cannot_pair_again_by_its_old_code(stranger):
    player = PlayerFactory()
    stranger.get(path := passes.pairing_path(player.pk))
    stranger.post("/pair/")
    phone_of(player)
    assert "no longer works" in stranger.get(path).text


def test_cancelling_a_code_ends_the_code_and_never_a_pairing(referee):
    player = PlayerFactory()
    page = f"/phones/player/{player.pk}/"
    shown = referee.post(page, follow=True).text
    cancel = dict(re.findall(r'name="(\w+)"(?: value="(\w+)")?>Cancel the code', shown))
    phone = phone_of(player)
    referee.post(page, cancel)
    assert opens(phone)
    path = passes.pairing_path(player.pk)
    referee.post(page, cancel)
    assert opens(phone)
    assert "no longer works" in visitor().get(path).text


def test_a_phone_that_takes_another_pass_is_no_longer_listed(referee):
    phone = phone_of(PlayerFactory(name="Anna"))
    phone.get(passes.link_path(Role.WATCHER))
    assert listed_as_paired(referee) == ["Anna"]
    phone.get(passes.pairing_path(PlayerFactory(name="Bert").pk))
    phone.post("/pair/")
    assert listed_as_paired(referee) == ["Bert"]
    phone.get(passes.link_path(Role.REFEREE))
    assert listed_as_paired(referee) == []


def test_a_phone_paired_at_an_address_that_has_gone_is_not_listed(referee, stranger, settings):
    settings.EXTRA_HOSTS = ["hall.test"]
    stranger.get(passes.pairing_path(PlayerFactory(name="Anna").pk))
    stranger.post("/pair/", headers={"host": "hall.test"})
    assert listed_as_paired(referee) == ["Anna"]
    settings.EXTRA_HOSTS = []
    assert listed_as_paired(referee) == []


def test_an_archived_player_has_no_pass_and_no_code(referee):
    player = PlayerFactory()
    phone, path = phone_of(player), passes.pairing_path(player.pk)
    player.archived = True
    player.save()
    assert not opens(phone)
    assert phone.post("/rosters/import/", {"text": "Lord 100"}).status_code == 403
    assert "no longer works" in visitor().get(path).text
    assert "archived" in referee.post(f"/phones/player/{player.pk}/", follow=True).text


def test_replacing_the_rooms_code_asks_first_and_says_what_will_go(referee, watcher):
    assert '<form class="row" action="/phones/replace/">' in referee.get("/phones/").text
    assert "table cards stop working" in referee.get("/phones/replace/?pass=watcher").text
    referee.post("/phones/replace/")
    assert opens(watcher)
