"""Supply Raid, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    Kills,
    KnownDeeds,
    Length,
    Morale,
    Roles,
    Tally,
    Terrain,
    Turns,
    Waves,
    Zones,
)
from scoring.scenarios.common_deeds import FIRST_TO_PASS, HOLD_YOUR_GROUND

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
_KNOWN = (
    FIRST_TO_PASS,
    "Daring Raid: 1 x Caches destroyed",
    "Rampage: 2 x Caches destroyed by one model",
    "Save the Supplies!: 4 x Cache left at the end",
)

SCENARIOS = [
    Scenario(
        key="supply_raid",
        title="Supply Raid",
        system="warband",
        summary="The larger warband raids six caches, and the other tries to keep them intact.",
        mechanics=Mechanics(
            [
                Roles(chosen="larger", winner_chooses=True),
                Length(turns=4),
                Waves(start=6, vanguard=True, waits=True),
                Zones(gap=24, keep_off=0),
                Terrain(),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                Kills(),
                _CACHES,
                _DEEDS,
                KnownDeeds(_KNOWN),
            ]
        ),
        reminders=("The players place the six caches. Arrange the map to match.",),
    )
]
