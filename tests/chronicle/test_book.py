"""What a chronicle holds, and what it must not."""

import re

import pytest
from django.db import transaction

from games.access.guard import COOKIE
from games.chronicle import battles
from games.chronicle.book import NoSuchCampaign, find_campaign
from games.demo.worked import WORKED, played, private
from games.models import Account, Pairing, Round
from scoring.engine.settings import adapted
from scoring.scenarios import built_in
from tests import tables
from tests.cast import phone_of
from tests.chronicle import campaigns
from tests.chronicle.campaigns import HOSTILE, address
from tests.factories import CampaignFactory, PlayerFactory
from tests.history.clubs import on_paper, words
from tests.warbands import clubs as warbands
from tests.warbands.playing import W1_BLUE, W1_RED, W1_RED_AFTER_THE_RANSOM


def test_it_holds_the_standings_the_honours_each_battle_and_each_force(referee):
    campaign, _ = campaigns.played()
    first = campaign.games.earliest("played_on")
    Account.objects.create(game=first, side="blue", text="I had it in my hand.")
    on_paper(referee, first.red_player, first.blue_player, 9, 1, campaign=campaign.pk)
    response = referee.get(address(campaign))
    assert response["Content-Disposition"] == 'attachment; filename="Winter-chronicle.html"'
    told = words(response)
    for part in (
        "The chronicle of Winter 2 players · 4 battles · 1 Mar 2024 to 3 Jan 2027",
        "At the head of the standings Otto",
        "Closest game Maud and Otto draw 24–24",
        "Widest victory Otto beats Maud 48–24",
        "Greatest comeback Otto Won from 12 behind, in C1",
        "Longest winning run Otto 2 wins in a row",
        "Battle 1 · Hold the Bridge",
        "Played on paper.",
        "I had it in my hand. Otto",
        "turned 24 points into 48, which won the game",
        "× 2 for the treasure = 48",
        "The Cinder Choir Otto · Heretic Legion Won 1, drew 1 and lost 0.",
    ):
        assert part in told
    assert response.text.count('<svg class="map') == 3


def test_rounds_are_its_chapters(watcher):
    campaign, _ = campaigns.played(titles=("H1", "C1"))
    row = campaign.games.earliest("played_on")
    first = Round.objects.create(campaign=campaign, number=1, started=row.updated)
    pair = {"red": row.red_player, "blue": row.blue_player}
    Pairing.objects.create(round=first, table_number=1, game=row, **pair)
    Pairing.objects.create(round=first, red=PlayerFactory(name="Ida"))
    draft = Round.objects.create(campaign=campaign, number=2)
    Pairing.objects.create(round=draft, table_number=1, **pair)
    told = words(watcher.get(address(campaign)))
    assert "Round 1 Contents Maud and Otto draw 24–24 H1 Ida had the bye. Battle 1" in told
    assert "Other battles Contents Otto beats Maud 48–24 C1" in told
    assert "Round 2" not in told


def test_it_needs_nothing_else_and_is_the_same_for_everybody(referee, watcher):
    campaign, lists = campaigns.played(HOSTILE, HOSTILE, "<b>Lou")
    row = campaign.games.first()
    Account.objects.create(game=row, side="red", text=HOSTILE)
    tables.post(referee, row, "desk.note", text=HOSTILE)
    clients = referee, watcher, phone_of(lists["red army"].roster.player)
    (page,) = {client.get(address(campaign)).text for client in clients}
    links = set(re.findall(r'(?:href|src|action)="([^"]*)"', page))
    assert {link.removeprefix("#") for link in links} <= set(re.findall(r' id="([^"]*)"', page))
    assert set(re.findall(r"url\(.(\w+)", page)) == {"data"}
    assert page.count("</style>") == 1
    for outside in ("<script", "<b>Lou", "@import", *(c.cookies[COOKIE].value for c in clients)):
        assert outside not in page


def with_secret(client, speed):
    """One game still has the speed sealed, and a finished one had it sealed and then changed."""
    with transaction.atomic():
        campaign, lists = campaigns.played(titles=("H1",))
        plan, sealing = WORKED["T3"], private("red", "march.seal", speed=speed)
        begun = tables.begun(adapted(built_in(plan.scenario, plan.system), plan.settings), lists)
        row = tables.stored(played(begun, sealing), campaign=campaign)
        tables.stored(played(played(begun, sealing), plan.taps), campaign=campaign)
        first = Round.objects.create(campaign=campaign, number=1, started=row.updated)
        Pairing.objects.create(round=first, game=row, red=row.red_player, blue=row.blue_player)
        pages = "chronicle.html", "standings.png", "standings.txt"
        files = [client.get(address(campaign, page)).content for page in pages]
        transaction.set_rollback(True)
    return files


def test_games_that_differ_only_in_a_sealed_secret_give_identical_bytes(referee):
    files = with_secret(referee, 3)
    assert files == with_secret(referee, 10)
    assert b"have not finished yet" in files[0]
    assert b"Otto beats Maud 12" in files[0]


def test_a_damaged_log_costs_only_its_own_story(watcher, monkeypatch):
    campaign, _ = campaigns.played(titles=("H1", "C1"))
    first, read = campaign.games.earliest("played_on").pk, battles.stored_logs
    monkeypatch.setattr(battles, "stored_logs", lambda rows: read(rows) | {first: []})
    told = words(watcher.get(address(campaign)))
    assert "Maud and Otto draw 24–24 This game's log is damaged" in told
    assert "which won the game" in told


def test_a_campaign_with_no_games_has_a_cover(watcher):
    told = words(watcher.get(address(CampaignFactory(name="Spring"))))
    assert "The chronicle of Spring 0 players · 0 battles" in told
    assert "Honours" not in told


def test_a_campaign_is_found_by_its_name_or_its_id(db):
    with pytest.raises(NoSuchCampaign, match="no campaigns"):
        find_campaign("Winter")
    winter, old, new = (CampaignFactory(name=name) for name in ("Château Winter", "Run", "Run"))
    numbered = CampaignFactory(name=str(old.pk))
    assert find_campaign(" chateau  WINTER") == find_campaign(str(winter.pk)) == winter.pk
    assert find_campaign(str(old.pk)) == numbered.pk
    with pytest.raises(NoSuchCampaign, match=rf"(?s)More than one.*{old.pk}  Run.*{new.pk}  Run"):
        find_campaign("Run")
    with pytest.raises(NoSuchCampaign, match=r"(?s)No campaign is called “Summer”.*Château Winter"):
        find_campaign("Summer")


def test_it_tells_what_became_of_each_fighter(referee):
    lists = tables.rosters()
    pair = lists["red warband"].roster, lists["blue warband"].roster
    campaign = warbands.campaign_of(*pair)
    warbands.fought(campaign, *pair)
    red, blue = (warbands.Phone(campaign, roster, referee) for roster in pair)
    red.play(W1_RED)
    blue.play(W1_BLUE[:3])
    blue.tap(blue.button("Take 15 ducats"))
    red.play(W1_RED_AFTER_THE_RANSOM)
    blue.play(W1_BLUE[3:])
    told = words(referee.get(address(campaign)))
    assert re.search(r"Trooper 1 † [\w ]+, after battle 1 ", told)
    assert "Commando 1 experience · 1 scar · Leg Wound" in told
    assert "It has 110 ducats and 4 Glory in hand." in told
