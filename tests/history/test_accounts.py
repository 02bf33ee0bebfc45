"""Players' own accounts of a game."""

import pytest

from games.models import Account
from tests import tables
from tests.backups import clubs as backups
from tests.cast import phone_of
from tests.factories import PlayerFactory
from tests.history.clubs import fresh_page, on_paper, opened, paper_form, words

HOSTILE = "</blockquote><script>alert(1)</script>\r\n\r\n{{ 7 * 7 }} & 😀"


@pytest.fixture
def row(db):
    return tables.worked("T1")


def write(client, row, **texts):
    address = f"/games/{row.pk}/account/"
    return client.post(address, opened(client, address) | fresh_page() | texts)


def stored(row):
    return dict(row.accounts.values_list("side", "text"))


def test_a_player_writes_changes_and_takes_out_their_own(row, watcher):
    phone, report = phone_of(row.red_player), f"/games/{row.pk}/report/"
    assert "Add your account" in phone.get(report).text
    assert "account" not in words(watcher.get(report))
    assert write(phone, row, red=HOSTILE, blue="I was hopeless").status_code == 302
    assert stored(row) == {"red": HOSTILE.replace("\r\n", "\n")}
    for address in (report, f"/games/{row.pk}/report.html"):
        assert "<script>alert" not in watcher.get(address).text
        assert "<script>alert(1)</script> {{ 7 * 7 }} & 😀 Maud" in words(watcher.get(address))
    assert "Change your account" in phone.get(report).text
    write(phone, row, red="Robbed.")
    assert stored(row) == {"red": "Robbed."}
    write(phone, row, red=" ")
    assert stored(row) == {}


@pytest.mark.parametrize(
    ("text", "why"), [("x" * 2001, "That is 2001 characters"), ("a\0b", "Null characters")]
)
def test_a_refused_account_is_kept_in_the_form(row, text, why):
    refused = write(phone_of(row.blue_player), row, blue=text)
    assert why in tables.refusal(refused)
    assert text in refused.text
    assert not Account.objects.exists()


def test_the_referee_leaves_alone_what_a_player_wrote_meanwhile(row, referee):
    address = f"/games/{row.pk}/account/"
    page = opened(referee, address)
    write(phone_of(row.red_player), row, red="Mine")
    referee.post(address, page | {"blue": "Dictated"})
    assert stored(row) == {"red": "Mine", "blue": "Dictated"}
    assert "Another device" in tables.refusal(referee.post(address, page | {"red": "Other"}))


def test_an_account_follows_its_player_when_a_game_is_entered_again(referee):
    ida, lou = PlayerFactory(), PlayerFactory()
    first = on_paper(referee, ida, lou)
    write(phone_of(ida), first, red="A rout")
    referee.post(f"/games/{first.pk}/paper/", paper_form(lou, ida, 3, 5))
    assert list(Account.objects.filter(game__archived=False).values_list("side", "text")) == [
        ("blue", "A rout")
    ]


@pytest.mark.slow
def test_a_backup_holds_accounts(transactional_db):
    row = tables.worked("T1")
    write(phone_of(row.red_player), row, red=HOSTILE)
    saved = backups.taken()
    Account.objects.all().delete()
    backups.restore(saved)
    assert stored(row) == {"red": HOSTILE.replace("\r\n", "\n")}
