from games.models.accounts import Account
from games.models.campaigns import Adjustment, Campaign
from games.models.games import Entry, Game
from games.models.house import HouseScenario, HouseValue
from games.models.passes import Pass
from games.models.records import Appearance, Seat
from games.models.restores import Restore
from games.models.rounds import Attendance, Pairing, Round
from games.models.submissions import Submission
from games.models.warbands import StepsSummary, StepsSwitch, Warband, WarbandEntry

__all__ = [
    "Account",
    "Adjustment",
    "Appearance",
    "Attendance",
    "Campaign",
    "Entry",
    "Game",
    "HouseScenario",
    "HouseValue",
    "Pairing",
    "Pass",
    "Restore",
    "Round",
    "Seat",
    "StepsSummary",
    "StepsSwitch",
    "Submission",
    "Warband",
    "WarbandEntry",
]
