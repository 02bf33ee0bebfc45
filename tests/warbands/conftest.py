from types import SimpleNamespace

import pytest

from tests.tables import rosters
from tests.warbands.clubs import Phone, campaign_of, fought


@pytest.fixture
def club(referee):
    """The worked games' warbands, in a campaign that has yet to begin."""
    lists = rosters()
    pair = lists["red warband"].roster, lists["blue warband"].roster
    campaign = campaign_of(*pair)
    red, blue = (Phone(campaign, roster, referee) for roster in pair)
    return SimpleNamespace(
        campaign=campaign,
        rosters=pair,
        red=red,
        blue=blue,
        fight=lambda taps=None: fought(campaign, *pair, taps),
    )
