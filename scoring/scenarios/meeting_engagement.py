"""Meeting Engagement, for Warhammer 5th edition."""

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
        key="meeting_engagement",
        title="Meeting Engagement",
        system="army",
        summary="Two columns run into each other, and deploy in their order of march.",
        mechanics=Mechanics(
            [
                Battle(kind="meeting"),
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
