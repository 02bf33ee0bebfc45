"""Promotion dice, and the experience that follows them."""

from collections.abc import Iterator

from scoring.engine.dice import Dice
from scoring.engine.prompts import Form, Item, Listing, Panel, button, dice_pad
from scoring.engine.taps import refuse
from scoring.engine.words import counted, listed
from scoring.warbands import tables
from scoring.warbands.events import (
    Event,
    Events,
    Following,
    Gained,
    Names,
    Ranked,
    add,
    steps_of,
)
from scoring.warbands.facts import Battle, Situation
from scoring.warbands.sheet import Fighter, Sheet
from scoring.warbands.taps import Actor, Step, StepTap

PROMOTES, FREE_DICE = 6, 2


class DieAssigned(Event, frozen=True, tag="promotion.assigned/1"):
    fighter: int

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).assigned[self.fighter] += 1
        steps_of(sheet).unrolled[self.fighter] += 1

    def tell(self, names: Names) -> str:
        return f"{names[self.fighter]} is given a promotion die."


class PromotionRolled(Event, frozen=True, tag="promotion.rolled/1"):
    fighter: int
    dice: Dice | None  # None counts as a 6, after a run of misses.
    hit: bool = False

    def apply(self, sheet: Sheet) -> None:
        unrolled = steps_of(sheet).unrolled
        unrolled[self.fighter] = 0 if self.hit else unrolled[self.fighter] - 1

    def tell(self, names: Names) -> str:
        if not self.dice:
            return f"After so many misses, {names[self.fighter]}'s promotion die counts as a 6."
        return f"{names[self.fighter]} rolls {self.dice} for promotion."


class ExperienceGiven(Event, frozen=True, tag="experience.given/1"):
    learners: tuple[int, ...]  # With the dead, who would have had their share.

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).learners = self.learners


def _show_offs(sheet: Sheet) -> int:
    return sum(fighter.has(tables.SHOW_OFF) for fighter in sheet.living)


def pool(sheet: Sheet) -> int:
    """`Aftermath.pool` is what the referee has added."""
    return max(1 + sheet.now.battle.deeds + _show_offs(sheet) + sheet.now.pool, 0)


def _barred(sheet: Sheet, fighter: Fighter) -> str:
    """Why it can take no die."""
    if fighter.elite:
        return "" if fighter.has(tables.HEAD_WOUND) else f"{fighter.name} is an Elite already."
    if not fighter.promotable:
        return f"{fighter.name} is of a kind that is never promoted."
    if not sheet.has_room_for_an_elite:
        return f"Nobody is promoted once a warband has {tables.MOST_ELITES} Elites."
    return ""


def candidates(sheet: Sheet) -> list[Fighter]:
    return [fighter for fighter in sheet.living if not _barred(sheet, fighter)]


def _to_assign(sheet: Sheet) -> int:
    """Once a die is rolled, no more are assigned."""
    steps = sheet.now
    if not candidates(sheet) or steps.assigned != steps.unrolled:
        return 0
    return max(pool(sheet) - steps.assigned.total(), 0)


def _next_to_roll(sheet: Sheet) -> Fighter | None:
    owed = (sheet.fighters[id] for id, dice in sheet.now.unrolled.items() if dice)
    return next((f for f in owed if not (f.fate or _barred(sheet, f))), None)


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    steps, misses = sheet.now, tables.LONGEST_RUN - sheet.run
    run = "The first die counts as a 6."
    if misses > 0:
        run = f"After {counted(misses, 'more miss', 'more misses')} in a row, a die counts as a 6."
    if left := _to_assign(sheet):
        sources = {
            "Deeds": steps.battle.deeds,
            "Show Off": _show_offs(sheet),
            "a ruling": steps.pool,
        }
        sums = listed(["1 for the game", *(f"{n} for {why}" for why, n in sources.items() if n)])
        takers = tuple(
            button(f.name, "promotions.assign", note="⚅" * steps.assigned[f.id], fighter=f.id)
            for f in candidates(sheet)
        )
        rules = (
            f"{counted(pool(sheet), 'die', 'dice')}: {sums}. They are rolled in the order given.",
            run,
        )
        label = f"Tap who takes each die: {left} to give"
        return Panel("Promotions", rules, (Form("assign", takers, label),))
    fighter = _next_to_roll(sheet)
    assert fighter
    pad = dice_pad("promotion", "promotions.roll", fighter.name, 1, 6, fighter=str(fighter.id))
    owed = tuple(
        Item(sheet.fighters[id].name, note=counted(dice, "die", "dice"))
        for id, dice in steps.unrolled.items()
        if dice
    )
    aim = "A 6 lets it gain experience again." if fighter.elite else "A 6 promotes."
    return Panel("Promotions", (f"{aim} {run}",), (pad,), (Listing("To roll", owed),))


def assign(tap: StepTap) -> Events:
    sheet = tap.sheet
    fighter = tap.fighter(sheet.living, "Choose one of the warband's Troops.")
    if why := _barred(sheet, fighter):
        refuse(why)
    if not _to_assign(sheet):
        refuse("Every die has been given out.")
    has = sheet.now.assigned[fighter.id]
    troops = (troop for troop in candidates(sheet) if not troop.elite)
    if has >= FREE_DICE and any(sheet.now.assigned[troop.id] < has for troop in troops):
        refuse(f"{fighter.name} can take another die only once every Troop has {has}.")
    yield DieAssigned(fighter.id)


def _rolled(sheet: Sheet, fighter: Fighter, dice: Dice | None) -> Events:
    hit = dice is None or dice.total == PROMOTES
    yield PromotionRolled(fighter.id, dice, hit)
    yield from add("run", -sheet.run if hit else 1)
    if hit and fighter.elite:
        yield Gained("injuries", fighter.holding(tables.HEAD_WOUND), fighter.id, lost=True)
    elif hit:
        yield Ranked(fighter.id, elite=True)


def roll(tap: StepTap) -> Events:
    if _to_assign(tap.sheet):
        refuse("Give out every die before any is rolled.")
    fighter = _next_to_roll(tap.sheet)
    if not fighter or tap.get("fighter") != str(fighter.id):
        refuse("That die is not the next to be rolled.")
    yield from _rolled(tap.sheet, fighter, tap.dice(1, 6))


def earnings(battle: Battle, fighter: Fighter) -> Iterator[tuple[int, str]]:
    """The experience that a game itself gives an Elite, with the reasons."""
    if fighter.id in battle.took_part:
        yield 1, "taking part"
        if fighter.id in battle.doers:
            yield 1, "a Deed"
    if fighter.leader and battle.leader_deeds:
        yield battle.leader_deeds, "leading"


def due(sheet: Sheet, elite: Fighter) -> tuple[int, str]:
    """The experience that it gains from the current steps, and why."""
    earned = list(earnings(sheet.now.battle, elite))
    others = (other for other in sheet.elites if other is not elite)
    earned += [(1, tables.WAR_STORIES) for other in others if other.has(tables.WAR_STORIES)]
    return elite.can_gain(sum(amount for amount, _ in earned)), listed(why for _, why in earned)


def go_on(sheet: Sheet) -> Events:
    """What needs no tap: a die that counts as a 6, and experience once no die is left."""
    if _to_assign(sheet):
        return
    while (fighter := _next_to_roll(sheet)) and sheet.run >= tables.LONGEST_RUN:
        yield Following(sheet.now.battle.key, "promotions")
        yield from _rolled(sheet, fighter, None)
    if fighter:
        return
    yield Following(sheet.now.battle.key, "experience")
    yield ExperienceGiven(tuple(f.id for f in sheet.fighters.values() if f.elite))
    for elite in sheet.elites:
        yield from add("experience", *due(sheet, elite), elite.id)


PROMOTIONS = Step("promotions", "Promotions", ask, {"assign": assign, "roll": roll})
