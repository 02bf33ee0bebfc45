"""Hunt for Heroes, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    Length,
    Marks,
    Morale,
    Objectives,
    SecretDeeds,
    Terrain,
    Turns,
    Unforeseen,
    Zones,
)
from scoring.scenarios.common_deeds import DEATH_FROM_ABOVE

MAP = Terrain(
    (
        "Objective 1: 0, 10",
        "Objective 2: 7, 0",
        "Objective 3: 0, -10",
        "Objective 4: -7, 0",
        "Machine gun 1: -7, 5, gun",
        "Machine gun 2: 7, 5, gun",
        "Gun battery 1: -7, -5, works",
        "Gun battery 2: 7, -5, works",
    )
)
DEEDS = Deeds(
    either=(
        "Sharpshooter: from cover, take out an enemy Elite at long range",
        DEATH_FROM_ABOVE,
    ),
    craters=("Dangerous Fall: make an enemy fall into a crater",),
)
TERRAIN = (
    "No Man's Land. Four terrain pieces go over the Objectives, then four over the Defence Works "
    "(two gun batteries, two machine gun posts). Use ruined buildings if you have them.",
    "The whole piece under an Objective's marker is the Objective.",
    "A Defence Work fires once a turn, for a model within 1″ with no enemy within 1″: a machine "
    "gun to 36″, and a battery to 48″ if its firer does not move.",
)

SCENARIOS = [
    Scenario(
        key="hunt_for_heroes",
        title="Hunt for Heroes",
        system="warband",
        summary="Hold four Objectives for five turns, hunt secret Marks and guard a secret Asset.",
        mechanics=Mechanics(
            [
                Length(turns=5),
                Zones(),
                MAP,
                Casualties(sudden_death=True),
                Unforeseen(),
                Turns(initiative=True),
                Morale(),
                Objectives(),
                DEEDS,
                Marks(),
                SecretDeeds(),
            ]
        ),
        reminders=TERRAIN,
    )
]
