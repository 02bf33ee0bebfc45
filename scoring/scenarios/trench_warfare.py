"""Trench Warfare, for Trench Crusade."""

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Casualties,
    Deeds,
    ExtraTurn,
    KnownDeeds,
    Length,
    Mines,
    Morale,
    Objectives,
    Roles,
    Selection,
    Terrain,
    Turns,
    Zones,
)
from scoring.scenarios.common_deeds import FIRST_TO_PASS, HOLD_YOUR_GROUND

TRENCH_RULE = "A section is 8″ or more long. Say who has a model in it."
_TRENCHES = Objectives(item="Trench", count=3, most=8, alone=True, attacker=1, rule=TRENCH_RULE)
_INFILTRATORS = "The attacker's Infiltrators stay within 12″ of its zone."
_MAP = Terrain(
    places=(
        "Trench 1: 12.5, 13, objective, 2 x 8",
        "Trench 2: 12.5, 0, objective, 2 x 8",
        "Trench 3: 12.5, -13, objective, 2 x 8",
        *(f"Mine {n + 1}: {2 + n % 2 * 4}, {15 - n // 2 * 6}" for n in range(12)),
    ),
    areas=("Mines: 6, 0, 12 x 36",),
)
_DEEDS = Deeds(
    either=(
        "Good Hunting: take out an enemy at long range",
        "Headshot: retreat from an enemy, then take it out in the same activation",
        HOLD_YOUR_GROUND,
        "Into the Trenches!: charge an enemy in a trench, and take it out",
        "Survive to Tell the Tale: one model survives two mines",
    ),
    winner="Victory or Death",
)
_KNOWN = FIRST_TO_PASS, "Survive to Tell the Tale: 2 x mine survived by one model"

SCENARIOS = [
    Scenario(
        key="trench_warfare",
        title="Trench Warfare",
        system="warband",
        summary="Cross a minefield, and storm the trenches of a defender with half the ducats.",
        mechanics=Mechanics(
            [
                Roles(chosen="larger", winner_chooses=True),
                Selection(who="defender", part="cost"),
                Length(turns=4),
                Mines(),
                Zones(gap=24, keep_off=0, attacker_first=True, infiltrators=_INFILTRATORS),
                _MAP,
                Casualties(sudden_death=True),
                Turns(initiative=True),
                Morale(),
                _TRENCHES,
                ExtraTurn(),
                _DEEDS,
                KnownDeeds(_KNOWN),
            ]
        ),
        reminders=("The mines go anywhere between the centre line and the defender's zone.",),
    )
]
