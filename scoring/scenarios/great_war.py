"""Great War, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import Casualties, Kills, Length, Terrain, Turns, Zones

SCENARIOS = [
    Scenario(
        key="great_war",
        title="Great War",
        system="warband",
        summary="A campaign's finale: five turns in which every kill scores by its cost.",
        mechanics=Mechanics(
            [
                Length(turns=5),
                Zones(gap=24, keep_off=0),
                Terrain(),
                Casualties(sudden_death=True, flight=False),
                Turns(initiative=True),
                Kills(per_cost=10, per_glory=3),
            ]
        ),
        reminders=("Nobody checks Morale, and there are no Deeds.",),
    )
]
