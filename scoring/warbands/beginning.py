"""The start of a game's steps: its Glory and its costs, and for a paper game, who did what."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from scoring.engine.prompts import Field, Form, Option, Panel, button
from scoring.engine.taps import refuse
from scoring.warbands import tables
from scoring.warbands.events import (
    Event,
    Events,
    FateMet,
    Following,
    Gained,
    Names,
    add,
    enlisted,
)
from scoring.warbands.facts import Battle, Recruit, Situation
from scoring.warbands.sheet import LEFT, Aftermath, Casualty, Fighter, Sheet
from scoring.warbands.taps import Actor, Step, StepTap, options

MOST_DEEDS, MOST_GLORY = 20, 999
OUTCOMES = {"win": "a win", "draw": "a draw", "loss": "a loss"}


class Began(Event, frozen=True, tag="began/1"):
    battle: Battle
    casualties: tuple[int, ...] = ()  # In the order in which they roll.
    hounds: tuple[int, ...] = ()

    def apply(self, sheet: Sheet) -> None:
        owed = {id: Casualty() for id in self.casualties}
        sheet.aftermaths[self.battle.key] = Aftermath(self.battle, self.hounds, owed)

    def tell(self, names: Names) -> str:
        battle = self.battle
        return f"{battle.title} was {OUTCOMES[battle.outcome]} against {battle.enemy}."


class Passed(Event, frozen=True, tag="passed/1"):
    """A game that has no steps."""

    key: int
    game: int
    title: str

    def apply(self, sheet: Sheet) -> None:
        sheet.passed[self.key] = self.game

    def tell(self, names: Names) -> str:
        return f"A game of {self.title} has no steps here."


class Fielded(Event, frozen=True, tag="fielded/1"):
    """These lines are to be paid for, whatever becomes of their fighters."""

    recruits: tuple[Recruit, ...]

    def apply(self, sheet: Sheet) -> None:
        sheet.unpaid |= {line.id: line for line in self.recruits}


class Lapsed(Event, frozen=True, tag="reinforcements.lapsed/1"):
    def apply(self, sheet: Sheet) -> None:
        sheet.reinforcing = None

    def tell(self, names: Names) -> str:
        return "No Reinforcements were bought before the next game, so their ducats are lost."


def _unpaid(sheet: Sheet, lines: Iterable[Recruit], battle: Battle) -> Iterator[Recruit]:
    for line in lines:
        old, fighter = sheet.listed.get(line.id), sheet.fighters.get(line.id)
        dearer = not old or line.cost > old.cost or line.glory > old.glory
        if dearer and line.id in battle.took_part and not (fighter and fighter.dead):
            yield line


def hound_glory(battle: Battle, hounds: Iterable[int]) -> int:
    return len(set(hounds) & set(battle.took_part) - {*battle.out, *battle.left_table})


def troops_first(sheet: Sheet, ids: Iterable[int]) -> tuple[int, ...]:
    wanted = set(ids)
    return tuple(f.id for f in sorted(sheet.living, key=lambda f: f.elite) if f.id in wanted)


def begin(sheet: Sheet, situation: Situation, battle: Battle) -> Events:
    lines = situation.mustered or situation.recruits
    if unpaid := tuple(_unpaid(sheet, lines, battle)):
        yield Fielded(unpaid)
    if sheet.reinforcing and situation.revision == sheet.revision:
        yield Lapsed()
    for recruit in lines:
        if recruit.id in battle.took_part and recruit.id not in sheet.fighters:
            yield enlisted(recruit)
    for id in battle.took_part:
        if id in sheet.fighters and sheet.fighters[id].fate == LEFT:
            yield FateMet(id, "", LEFT)
    living = sheet.living
    hounds = tuple(fighter.id for fighter in living if fighter.has(tables.GLORY_HOUND))
    yield Began(battle, troops_first(sheet, battle.out), hounds)
    yield Following(battle.key, "battle")
    yield from add("glory_earned", battle.glory, "from the game")
    yield from add("glory_earned", hound_glory(battle, hounds), tables.GLORY_HOUND)
    for fighter in living:
        if fighter.id not in battle.took_part:
            if wound := fighter.holding(tables.MINOR_WOUND):
                yield Gained("injuries", wound, fighter.id, lost=True)
        elif fighter.has(tables.TREATMENT):
            yield from add("ducats", -tables.TREATMENT_DUCATS, f"{fighter.name}'s treatment")


def _available(sheet: Sheet, situation: Situation) -> list[Fighter]:
    """With any who are on the newest list, and have yet to pass the Quartermaster."""
    new = [Fighter(r.id, r.name) for r in situation.recruits if r.id not in sheet.fighters]
    return sheet.living + new


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    battle, fighters = situation.next_battle, _available(sheet, situation)
    assert battle
    everybody, most = options(fighters), len(fighters)
    fit = tuple(str(f.id) for f in fighters if not f.has(tables.MINOR_WOUND))
    shared = tuple(Option(str(n), name) for n, name in enumerate(tables.LEADER_DEEDS))
    fields = (
        Field("took_part", "Took part", "checks", everybody, high=most, ticked=fit),
        Field("out", "Ended Out of Action", "checks", everybody, high=most),
        Field("doers", "Did a Deed", "checks", everybody, high=most),
        Field("shared", "The warband's own Deeds", "checks", shared, high=len(shared)),
        Field("deeds", "Deeds in all, if more than are ticked", "number"),
        Field("glory", "Glory, if not one for each Deed", "number", value=f"{battle.glory or ''}"),
    )
    go = button("That is how it went", "paper.tell", tone="main", key=battle.key)
    rule = "This game was played on paper, so tick what happened in it."
    return Panel("Who did what", (rule,), (Form(f"paper-{battle.key}", (go,), fields=fields),))


def tell(tap: StepTap) -> Events:
    battle, fighters = tap.situation.next_battle, _available(tap.sheet, tap.situation)
    if not battle or tap.get("key") != str(battle.key):
        refuse("That is no longer the game whose steps come next.")
    took_part = tap.fighters("took_part", fighters, "Tick only this warband's fighters.")
    if not took_part:
        refuse("Tick who took part.", "took_part")
    present = [fighter for fighter in fighters if fighter.id in took_part]
    out = tap.fighters("out", present, "Only a fighter who took part can be Out of Action.")
    doers = tap.fighters("doers", present, "Only a fighter who took part can have done a Deed.")
    shared = sum(str(n) in tap.many("shared") for n in range(len(tables.LEADER_DEEDS)))
    deeds = len(doers) + shared
    if tap.get("deeds"):
        deeds = tap.number("deeds", "The number of Deeds", 0, MOST_DEEDS)
    glory = tap.number("glory", "Glory", 0, MOST_GLORY) if tap.get("glory") else deeds
    if deeds < len(doers) + shared:
        refuse(f"What is ticked makes at least {len(doers) + shared}.", "deeds")
    told = replace(
        battle, took_part=took_part, out=out, doers=doers, deeds=deeds, leader_deeds=shared
    )
    yield from begin(tap.sheet, tap.situation, told)
    yield from add("glory_earned", glory - battle.glory, "as the player tells it")


PAPER = Step("paper", "Who did what", ask, {"tell": tell})
