"""Flank Attack, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
    Casualties,
    Deployment,
    Flanking,
    Length,
    Quarters,
    Roles,
    Terrain,
    Turns,
    Victory,
)

SCENARIOS = [
    Scenario(
        key="flank_attack",
        title="Flank Attack",
        system="army",
        summary="A third or more of one army comes on from a side edge in turn 3.",
        mechanics=Mechanics(
            [
                Roles(),
                Battle(kind="flank"),
                Length(borrowed=True),
                Flanking(),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=(
            "The attacker is the flanker.",
            "Agree on the scenery between you.",
        ),
    )
]
