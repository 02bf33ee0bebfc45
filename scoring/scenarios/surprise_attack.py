"""Surprise Attack, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
    Casualties,
    Deployment,
    Length,
    Quarters,
    Terrain,
    Turns,
    Victory,
)

SCENARIOS = [
    Scenario(
        key="surprise_attack",
        title="Surprise Attack",
        system="army",
        summary="The army that is ready first steals forward, and takes the first turn.",
        mechanics=Mechanics(
            [
                Battle(kind="surprise"),
                Length(),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=("Agree on the scenery between you.",),
    )
]
