"""The worked games, as the taps that a referee makes. Units are called by name."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from scoring.autoplay import agreeing
from scoring.engine.forces import System
from scoring.engine.game import Game
from scoring.engine.state import Setup

Value = str | int | list[str]
Tap = tuple[str, dict[str, Value]]


class Worked(NamedTuple):
    scenario: str
    system: System
    taps: list[Tap]
    settings: Mapping[str, list[str]] = {}


def tap(do: str, **values: Value) -> Tap:
    return do, values


def private(side: str, do: str, **values: Value) -> list[Tap]:
    return [tap("desk.look", side=side), tap(do, side=side, **values)]


def falls(unit: str, fate: str = "out", **values: Value) -> Tap:
    return tap("casualties.record", unit=unit, fate=fate, **values)


def march(red: int, blue: int, rolls: dict[str, dict[str, int]], *groups: Tap) -> list[Tap]:
    return [
        *private("red", "march.seal", speed=red),
        *private("blue", "march.seal", speed=blue),
        tap("march.reveal"),
        *groups,
        *(
            tap("stragglers.roll", side=side, unit=unit, roll=roll)
            for side, units in rolls.items()
            for unit, roll in units.items()
        ),
    ]


def secrets(red: list[str], blue: list[str]) -> list[Tap]:
    """Each side's Asset, and then its Marks."""
    return [
        *private("red", "marks.seal", asset=red[0], marks=red[1:]),
        *private("blue", "marks.seal", asset=blue[0], marks=blue[1:]),
        tap("marks.lock"),
    ]


END, FINISH, RED_FIRST = tap("turns.end"), tap("end.finish"), tap("deployment.begin", first="red")
ARMY_ROAD = [
    *march(
        8,
        5,
        {
            "red": {
                "Wizard": 9,
                "Halberdiers": 8,
                "Knights": 11,
                "Cannon": 3,
                "Mortar": 10,
                "Handgunners": 12,
            },
            "blue": {
                "Standard Bearer": 6,
                "Orc Boyz": 7,
                "Boar Boyz": 12,
                "Wolf Riders": 5,
                "Bolt Thrower 1": 6,
            },
        },
        tap("stragglers.group", side="blue", unit="Bolt Thrower 1"),
    ),
    tap("battle.choose", kind="pitched"),
]
WARBAND_ROAD = march(
    3,
    4,
    {
        "red": {
            "Sniper": 8,
            "Cleric": 6,
            **{f"Trooper {n}": 3 if n == 5 else 4 + n for n in range(1, 6)},
        },
        "blue": {
            "Commando": 9,
            "Chorister": 5,
            **{f"Heretic {n}": 4 if n == 6 else 5 + n for n in range(1, 7)},
        },
    },
)
HOLDS = (
    ("red", "nobody", "nobody", "blue"),
    ("red", "level", "nobody", "blue"),
    ("red_more", "level", "blue", "blue"),
    ("red_more", "red_more", "blue_more", "blue"),
    ("red", "red", "level", "nobody"),
)


def objectives(turn: int) -> list[Tap]:
    before = HOLDS[turn - 2] if turn > 1 else ("nobody",) * 4
    changed = [(n, hold) for n, hold in enumerate(HOLDS[turn - 1]) if hold != before[n]]
    return [*(tap("objectives.set", place=n, hold=h) for n, h in changed), tap("objectives.score")]


def treasure_hunt(turn_4: list[Tap], turn_5: list[Tap], ending: Tap = END) -> list[Tap]:
    return [
        *ARMY_ROAD, tap("length.roll", roll=4), RED_FIRST,
        END, END,
        END, END,
        falls("Boar Boyz"), falls("Standard Bearer"),
        tap("victory.capture", unit="Standard Bearer", held="yes"), END,
        falls("Knights"), falls("Mortar"), falls("Wizard"), END,
        END, *turn_4, END,
        falls("Orc Boyz", "fleeing"), END, *turn_5, ending,
        FINISH,
    ]  # fmt: skip


def omen(roll: int, event: int = 0) -> list[Tap]:
    first = tap("unforeseen.roll", roll=roll)
    return [first, tap("unforeseen.draw", roll=event)] if event else [first]


HEROES_TO_TURN_4 = [
    tap("zones.pick", winner="red"), tap("zones.done"),
    *secrets(["Cleric", "Priest", "Commando"], ["Chorister", "Lieutenant", "Sniper", "Cleric"]),
    END, *objectives(1),
    *omen(5, 1), falls("Commando"), END, *objectives(2),
    *omen(6, 2), falls("Trooper 1"), tap("deeds.claim", deed="Death From Above", unit="Heretic 1"),
    END, *objectives(3),
    *omen(4),
]  # fmt: skip


def heroes(priest: Tap, *cleric: Tap) -> list[Tap]:
    return [
        *HEROES_TO_TURN_4, priest, *private("red", "secret_deeds.risk", unit="Priest"),
        tap("secret_deeds.leaders", side="red", unit="Cleric"), END, *objectives(4),
        *omen(2), *cleric, falls("Sniper", "down"), END, *objectives(5),
        FINISH,
    ]  # fmt: skip


def armies_at_the_objectives() -> Iterator[Tap]:
    yield from (*ARMY_ROAD, RED_FIRST)
    yield from secrets(["Wizard", "Warlord", "Standard Bearer"], ["Warlord", "General"])
    for turn in range(1, 6):
        yield from omen(turn - 1) if turn > 1 else ()
        yield from (falls("Standard Bearer"), falls("Wizard")) if turn == 3 else ()
        yield from (END, END, *objectives(turn))
    yield FINISH


_SHOT = [falls("General", treasure="ground")]
_TAKEN = [tap("treasure.take", unit="Warlord")]
_SEIZED, _DROPPED = falls("Priest", treasure="Cleric"), falls("Cleric", treasure="ground")
_T, _H, _C = "treasure_hunt", "hunt_for_heroes", "heroes_and_treasure"
WORKED = {
    "T1": Worked(_T, "army", treasure_hunt([], [])),
    "T2": Worked(_T, "army", treasure_hunt(_SHOT, [])),
    "T3": Worked(_T, "army", treasure_hunt(_SHOT, _TAKEN)),
    "T4": Worked(_T, "army", treasure_hunt([], [], tap("end.concede", side="red"))),
    "T5": Worked(_T, "army", treasure_hunt(_SHOT, _TAKEN), {"victory.chart": ["value"]}),
    "H1": Worked(_H, "warband", heroes(falls("Priest"), falls("Cleric"))),
    "H2": Worked(
        _H, "warband", [*HEROES_TO_TURN_4, tap("casualties.rout", side="blue", how="fled"), FINISH]
    ),
    "C1": Worked(
        _C,
        "warband",
        WARBAND_ROAD + heroes(_SEIZED, _DROPPED, tap("treasure.take", unit="Chorister")),
    ),
    "C2": Worked(_C, "warband", WARBAND_ROAD + heroes(_SEIZED, _DROPPED)),
    "C3": Worked(_C, "army", list(armies_at_the_objectives())),
}

# A Hunt for Heroes that is left unfinished, with a look that ends, a restore and two corrections.
# The first strikes a secret Deed. The second adds a casualty that was missed.
PUT_RIGHT = Worked(
    _H,
    "warband",
    [
        *HEROES_TO_TURN_4,
        falls("Priest"),
        *private("red", "secret_deeds.risk", unit="Priest"),
        tap("desk.hide"),
        tap("casualties.correct", unit="Priest", fate="down", reason="He was only Down"),
        tap("casualties.correct", unit="Sniper", fate="out", turn=2, reason="Nobody said"),
        tap("desk.restored", made="on 4 January 2027 at 18:05"),
    ],
)


def as_form(setup: Setup, values: dict[str, Value]) -> dict[str, list[str]]:
    ids = {unit.name: id for id, unit in setup.units.items()}
    return {
        name: [
            ids.get(str(one), str(one)) for one in (value if isinstance(value, list) else [value])
        ]
        for name, value in values.items()
    }


def played(game: Game, taps: list[Tap], pace: float = 0) -> Game:
    for do, values in taps:
        form, at = as_form(game.state.setup, values), game.entries[-1].at + pace
        game = game.extended([agreeing(game, ("referee", do, form), Random(), at)])
    return game
