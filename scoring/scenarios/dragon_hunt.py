"""Dragon Hunt, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Bystanders,
    Casualties,
    Deeds,
    ExtraTurn,
    KnownDeeds,
    Length,
    Monster,
    Morale,
    Terrain,
    Turns,
    Zones,
)

_INFILTRATORS = "Infiltrators keep 8″ from the Dragon, and 1″ from Peasants."
_DEEDS = Deeds(
    either=(
        "Dragon Slayer: kill the Dragon in melee, from its back",
        "Fire with Fire: give the Dragon two Blood markers with fire, gas or shrapnel",
        "Genocidal: one model kills three Peasants",
        "Off My Back: knock a rider off the Dragon",
        "Opportunist: be within 3″ of a Peasant as it is trampled",
    ),
    worth=("Dragon Slayer: 1 VP, 2 Glory",),
)

SCENARIOS = [
    Scenario(
        key="dragon_hunt",
        title="Dragon Hunt",
        system="warband",
        summary="Bring down a neutral Dragon again and again, before it leaves the table.",
        mechanics=Mechanics(
            [
                Length(turns=4),
                Zones(gap=28, keep_off=0, infiltrators=_INFILTRATORS),
                Terrain(("Dragon: 0, 0",)),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                Monster(slayer="Dragon Slayer"),
                Bystanders(),
                ExtraTurn(),
                _DEEDS,
                KnownDeeds(("Genocidal: 3 x Peasant killed by one model",)),
            ]
        ),
        reminders=("The Dragon starts in the centre. Place the six Peasants as your book shows.",),
    )
]
