"""Pitched Battle, for Warhammer 5th edition."""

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
        key="pitched_battle",
        title="Pitched Battle",
        system="army",
        summary="Two armies line up 24″ apart. Losses, standards and table quarters decide it.",
        mechanics=Mechanics(
            [
                Battle(kind="pitched"),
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
