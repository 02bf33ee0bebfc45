"""Relic Hunt, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    KnownDeeds,
    Length,
    Tally,
    Terrain,
    Turns,
    Waves,
    Zones,
)
from scoring.scenarios.common_deeds import CAST_THEM_DOWN, RESIST_AND_BITE, SNIPER

_RELIQUARIES = Tally(
    name="Reliquaries claimed",
    item="Reliquary",
    items=6,
    last_turns="1, 1, 2, 2",
    rates="1, 1, 1, 2",
    caps="4, 4, 4, 0",
)
_MAP = (
    "Reliquary 1: -6, 12",
    "Reliquary 2: 6, -12",
    "Reliquary 3: 6, 12",
    "Reliquary 4: -6, -12",
    "Reliquary 5: 0, 6",
    "Reliquary 6: 0, -6",
)
_DEEDS = (
    "Blood Sacrifice: one model takes out three enemies",
    CAST_THEM_DOWN,
    "Protect the Relic: take out an enemy within 1″ of a Reliquary",
    "Relic Hunter: one model claims two different Reliquaries",
    RESIST_AND_BITE,
    SNIPER,
)
_KNOWN = (
    "Blood Sacrifice: 3 x kill by one model",
    "Relic Hunter: 2 x Reliquaries claimed by one model",
)

SCENARIOS = [
    Scenario(
        key="relic_hunt",
        title="Relic Hunt",
        system="warband",
        summary="Claim six Reliquaries before they are taken away, as reserves come on in waves.",
        mechanics=Mechanics(
            [
                Length(turns=4),
                Waves(start=6, waits=True),
                Zones(gap=24, infiltration=False),
                Terrain(_MAP),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                _RELIQUARIES,
                Deeds(either=_DEEDS),
                KnownDeeds(_KNOWN),
            ]
        ),
        reminders=(
            "At most 6 models start on each side, and a 40 mm base counts as two.",
            "Reliquaries 1 and 2 go after turn 1; 3 and 4 after turn 2. Nobody checks Morale.",
        ),
    )
]
