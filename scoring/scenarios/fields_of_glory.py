"""Fields of Glory, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import Casualties, Deeds, KnownDeeds, Length, Morale, Terrain, Turns, Zones
from scoring.scenarios.common_deeds import DEATH_FROM_ABOVE

_DEEDS = Deeds(
    either=(
        DEATH_FROM_ABOVE,
        "No Escape: charge an enemy that was out of sight when the activation began",
        "Reaper: one model takes out three enemies",
        "The Real Killer: take out an enemy in difficult or dangerous ground",
        "Elite Hunter: one model takes out two Elites",
        "Personal Revenge: with a Bloodbath, take out an enemy that took out one of yours",
        "Risk It All: pass two Risky rolls in one activation",
        "Trench Raider: hold a trench of 6″ or more within 8″ of the enemy's zone, "
        "with no enemy within 1″",
    ),
    worth=(
        "Elite Hunter: 2 VP, 1 Glory",
        "Personal Revenge: 2 VP, 1 Glory",
        "Risk It All: 2 VP, 1 Glory",
        "Trench Raider: 3 VP, 1 Glory",
    ),
)
_KNOWN = "Reaper: 3 x kill by one model", "Elite Hunter: 2 x Elite kill by one model"

SCENARIOS = [
    Scenario(
        key="fields_of_glory",
        title="Fields of Glory",
        system="warband",
        summary="Four turns in which only Glorious Deeds score, at 1 to 3 VP each.",
        mechanics=Mechanics(
            [
                Length(turns=4),
                Zones(gap=24, keep_off=0),
                Terrain(),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                _DEEDS,
                KnownDeeds(_KNOWN),
            ]
        ),
    )
]
