"""Queries are built once and cards are remembered, but no page shows an earlier answer."""

from datetime import timedelta

from django.db.models import F
from django.utils.timezone import now

from games.models import Game, Round
from games.rounds import sheets
from rosters.models import Player
from tests.history.clubs import words
from tests.rounds.events import Event


def test_a_card_follows_its_game_even_when_the_version_stays(referee):
    """As after a restore, which can bring another game with the same id and version."""
    event = Event(referee, 2)
    event.start()
    Game.objects.update(version=2)
    for points in (4321, 8765):
        Game.objects.update(red_vp=points)
        for page in ("/", "/projector/", "/projector/?tables", event.page):
            assert f"<b>{points}</b>" in referee.get(page).text


def test_a_row_of_the_standings_follows_a_new_name_and_new_points(referee):
    event = Event(referee, 2)
    event.start(scenario="on paper")
    event.finish()
    for name, points in (("Adela", 777), ("Adaline", 888)):
        Player.objects.filter(pk=event.players["Ada"].pk).update(name=name)
        event.campaign.win = points
        event.campaign.save()
        for page in (f"/campaigns/{event.campaign.pk}/", "/projector/"):
            shown = words(referee.get(page))
            assert name in shown
            assert str(points) in shown


def test_the_time_is_not_built_into_a_query(referee, monkeypatch):
    event = Event(referee, 2)
    event.start(scenario="on paper")
    event.finish()
    Round.objects.update(started=F("started") - timedelta(hours=11))
    ada = event.players["Ada"].pk
    assert [sheet.round for sheet in sheets.sheets_on()] == [sheets.pairing_of(ada).round]
    monkeypatch.setattr(sheets, "now", lambda: now() + timedelta(hours=2))
    assert (sheets.sheets_on(), sheets.pairing_of(ada)) == ([], None)
