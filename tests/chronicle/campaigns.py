"""Small campaigns, of worked games."""

from datetime import date

from tests import tables
from tests.factories import CampaignFactory, PlayerFactory

HOSTILE = "</style><script>alert(1)</script> =\"'&\u202e😀 שלום " + "W" * 60


def played(name="Winter", red="Maud", blue="Otto", titles=("H1", "C1", "T3")):
    """A game a day between two players, and their lists."""
    campaign = CampaignFactory(name=name)
    lists = tables.rosters(PlayerFactory(name=red), PlayerFactory(name=blue))
    for day, title in enumerate(titles, 1):
        tables.worked(title, lists, campaign=campaign, played_on=date(2027, 1, day))
    return campaign, lists


def address(campaign, page="chronicle.html"):
    return f"/campaigns/{campaign.pk}/{page}"
