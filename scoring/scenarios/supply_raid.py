"""Supply Raid, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    Kills,
    Length,
    Morale,
    Roles,
    Tally,
    Terrain,
    Turns,
    Waves,
    Zones,
)
from scoring.scenarios.common_deeds import HOLD_YOUR_GROUND

_CACHES = Tally(
    name="Caches destroyed", item="Cache", items=6, once="game", who="attacker", intact=2
)
_DEEDS = Deeds(
    either=(HOLD_YOUR_GROUND,),
    attacker=(
        "Daring Raid: the attacker destroys a cache",
        "Rampage: one of the attacker's models destroys a second cache",
    ),
    defender=(
        "Save the Supplies!: the defender has four or more caches left at the end",
        "Stop Them!: the defender takes out an enemy in a deployment zone (agree on whose)",
    ),
    winner="Victory or Death",
)

SCENARIOS = [
    Scenario(
        key="supply_raid",
        title="Supply Raid",
        system="warband",
        summary="The larger warband raids six caches, and the other tries to keep them intact.",
        mechanics=Mechanics(
            [
                Roles(chosen="larger"),
                Length(turns=4),
                Waves(start=6, vanguard=True),
                Zones(gap=24, keep_off=0),
                Terrain(),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                Kills(),
                _CACHES,
                _DEEDS,
            ]
        ),
        reminders=("The players place the six caches. Arrange the map to match.",),
        pool=5,
    )
]
