"""Secret Dispositions, for Warhammer 5th edition."""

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
        key="secret_dispositions",
        title="Secret Dispositions",
        system="army",
        summary="Both armies deploy unseen, and learn the enemy's plan when the screen lifts.",
        mechanics=Mechanics(
            [
                Battle(kind="secret"),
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
