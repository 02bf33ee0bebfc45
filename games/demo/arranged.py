"""A worked game in which the referee arranges the map in every way that there is."""

from games.demo.worked import HEROES_TO_TURN_4, Worked, tap

# A Hunt for Heroes that is left unfinished, in turn 4.
ARRANGED = Worked(
    "hunt_for_heroes",
    "warband",
    [
        tap("map.change", marker="objective-1", name="The Belfry"),
        tap("map.move", marker="machine-gun-1", left="9.5", top=12),
        *HEROES_TO_TURN_4,
        tap("map.add", name="Burnt tank", symbol="works"),
        tap("map.add", name="Wire", symbol="pin"),
        tap("map.remove", marker="+2"),
        tap("map.turn"),
        tap("map.change", marker="+1", left=28, top=9),
    ],
)
