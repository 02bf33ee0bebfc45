"""Armoured Train, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Cargo,
    Casualties,
    Deeds,
    KnownDeeds,
    Length,
    Morale,
    Selection,
    Terrain,
    Turns,
    Zones,
)

_MAP = (
    "Wagon 1: 0, 16, crate, 4 x 8",
    "Wagon 2: 0, 0, crate, 4 x 8",
    "Wagon 3: 0, -16, crate, 4 x 8",
    "Gun battery: 0, -4, gun",
)
_DEEDS = (
    "King of the Hill: one model ends three turns running on the embankment or the bridge, "
    "within 3″ of a wagon",
    "Meat-Grinder: one model takes out three enemies with the gun battery",
    "No Stone Left Unturned: one model unlocks two wagons",
    "Over the Enemy Line: leave the table with a crate from the enemy's zone",
    "Supply Run: a second model of yours leaves the table with a crate",
)
_KNOWN = (
    "No Stone Left Unturned: 2 x wagon unlocked by one model",
    "Over the Enemy Line: 1 x crate carried off the far side",
    "Supply Run: 2 x crate carried off",
)

SCENARIOS = [
    Scenario(
        key="armoured_train",
        title="Armoured Train",
        system="warband",
        summary="Unlock three wagons, then draw from their crates, destroy them or carry them off.",
        mechanics=Mechanics(
            [
                Selection(part="campaign", most=15),
                Length(turns=5),
                Zones(table=48, gap=36, infiltration=False),
                Terrain(_MAP),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                Cargo(),
                Deeds(either=_DEEDS),
                KnownDeeds(_KNOWN),
            ]
        ),
        reminders=("Each wagon is 8″ by 4″, and the gun battery is on the middle one.",),
    )
]
