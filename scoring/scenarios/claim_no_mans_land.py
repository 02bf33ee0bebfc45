"""Claim No Man's Land, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    KnownDeeds,
    Length,
    Morale,
    Objectives,
    Terrain,
    Turns,
    Zones,
)
from scoring.scenarios.common_deeds import (
    CAST_THEM_DOWN,
    FIRST_TO_PASS,
    HOLD_YOUR_GROUND,
    RESIST_AND_BITE,
    SNIPER,
)

OBJECTIVES = Objectives(
    count=5,
    presence=0,
    control=2,
    rule="More models control an Objective, and models on the piece beat models near it.",
)
_MAP = (
    "Objective 1: 0, 0",
    "Objective 2: -6, 12",
    "Objective 3: 6, 12",
    "Objective 4: -6, -12",
    "Objective 5: 6, -12",
)
_DEEDS = (
    "Bloodletting: give an enemy its sixth Blood marker",
    CAST_THEM_DOWN,
    HOLD_YOUR_GROUND,
    "Lord of War: one model takes out two enemies in melee in one turn",
    RESIST_AND_BITE,
    SNIPER,
    "Suicidal Bravery: reach two enemies with one charge",
)

SCENARIOS = [
    Scenario(
        key="claim_no_mans_land",
        title="Claim No Man's Land",
        system="warband",
        summary="Four turns for five Objectives, each worth 2 VP a turn to whoever controls it.",
        mechanics=Mechanics(
            [
                Length(turns=4),
                Zones(gap=24, infiltration=False),
                Terrain(_MAP),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                OBJECTIVES,
                Deeds(either=_DEEDS),
                KnownDeeds((FIRST_TO_PASS,)),
            ]
        ),
        reminders=("Put a terrain piece under each of the five Objectives.",),
    )
]
