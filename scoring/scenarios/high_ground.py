"""The High Ground, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    KnownDeeds,
    Length,
    Morale,
    Priority,
    Tally,
    Terrain,
    Turns,
    Zones,
)
from scoring.scenarios.claim_no_mans_land import OBJECTIVES
from scoring.scenarios.common_deeds import DEATH_FROM_ABOVE

_MAP = (
    "Objective 1: 0, 0",
    "Objective 2: -8, 8",
    "Objective 3: 8, 8",
    "Objective 4: -8, -8",
    "Objective 5: 8, -8",
)
_DEEDS = Deeds(
    either=(
        "Back to the Mud: an enemy on an Objective is taken out by a fall that you caused",
        DEATH_FROM_ABOVE,
        "Down with You: shoot from an Objective, and take out an enemy on a higher one",
        "King of the Hill: one model has been on all five Objectives",
    ),
    winner="Victory or Death",
)

SCENARIOS = [
    Scenario(
        key="high_ground",
        title="The High Ground",
        system="warband",
        summary="Five tall Objectives, one of them each side's secret priority.",
        mechanics=Mechanics(
            [
                Length(turns=5),
                Zones(gap=24, keep_off=3),
                Terrain(_MAP),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                OBJECTIVES,
                Tally(name="Diving-charge kills"),
                _DEEDS,
                KnownDeeds(("Death From Above: 1 x Diving-charge kills",)),
                Priority(),
            ]
        ),
        reminders=("Each of the five Objectives is a terrain piece at least 6″ tall.",),
    )
]
