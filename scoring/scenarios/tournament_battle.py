"""Tournament Battle, for Warhammer 5th edition."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    ArmyLimits,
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
        key="tournament_battle",
        title="Tournament Battle",
        system="army",
        summary="A Meeting Engagement at 2,000 points, with set scenery and limits on the armies.",
        mechanics=Mechanics(
            [
                ArmyLimits(),
                Battle(kind="tournament"),
                Length(borrowed=True),
                Deployment(),
                Terrain(),
                Casualties(),
                Turns(alternate=True),
                Victory(),
                Quarters(),
            ]
        ),
        reminders=(
            "Each player places a hill, and a wood or two buildings, in their own half.",
            "No special characters, allies or unridden large monsters.",
            "Wizards go up to level 3, and magic items to 50 points each.",
        ),
    )
]
