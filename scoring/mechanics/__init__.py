"""One module for each mechanic. A scenario lists the ones that it uses."""

from scoring.engine.mechanic import Mechanic
from scoring.mechanics.army_limits import ArmyLimits
from scoring.mechanics.battle import Battle
from scoring.mechanics.breakthrough import Breakthrough
from scoring.mechanics.bystanders import Bystanders
from scoring.mechanics.cargo import Cargo
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.deeds import Deeds
from scoring.mechanics.deployment import Deployment
from scoring.mechanics.escalation import Escalation
from scoring.mechanics.exits import Exits
from scoring.mechanics.extra_turn import ExtraTurn
from scoring.mechanics.flanking import Flanking
from scoring.mechanics.kills import Kills
from scoring.mechanics.known_deeds import KnownDeeds
from scoring.mechanics.length import Length
from scoring.mechanics.march import March
from scoring.mechanics.marks import Marks
from scoring.mechanics.mines import Mines
from scoring.mechanics.monster import Monster
from scoring.mechanics.morale import Morale
from scoring.mechanics.objectives import Objectives
from scoring.mechanics.priority import Priority
from scoring.mechanics.quarters import Quarters
from scoring.mechanics.roles import Roles
from scoring.mechanics.secret_deeds import SecretDeeds
from scoring.mechanics.selection import Selection
from scoring.mechanics.stragglers import Stragglers
from scoring.mechanics.strongpoints import Strongpoints
from scoring.mechanics.sudden import SuddenEnd
from scoring.mechanics.tallies import Tally
from scoring.mechanics.terrain import Terrain
from scoring.mechanics.treasure import Treasure
from scoring.mechanics.turns import Turns
from scoring.mechanics.unforeseen import Unforeseen
from scoring.mechanics.vials import Vials
from scoring.mechanics.victory import Victory
from scoring.mechanics.waves import Waves
from scoring.mechanics.zones import Zones

# Every mechanic with its usual numbers, in an order that any choice of them can be played in.
CATALOGUE: tuple[Mechanic, ...] = (
    ArmyLimits(),
    Roles(),
    Selection(),
    March(),
    Stragglers(),
    Battle(),
    Length(),
    Flanking(),
    Mines(),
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
    Cargo(),
    Monster(),
    Bystanders(),
    Escalation(),
    Vials(),
    Exits(),
    SuddenEnd(),
    Strongpoints(),
    Tally(slot=1),
    Tally(slot=2),
    Tally(slot=3),
    ExtraTurn(),
    Deeds(),
    KnownDeeds(),
    Marks(),
    SecretDeeds(),
    Priority(),
)

__all__ = [
    "CATALOGUE",
    "ArmyLimits",
    "Battle",
    "Breakthrough",
    "Bystanders",
    "Cargo",
    "Casualties",
    "Deeds",
    "Deployment",
    "Escalation",
    "Exits",
    "ExtraTurn",
    "Flanking",
    "Kills",
    "KnownDeeds",
    "Length",
    "March",
    "Marks",
    "Mines",
    "Monster",
    "Morale",
    "Objectives",
    "Priority",
    "Quarters",
    "Roles",
    "SecretDeeds",
    "Selection",
    "Stragglers",
    "Strongpoints",
    "SuddenEnd",
    "Tally",
    "Terrain",
    "Treasure",
    "Turns",
    "Unforeseen",
    "Vials",
    "Victory",
    "Waves",
    "Zones",
]  # fmt: skip
