"""Last Stand, for Warhammer 5th edition."""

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
        key="last_stand",
        title="Last Stand",
        system="army",
        summary="A defender in the middle of the table is surrounded by twice its points.",
        mechanics=Mechanics(
            [
                Roles(attacker_share=2, defender_share=1),
                Battle(kind="last_stand"),
                Length(),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=("An agreed points value is the attacker's. The defender has half.",),
    )
]
