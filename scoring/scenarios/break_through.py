"""Break Through, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
    Breakthrough,
    Casualties,
    Deployment,
    Length,
    Quarters,
    Roles,
    Terrain,
    Turns,
    Victory,
)

SCENARIOS = [
    Scenario(
        key="break_through",
        title="Break Through",
        system="army",
        summary="One army must take three regiments off the far edge, and the other stop it.",
        mechanics=Mechanics(
            [
                Roles(),
                Battle(kind="break"),
                Length(chart="long"),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Breakthrough(),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=(
            "The attacker is the breaker, and the defender the blocker.",
            "Agree on the scenery between you.",
        ),
    )
]
