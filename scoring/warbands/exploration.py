"""Exploration, up to its total and its loot, or Reinforcements in its place."""

from collections.abc import Iterator
from math import floor

from scoring.campaigns import force_limits
from scoring.engine.dice import Dice
from scoring.engine.prompts import Button, Form, Panel, button, dice_pad
from scoring.engine.taps import refuse
from scoring.engine.words import counted, listed
from scoring.warbands import tables
from scoring.warbands.events import Event, Events, Gained, Names, add, steps_of
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import Exploration, Sheet
from scoring.warbands.tables import CIRCLE_BACK, DUPLICATE, LUCKY, REROLL, SEEK, SET_DICE
from scoring.warbands.taps import Actor, Step, StepTap

SHIFTS = {SEEK: 1, CIRCLE_BACK: -1}


def under_way(sheet: Sheet) -> Exploration:
    """The Exploration that the event now being applied belongs to, or else the current one."""
    exploration = (sheet.following or sheet.now).exploration
    assert exploration
    return exploration


class Reinforced(Event, frozen=True, tag="reinforced/1"):
    allowance: int

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).reinforced, steps_of(sheet).allowance = True, self.allowance
        sheet.reinforcing = steps_of(sheet)

    def tell(self, names: Names) -> str:
        spend = counted(self.allowance, "ducat")
        return f"The warband calls for Reinforcements, and may spend {spend}."


class SetOut(Event, frozen=True, tag="exploration.set_out/1"):
    table: str
    size: int
    rerolls: int
    knacks: tuple[str, ...] = ()

    def apply(self, sheet: Sheet) -> None:
        begun = Exploration(self.table, self.size, self.rerolls, list(self.knacks))
        steps_of(sheet).exploration = begun

    def tell(self, names: Names) -> str:
        return f"The warband explores the {self.table.title()} table with {self.size} dice."


class DieRolled(Event, frozen=True, tag="exploration.rolled/1"):
    """The next die that is owed: a re-roll, Lucky's spare, or else a new one."""

    dice: Dice

    def apply(self, sheet: Sheet) -> None:
        explored = under_way(sheet)
        if explored.rerolling is not None:
            explored.faces[explored.rerolling], explored.rerolling = self.dice.total, None
        elif explored.spare == 0:
            explored.spare = self.dice.total
        else:
            explored.faces.append(self.dice.total)

    def tell(self, names: Names) -> str:
        return f"Exploration: {self.dice}."


class RerollChosen(Event, frozen=True, tag="exploration.reroll/1"):
    place: int
    face: int
    by_knack: bool = False

    def apply(self, sheet: Sheet) -> None:
        explored = under_way(sheet)
        explored.rerolling = self.place
        if self.by_knack:
            explored.knacks.remove(REROLL)
        else:
            explored.rerolls -= 1
            explored.rerolled.add(self.place)

    def tell(self, names: Names) -> str:
        return f"A {self.face} is to be rolled again."


class KnackUsed(Event, frozen=True, tag="exploration.knack/1"):
    knack: str
    faces: tuple[int, ...]  # As they are afterwards.
    shift: int = 0
    spare: int | None = None

    def apply(self, sheet: Sheet) -> None:
        explored = under_way(sheet)
        explored.faces, explored.shift, explored.spare = list(self.faces), self.shift, self.spare
        if self.spare is None:
            explored.knacks.remove(self.knack)

    def tell(self, names: Names) -> str:
        if self.spare is not None:
            return f"{self.knack}: a spare die is to be rolled."
        return f"{self.knack} makes it {working(self.faces, self.shift)}."


class TotalKept(Event, frozen=True, tag="exploration.kept/1"):
    working: str
    finds: bool = False  # Whether there is a reward to give.

    def apply(self, sheet: Sheet) -> None:
        under_way(sheet).kept, under_way(sheet).rewarded = True, not self.finds

    def tell(self, names: Names) -> str:
        return f"Exploration comes to {self.working}."


def working(faces: list[int] | tuple[int, ...], shift: int) -> str:
    more = f" {'+' if shift > 0 else '−'} {abs(shift)}" if shift else ""
    return f"{' + '.join(map(str, faces))}{more} = {sum(faces) + shift}"


def game_number(sheet: Sheet) -> int:
    return sheet.now.battle.number + sheet.head_start


def terms(sheet: Sheet) -> tuple[int, int, tuple[str, ...]]:
    """The dice, the re-rolls that need no skill, and the tables to choose from."""
    dice, choices = tables.exploration(game_number(sheet))
    extra = sheet.all_knacks.count(tables.EXTRA_DICE)
    return dice + extra, 1 + (sheet.now.battle.outcome == "win"), choices


def _allowance(sheet: Sheet) -> int:
    limit, _ = force_limits(game_number(sheet) + 1)
    return max(floor(limit - sum(fighter.cost for fighter in sheet.living)), 0)


def _ask_which(sheet: Sheet) -> Panel:
    dice, rerolls, choices = terms(sheet)
    rerolls += sheet.all_knacks.count(REROLL)
    explore = tuple(
        button(f"Explore the {table.title()} table", "exploration.start", tone="main", table=table)
        for table in choices
    )
    instead = button(
        f"Give up {counted(max(sheet.ducats, 0), 'ducat')} and all stored kit, "
        f"to spend {_allowance(sheet)}",
        "exploration.reinforce",
    )
    rule = (
        f"{dice} dice and {counted(rerolls, 're-roll')}. "
        f"Loot is {tables.LOOT} ducats times the total, and an exact total finds its location."
    )
    forms = (
        Form("explore", explore),
        Form("reinforce", (instead,), "Call for Reinforcements instead", layout="fold"),
    )
    return Panel("Exploration", (rule,), forms)


def _owes_a_die(explored: Exploration) -> bool:
    short = len(explored.faces) < explored.size
    return short or explored.rerolling is not None or explored.spare == 0


def _can_reroll(explored: Exploration, place: int) -> bool:
    return explored.rerolls > 0 and place not in explored.rerolled


def _each_die(explored: Exploration, do: str, more: str = "") -> list[Button]:
    return [
        Button(str(face), do, f"{do} place={place}{more}")
        for place, face in enumerate(explored.faces)
    ]


def _knack_forms(explored: Exploration) -> Iterator[Form]:
    do = "exploration.use"
    for knack in dict.fromkeys(explored.knacks):
        named = f" knack={tables.KNACKS.index(knack)}"
        key = f"knack{tables.KNACKS.index(knack)}"
        if knack == DUPLICATE:
            dice = tuple(_each_die(explored, do, named))
            yield Form(key, dice, "Duplicate: add a copy of a die", layout="fold")
        elif knack == SET_DICE:
            turns = tuple(
                Button(
                    f"{old} → {new}",
                    do,
                    f"{do} place={explored.faces.index(old)}{named} face={new}",
                )
                for old in sorted(set(explored.faces))
                for new in range(1, 7)
                if new != old
            )
            yield Form(key, turns, "Set Dice: choose a die's face", layout="fold")
        elif knack in SHIFTS:
            yield Form(key, (Button(f"{knack}: {SHIFTS[knack]:+}", do, do + named),))
        elif knack == LUCKY:
            yield Form(key, (Button("Lucky: roll a spare die", do, do + named),))


def found(sheet: Sheet, explored: Exploration) -> tables.Location | None:
    location = tables.LOCATIONS[explored.table].get(explored.total)
    return location if location and location.name not in sheet.finds else None


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    if not (explored := sheet.now.exploration):
        return _ask_which(sheet)
    title, faces = f"Exploring the {explored.table.title()} table", explored.faces
    so_far = (f"So far: {listed(map(str, faces))}.",) if faces else ()
    if _owes_a_die(explored):
        label = "The spare" if explored.spare == 0 else f"Die {len(faces) + 1} of {explored.size}"
        if explored.rerolling is not None:
            label = f"The {faces[explored.rerolling]}, again"
        return Panel(title, so_far, (dice_pad("die", "exploration.roll", label, 1, 6),))
    if explored.spare:
        swaps = (*_each_die(explored, "exploration.swap"), button("None", "exploration.swap"))
        label = f"Which die does the spare {explored.spare} replace?"
        return Panel(title, so_far, (Form("swap", swaps, label, layout="pad"),))
    location = found(sheet, explored)
    prize = f"{tables.LOOT * explored.total} ducats, " + (location.name if location else "no find")
    keep_it = button(f"Keep {explored.total}", "exploration.keep", tone="main", note=prize)
    forms = [Form("keep", (keep_it,))]
    again = tuple(
        die
        for place, die in enumerate(_each_die(explored, "exploration.reroll"))
        if _can_reroll(explored, place) or REROLL in explored.knacks
    )
    if again:
        left = explored.rerolls + explored.knacks.count(REROLL)
        forms.append(Form("reroll", again, f"Or tap a die to re-roll ({left} left)", layout="pad"))
    return Panel(title, (working(faces, explored.shift),), (*forms, *_knack_forms(explored)))


def _not_yet_begun(tap: StepTap) -> None:
    if tap.sheet.now.exploration:
        refuse("The warband is already exploring. Undo that first.")


def start(tap: StepTap) -> Events:
    _not_yet_begun(tap)
    dice, rerolls, choices = terms(tap.sheet)
    wrong = f"After this game the warband can explore only: {listed(map(str.title, choices))}."
    knacks = tuple(knack for knack in tap.sheet.all_knacks if knack != tables.EXTRA_DICE)
    yield SetOut(tap.choice("table", choices, wrong), dice, rerolls, knacks)


def reinforce(tap: StepTap) -> Events:
    _not_yet_begun(tap)
    yield Reinforced(_allowance(tap.sheet))
    yield from add("ducats", -max(tap.sheet.ducats, 0), "for Reinforcements")


def _rolled(tap: StepTap, *, spare: bool = False) -> Exploration:
    explored = tap.sheet.now.exploration
    if not explored or _owes_a_die(explored):
        refuse("Roll every die first.")
    if bool(explored.spare) != spare:
        refuse("There is no spare die." if spare else "Say what becomes of the spare die first.")
    return explored


def _place(tap: StepTap, explored: Exploration) -> int:
    return tap.number("place", "A die's place", 0, len(explored.faces) - 1)


def roll(tap: StepTap) -> Events:
    explored = tap.sheet.now.exploration
    if not (explored and _owes_a_die(explored)):
        refuse("No Exploration die is owed.")
    dice = tap.dice(1, 6)
    yield DieRolled(dice)
    while dice.by_app and _owes_a_die(explored):
        yield DieRolled(tap.dice(1, 6))


def reroll(tap: StepTap) -> Events:
    explored = _rolled(tap)
    place = _place(tap, explored)
    usual = _can_reroll(explored, place)
    if not (usual or REROLL in explored.knacks):
        refuse("Re-roll a different die." if explored.rerolls > 0 else "No re-roll is left.")
    yield RerollChosen(place, explored.faces[place], by_knack=not usual)


def use(tap: StepTap) -> Events:
    explored = _rolled(tap)
    knack = tables.KNACKS[tap.number("knack", "The skill", 0, len(tables.KNACKS) - 1)]
    if knack not in explored.knacks or knack == REROLL:
        refuse(f"The warband has no {knack} to use here.")
    faces = list(explored.faces)
    if knack == DUPLICATE:
        faces.append(faces[_place(tap, explored)])
    elif knack == SET_DICE:
        faces[_place(tap, explored)] = tap.number("face", "A die's face", 1, 6)
    shift = explored.shift + SHIFTS.get(knack, 0)
    yield KnackUsed(knack, tuple(faces), shift, 0 if knack == LUCKY else None)


def swap(tap: StepTap) -> Events:
    explored = _rolled(tap, spare=True)
    faces = list(explored.faces)
    if tap.get("place") and explored.spare:
        faces[_place(tap, explored)] = explored.spare
    yield KnackUsed(LUCKY, tuple(faces), explored.shift)


def keep(tap: StepTap) -> Events:
    sheet, explored = tap.sheet, _rolled(tap)
    location = found(sheet, explored)
    yield TotalKept(working(explored.faces, explored.shift), bool(location and location.rewards))
    yield from add("ducats", tables.LOOT * max(explored.total, 0), "loot")
    if location:
        yield Gained("finds", location.name)
    if tables.MANNA in sheet.finds:
        yield from add("ducats", tables.MANNA_DUCATS, tables.MANNA)


EXPLORATION = Step(
    "exploration",
    "Exploration",
    ask,
    {f.__name__: f for f in (start, reinforce, roll, reroll, use, swap, keep)},
)
