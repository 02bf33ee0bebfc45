"""A tap on a warband's steps, with readers that refuse bad input in plain words."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Literal

from scoring.engine.dice import Dice, dice_name, roll
from scoring.engine.prompts import ROLL_FOR_ME, Option, Panel
from scoring.engine.taps import Answers, refuse
from scoring.warbands.events import Events
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import Fighter, Sheet

# The captor is the other player, who has a say in a ransom and in nothing else.
Actor = Literal["referee", "player", "captor"]
MOST_DUCATS = 100_000


@dataclass(slots=True)
class StepTap(Answers):
    """Each event that a command yields is applied to `sheet` before the command goes on."""

    actor: Actor
    sheet: Sheet
    situation: Situation
    random: Random

    def fighter(self, among: Iterable[Fighter], otherwise: str, name: str = "fighter") -> Fighter:
        chosen = self.get(name)
        return next((f for f in among if str(f.id) == chosen), None) or refuse(otherwise, name)

    def fighters(self, name: str, among: Iterable[Fighter], otherwise: str) -> tuple[int, ...]:
        known, picked = {str(fighter.id) for fighter in among}, self.many(name)
        if not known.issuperset(picked):
            refuse(otherwise, name)
        return tuple(sorted(map(int, picked)))

    def line(self, name: str, missing: str = "", most: int = 80) -> str:
        return " ".join(self.text(name, missing, most).split())

    def dice(self, count: int, sides: int) -> Dice:
        if self.get("roll") == ROLL_FOR_ME:
            return roll(self.random, count, sides)
        name = dice_name(count, sides)
        return Dice(name, self.number("roll", f"A {name} roll", count, count * sides))


Command = Callable[[StepTap], Events]


@dataclass(frozen=True)
class Step:
    """A tap names one of its commands as "key.command"."""

    key: str
    title: str
    ask: Callable[[Sheet, Situation, Actor], Panel]
    commands: Mapping[str, Command] = field(default_factory=dict)


def options(fighters: Iterable[Fighter]) -> tuple[Option, ...]:
    return tuple(Option(str(fighter.id), fighter.name) for fighter in fighters)
