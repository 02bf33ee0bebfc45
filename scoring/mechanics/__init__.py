"""One module for each mechanic. A scenario lists the ones that it uses."""

from scoring.engine.mechanic import Mechanic
from scoring.mechanics.army_limits import ArmyLimits
from scoring.mechanics.battle import Battle
from scoring.mechanics.breakthrough import Breakthrough
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.deeds import Deeds
from scoring.mechanics.deployment import Deployment
from scoring.mechanics.flanking import Flanking
from scoring.mechanics.kills import Kills
from scoring.mechanics.length import Length
from scoring.mechanics.march import March
from scoring.mechanics.marks import Marks
from scoring.mechanics.morale import Morale
from scoring.mechanics.objectives import Objectives
from scoring.mechanics.priority import Priority
from scoring.mechanics.quarters import Quarters
from scoring.mechanics.roles import Roles
from scoring.mechanics.secret_deeds import SecretDeeds
from scoring.mechanics.stragglers import Stragglers
from scoring.mechanics.tallies import Tally
from scoring.mechanics.terrain import Terrain
from scoring.mechanics.treasure import Treasure
from scoring.mechanics.turns import Turns
from scoring.mechanics.unforeseen import Unforeseen
from scoring.mechanics.victory import Victory
from scoring.mechanics.waves import Waves
from scoring.mechanics.zones import Zones

# Every mechanic with its usual numbers, in an order that any choice of them can be played in.
CATALOGUE: tuple[Mechanic, ...] = (
    ArmyLimits(),
    Roles(),
    March(),
    Stragglers(),
    Battle(),
    Length(),
    Flanking(),
    Waves(),
    Deployment(),
    Zones(),
    Terrain(),
    Casualties(),
    Treasure(),
    Unforeseen(),
    Turns(),
    Morale(),
    Objectives(),
    Breakthrough(),
    Victory(),
    Quarters(),
    Kills(),
    Tally(slot=1),
    Tally(slot=2),
    Tally(slot=3),
    Deeds(),
    Marks(),
    SecretDeeds(),
    Priority(),
)

__all__ = [
    "CATALOGUE",
    "ArmyLimits",
    "Battle",
    "Breakthrough",
    "Casualties",
    "Deeds",
    "Deployment",
    "Flanking",
    "Kills",
    "Length",
    "March",
    "Marks",
    "Morale",
    "Objectives",
    "Priority",
    "Quarters",
    "Roles",
    "SecretDeeds",
    "Stragglers",
    "Tally",
    "Terrain",
    "Treasure",
    "Turns",
    "Unforeseen",
    "Victory",
    "Waves",
    "Zones",
]  # fmt: skip
