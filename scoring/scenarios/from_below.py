"""From Below, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    Escalation,
    ExtraTurn,
    KnownDeeds,
    Length,
    Morale,
    Selection,
    Terrain,
    Turns,
    Vials,
    Zones,
)

_INFILTRATORS = "Infiltrators keep 6″ from every marker."
_MAP = "Ichor Pit 1: 0, 9", "Ichor Pit 2: 0, 0", "Ichor Pit 3: 0, -9"
_DEEDS = (
    "Bloodlust: a poisoned model takes out a poisoned enemy with a Bloodbath",
    "For Science: one model extracts three vials",
    "Ichor Frenzy: extract a vial in the enemy's zone",
    "Risk Taker: set off an explosion that takes out two",
    "Sadistic Wretch: take out an enemy by forcing it into a pit",
    "Vial Thief: steal a vial, and extract it",
)
_KNOWN = (
    "For Science: 3 x vial extracted by one model",
    "Ichor Frenzy: 1 x vial extracted on the far side",
    "Vial Thief: 1 x stolen vial extracted",
)

SCENARIOS = [
    Scenario(
        key="from_below",
        title="From Below",
        system="warband",
        summary="Half of each warband draws ichor from the pits, and tries not to wake the Beast.",
        mechanics=Mechanics(
            [
                Selection(part="models"),
                Length(turns=4),
                Zones(gap=28, keep_off=0, infiltrators=_INFILTRATORS),
                Terrain(_MAP),
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                Escalation(),
                Vials(),
                ExtraTurn(),
                Deeds(either=_DEEDS),
                KnownDeeds(_KNOWN),
            ]
        ),
        reminders=("Place the four shell piles as your book shows, and arrange the map to match.",),
    )
]
