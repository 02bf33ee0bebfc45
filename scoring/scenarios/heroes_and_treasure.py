"""Heroes and Treasure: our own joining of Treasure Hunt and Hunt for Heroes."""

from msgspec.structs import replace

from scoring.engine.scenario import Mechanics, Scenario
from scoring.mechanics import (
    Battle,
    Casualties,
    Deeds,
    Deployment,
    Length,
    March,
    Marks,
    Morale,
    Objectives,
    SecretDeeds,
    Stragglers,
    Terrain,
    Treasure,
    Turns,
    Unforeseen,
    Zones,
)
from scoring.scenarios.hunt_for_heroes import DEEDS, MAP, TERRAIN

_ROAD = March(), Stragglers()
_FIELD = Casualties(sudden_death=True), Treasure(), Unforeseen()
_SECRETS = Marks(), SecretDeeds()
_ARMIES = Battle(kind="gap"), Length(turns=5), Deployment(), Terrain(), *_FIELD
_WARBANDS = Length(turns=5), Zones(), MAP, *_FIELD, Turns(initiative=True), Morale()

_WITH_ARMIES = Scenario(
    key="heroes_and_treasure",
    title="Heroes and Treasure",
    system="army",
    summary="March for the treasure, then fight for Objectives and Marks. Its holder doubles.",
    mechanics=Mechanics(
        [*_ROAD, *_ARMIES, Turns(alternate=True), Objectives(), Deeds(), *_SECRETS]
    ),
    reminders=("Agree on the scenery, and on four pieces of it as Objectives.",),
    own=True,
)

SCENARIOS = [
    _WITH_ARMIES,
    replace(
        _WITH_ARMIES,
        system="warband",
        mechanics=Mechanics([*_ROAD, *_WARBANDS, Objectives(), DEEDS, *_SECRETS]),
        reminders=TERRAIN,
    ),
]
