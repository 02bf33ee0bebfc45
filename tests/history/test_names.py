"""History finds a name however it is typed, and follows it when it changes."""

import pytest

from games.models import Game, HouseScenario
from rosters.models import Player
from scoring import codec
from scoring.scenarios import built_in
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory
from tests.history.clubs import on_paper, rows, words


def found(client, text):
    return len(rows(client.get("/history/results.csv", {"q": text}))) - 1


@pytest.mark.parametrize("where", ["scenario", "title", "campaign", "roster", "renamed player"])
@pytest.mark.parametrize(
    ("name", "typed"), [("Château d’Œuf", "chateau D'oeuf"), ("Chateau d'If", "CHÂTEAU d’if")]
)
def test_search_minds_neither_accents_nor_apostrophes(referee, where, name, typed):
    red, blue = RosterFactory(name=name if where == "roster" else "Host"), PlayerFactory()
    filed = {
        "scenario": {"scenario": name},
        "title": {"title": name},
        "campaign": {"campaign": CampaignFactory(name=name).pk},
    }
    on_paper(referee, red, blue, **filed.get(where, {}))
    on_paper(referee, *PlayerFactory.create_batch(2))
    if where == "renamed player":
        Player.objects.filter(pk=blue.pk).update(name=name)
    assert found(referee, typed) == 1


def test_a_renamed_house_scenario_keeps_its_games_together(referee):
    declaration = codec.encode(built_in("pitched_battle", "army"))
    house = HouseScenario.objects.create(title="The Old Mill", declaration=declaration)
    maud, otto = PlayerFactory(name="Maud"), PlayerFactory(name="Otto")
    on_paper(referee, maud, otto, 5, 3, scenario="The Old Mill")
    HouseScenario.objects.update(title="Burnt Forge")
    on_paper(referee, maud, otto, 6, 3, scenario="Burnt Forge")
    on_paper(referee, maud, otto, 1, 3, scenario="the old mill")
    assert set(Game.objects.values_list("scenario", flat=True)) == {f"house-{house.pk}"}

    for archived in (False, True):
        HouseScenario.objects.update(archived=archived)
        assert found(referee, "forge") == 3
        for address in (f"/players/{maud.pk}/record/", "/history/scenarios/"):
            assert "Burnt Forge 2 0 1 67%" in words(referee.get(address))
        for address in ("/history/", f"/history/scenarios/house-{house.pk}/"):
            assert "mill" not in words(referee.get(address)).lower()


def test_a_record_shows_a_new_kind_of_feat(referee):
    maud = PlayerFactory()
    on_paper(referee, maud, PlayerFactory()).seats.update(feats={"banner_taken": 2})
    assert "Banner taken 2" in words(referee.get(f"/players/{maud.pk}/record/"))
