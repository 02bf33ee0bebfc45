"""Ambush, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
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
        key="ambush",
        title="Ambush",
        system="army",
        summary="A smaller army falls on a larger one in column: 2 points' worth against 3.",
        mechanics=Mechanics(
            [
                Roles(attacker_share=2, defender_share=3),
                Battle(kind="ambush"),
                Length(),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=(
            "The attacker is the ambusher.",
            "Keep the 12″ strip along the ambushed side's edge clear of scenery.",
        ),
    )
]
