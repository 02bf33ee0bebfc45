"""Don't Breathe, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    ExtraTurn,
    Length,
    Mines,
    Morale,
    Objectives,
    Roles,
    Strongpoints,
    Tally,
    Terrain,
    Turns,
    Waves,
    Zones,
)
from scoring.scenarios.trench_warfare import TRENCH_RULE

_ZONES = Zones(
    table=48,
    gap=20,
    attacker_zone=10,
    keep_off=0,
    attacker_first=True,
    infiltrators="The attacker's Infiltrators keep 8″ from bunkers.",
)
_MAP = Terrain(
    places=(
        *(
            f"Trench {n + 1}: {10 + n // 3 * 9}, {17 - n % 3 * 17}, objective, 2 x 8"
            for n in range(6)
        ),
        *(f"Bunker {n + 1}: {10 + n // 2 * 9}, {8.5 - n % 2 * 17}, works" for n in range(4)),
        *(f"Gas mine {n + 1}: {-9 + n % 2 * 10}, {20 - n // 2 * 8}" for n in range(12)),
    ),
    areas=("Mines: -4, 0, 20 x 48",),
)
_TRENCHES = Objectives(item="Trench", count=6, alone=True, attacker=1, rule=TRENCH_RULE)
_DEMOLITION = Tally(
    name="Bunkers demolished", item="Bunker", items=4, once="game", who="attacker", rates="2"
)
_DEEDS = (
    "Burning Sight: light a gas cloud from over 14″ away, and take out an enemy with it",
    "Combustive: a cloud that you light takes out two",
    "Deep Breaths: take out an enemy by forcing it into a cloud",
    "Iron Lungs: control a bunker within 6″ of a cloud at two turn ends running",
    "Poisonous Rage: take out an enemy in melee, from inside a cloud",
)

SCENARIOS = [
    Scenario(
        key="dont_breathe",
        title="Don't Breathe",
        system="warband",
        summary="Attack in waves through gas mines, for six trenches and four bunkers.",
        mechanics=Mechanics(
            [
                Roles(chosen="larger", winner_chooses=True),
                Length(turns=5),
                Mines(name="Gas mine"),
                Waves(start=6, vanguard=True, waits=True),
                _ZONES,
                _MAP,
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                _TRENCHES,
                Strongpoints(),
                _DEMOLITION,
                ExtraTurn(),
                Deeds(either=_DEEDS),
            ]
        ),
        reminders=("The gas mines go anywhere in the 20″ between the zones.",),
    )
]
