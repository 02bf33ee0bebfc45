from games.models.campaigns import Adjustment, Campaign
from games.models.games import Entry, Game
from games.models.house import HouseScenario, HouseValue
from games.models.passes import Pass
from games.models.records import Feat, Seat
from games.models.submissions import Submission

__all__ = [
    "Adjustment",
    "Campaign",
    "Entry",
    "Feat",
    "Game",
    "HouseScenario",
    "HouseValue",
    "Pass",
    "Seat",
    "Submission",
]
