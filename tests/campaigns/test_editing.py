"""A campaign's forms start from what is there, and drop nothing without a word."""

from datetime import date
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from games import migrations
from games.models import Adjustment, Campaign
from rosters.models import Player, Roster
from tests import tables
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory
from tests.history.clubs import filled_in, fresh_page, on_paper, opened, rows, words


@pytest.fixture
def winter(db):
    """A campaign of Maud and Otto, with a roster each."""
    campaign = CampaignFactory(name="Winter")
    for name in ("Maud", "Otto"):
        roster = RosterFactory(player__name=name, name=f"{name}'s host")
        campaign.players.add(roster.player)
        campaign.rosters.add(roster)
    return campaign


def player(name):
    return Player.objects.get(name=name)


def edit(client, campaign, **changes):
    address = f"/campaigns/{campaign.pk}/edit/"
    return client.post(address, opened(client, address) | changes)


def adjust(client, campaign, **form):
    return client.post(f"/campaigns/{campaign.pk}/adjust/", form | fresh_page())


def placed(client, campaign):
    return [row[1] for row in rows(client.get(f"/campaigns/{campaign.pk}/standings.csv"))[1:]]


def test_an_unticked_player_leaves_with_the_roster_that_was_still_ticked(referee, winter):
    assert edit(referee, winter, players=[player("Maud").pk]).status_code == 302
    assert placed(referee, winter) == ["Maud"]
    assert [roster.name for roster in winter.rosters.all()] == ["Maud's host"]


def test_unticking_a_player_while_ticking_a_new_roster_of_theirs_is_refused(referee, winter):
    second = RosterFactory(player=player("Otto"), name="Reserves")
    refused = edit(referee, winter, players=[player("Maud").pk], rosters=[second.pk])
    assert tables.refusal(refused) == "You unticked Otto but ticked Reserves. Change one."
    assert filled_in(refused)["rosters"] == [str(second.pk)]


def test_a_player_who_has_games_cannot_be_unticked(referee, winter):
    on_paper(referee, player("Maud"), player("Otto"), campaign=winter.pk)
    refused = edit(referee, winter, name="Thaw", players=[player("Maud").pk], rosters=[])
    assert tables.refusal(refused).startswith("Otto has games in this campaign.")
    assert filled_in(refused)["name"] == ["Thaw"]
    assert winter.players.count() == 2


def test_a_player_with_an_adjustment_can_leave_once_it_is_taken_back(referee, winter):
    adjust(referee, winter, player=player("Otto").pk, points=2, reason="Painted")
    only_maud = {"players": [player("Maud").pk], "rosters": []}
    assert "Otto has an adjustment" in tables.refusal(edit(referee, winter, **only_maud))
    adjust(referee, winter, remove=Adjustment.objects.get().pk)
    assert edit(referee, winter, **only_maud).status_code == 302
    assert placed(referee, winter) == ["Maud"]


@pytest.mark.parametrize("name", ["Winter", "wínter"])
def test_a_new_campaign_with_a_name_in_use_is_refused_and_keeps_its_rosters(referee, winter, name):
    second = RosterFactory(player=player("Otto"))
    form = {"name": name, "kind": "other", "players": [player("Maud").pk], "rosters": [second.pk]}
    refused = referee.post("/campaigns/new/", form)
    assert tables.refusal(refused).startswith("There is already a campaign called Winter.")
    assert filled_in(refused)["rosters"] == [str(second.pk)]
    assert Campaign.objects.count() == 1


def test_a_roster_archived_while_the_form_was_open_is_not_dropped_silently(referee, winter):
    gone = RosterFactory(archived=True)
    refused = edit(referee, winter, rosters=[gone.pk])
    assert "has just been archived" in tables.refusal(refused)


@pytest.mark.parametrize("points", [(3, 1, 0), (15, 10, 7), (3, 0, -1)])
@pytest.mark.parametrize("trench_crusade", [True, False])
def test_the_form_sent_unchanged_changes_nothing(referee, winter, points, trench_crusade):
    def stored():
        entered = set(winter.players.all()), set(winter.rosters.all())
        return Campaign.objects.values().get(pk=winter.pk), entered

    winter.win, winter.draw, winter.loss = points
    winter.trench_crusade = trench_crusade
    winter.save()
    CampaignFactory(name="Winter")
    on_paper(referee, player("Maud"), guest := PlayerFactory(), campaign=winter.pk)
    winter.players.remove(guest, player("Otto"))
    Player.objects.update(archived=True)
    Roster.objects.update(archived=True)
    before = stored()
    assert edit(referee, winter).status_code == 302
    assert stored() == before


def test_a_refused_adjustment_leaves_an_address_that_opens(referee, winter):
    refused = adjust(referee, winter, player=player("Otto").pk, points="lots", reason="Painted")
    assert refused.status_code == 422
    assert 'value="Painted"' in refused.text
    assert "Standings" in referee.get(f"/campaigns/{winter.pk}/adjust/", follow=True).text


def test_an_adjustment_worded_like_a_reversal_takes_nothing_back(referee, winter):
    otto = player("Otto").pk
    adjust(referee, winter, player=otto, points=2, reason="Painted")
    day = Adjustment.objects.get().made_on
    reason = f"Taken back, from {day.day} {day:%b %Y}: Painted"
    adjust(referee, winter, player=otto, points="−2", reason=reason)
    assert referee.get(f"/campaigns/{winter.pk}/").text.count('name="remove"') == 2


def test_the_reversals_of_version_one_are_linked(winter):
    def stored(name, points, reason):
        made = {"player": player(name), "points": points, "made_on": date(2026, 3, 1)}
        return winter.adjustments.create(reason=reason[:300], **made)

    reason = "Painted".ljust(300, "!")
    first, second, mauds = (stored(name, 2, reason) for name in ("Otto", "Otto", "Maud"))
    reversal = stored("Otto", -2, f"Taken back, from 1 Mar 2026: {reason}")
    (file,) = Path(migrations.__file__).parent.glob("*_adjustment_reverses.py")
    import_module(f"games.migrations.{file.stem}").link_reversals(apps, None)
    assert Adjustment.objects.get(reverses=second) == reversal
    assert set(winter.adjustments.in_force()) == {first, mauds}


def test_a_renamed_player_and_roster_have_one_name_on_the_page(referee, winter):
    on_paper(referee, *winter.rosters.all(), campaign=winter.pk)
    Player.objects.filter(name="Otto").update(name="Odo")
    Roster.objects.filter(name="Otto's host").update(name="Greycloaks")
    for address in (f"/campaigns/{winter.pk}/", "/history/", "/history/results.csv"):
        page = words(referee.get(address))
        assert "Odo" in page
        assert "Greycloaks" in page
        assert "Otto" not in page


def test_names_sort_as_people_expect(referee):
    names = ["adam", "Bob", "Émile", "Zoe"]
    campaign = CampaignFactory()
    campaign.players.set(PlayerFactory(name=name) for name in reversed(names))
    assert placed(referee, campaign) == names
    for address in (f"/campaigns/{campaign.pk}/", "/campaigns/new/", "/history/?q=x"):
        assert " ".join(names) in words(referee.get(address))


def test_a_form_left_open_keeps_what_another_device_changed(referee, winter):
    address, (joins, added) = f"/campaigns/{winter.pk}/edit/", PlayerFactory.create_batch(2)
    maud, otto, left_open = player("Maud"), player("Otto"), opened(referee, address)
    edit(referee, winter, win=5, players=[maud.pk, otto.pk, joins.pk])
    referee.post(address, left_open | {"name": "Thaw", "players": [maud.pk, added.pk]})
    winter.refresh_from_db()
    assert (winter.name, winter.win, winter.draw) == ("Thaw", 5, 1)
    assert set(winter.players.all()) == {maud, joins, added}
