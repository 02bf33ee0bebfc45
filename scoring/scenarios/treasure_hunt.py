"""Treasure Hunt, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
    Casualties,
    Deployment,
    Length,
    March,
    Stragglers,
    Terrain,
    Treasure,
    Turns,
    Victory,
)

SCENARIOS = [
    Scenario(
        key="treasure_hunt",
        title="Treasure Hunt",
        system="army",
        summary="Race for a hoard, lose troops on the road, and double your score by keeping it.",
        mechanics=Mechanics(
            [
                March(),
                Stragglers(),
                Battle(kind="gap"),
                Length(),
                Deployment(),
                Terrain(),
                Casualties(),
                Treasure(),
                Turns(alternate=True),
                Victory(),
            ]
        ),
        reminders=(
            "Agree on the scenery between you.",
            "In a Meeting Engagement, the treasure's holder may make his first piece a ruined "
            "village, temple or palace.",
        ),
    )
]
