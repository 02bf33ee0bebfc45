"""The rolls that a warband owes, for taking its steps on paper."""

from typing import NamedTuple

from scoring.engine.words import counted, listed
from scoring.warbands import exploration, promotions, tables
from scoring.warbands.beginning import begin
from scoring.warbands.events import enlisted
from scoring.warbands.log import Log, apply
from scoring.warbands.opening import first_list
from scoring.warbands.ruling import Position
from scoring.warbands.sheet import Sheet


class Part(NamedTuple):
    title: str
    rule: str
    rows: list[tuple[str, str]]  # Who, and what is owed. Each has a space for the result.


def _learning(sheet: Sheet) -> list[tuple[str, str]]:
    steps, rows = sheet.now, []
    for elite in sheet.elites:
        gain = promotions.due(sheet, elite)[0] if steps.learners is None else 0
        total = elite.experience + gain
        skills = sum(mark <= total for mark in tables.SKILLS_AT) - elite.advances
        owed = f"{elite.experience} + {gain} = {total}" if gain else str(total)
        rows.append((elite.name, owed + (f"; {counted(skills, 'skill')}" if skills > 0 else "")))
    return rows


def owed(sheet: Sheet) -> list[Part]:
    """Later steps are worked out as if nobody died or was promoted in the earlier ones."""
    if not (steps := sheet.current):
        return []
    parts = []
    if casualties := [sheet.fighters[id] for id in steps.casualties]:
        rows = [
            (f.name, f"D66; {counted(f.scars, 'scar')}" if f.elite else "D6") for f in casualties
        ]
        parts.append(Part("Trauma", "A Troop dies on 1 or 2.", rows))
    if steps.learners is None:
        rule = (
            f"{counted(promotions.pool(sheet), 'die', 'dice')}, all given out first. A 6 promotes. "
            f"After {tables.LONGEST_RUN} misses in a row a die counts as a 6; so far {sheet.run}."
        )
        parts.append(Part("Promotions", rule, [(f.name, "") for f in promotions.candidates(sheet)]))
    rule = "For each skill, roll 2D6 on two tables and keep one result."
    parts.append(Part("Experience and skills", rule, _learning(sheet)))
    if not (steps.reinforced or (steps.exploration and steps.exploration.kept)):
        dice, rerolls, choices = exploration.terms(sheet)
        knacks = [knack for knack in sheet.all_knacks if knack != tables.EXTRA_DICE]
        rule = f"Loot is {tables.LOOT} ducats times the total."
        rule += f" Skills: {listed(knacks)}." if knacks else ""
        rolls = f"{dice} dice, {counted(rerolls, 're-roll')}"
        parts.append(Part("Exploration", rule, [(" or ".join(map(str.title, choices)), rolls)]))
    return parts


def supposing(log: Log, now: Position) -> Sheet:
    """The rolls of a first game do not wait for the sheet to be opened."""
    battle = now.situation.next_battle
    if now.sheet.opened or not battle or battle.paper:
        return now.sheet
    sheet = log.replayed()
    apply(sheet, map(enlisted, first_list(now.situation)))
    apply(sheet, begin(sheet, now.situation, battle))
    return sheet
