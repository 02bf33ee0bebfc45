"""What a location gives, and the two finds that are kept until they are needed."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from scoring.engine.prompts import Field, Form, Option, Panel, button, dice_pad
from scoring.engine.taps import refuse
from scoring.warbands import tables
from scoring.warbands.events import Added, Event, Events, Following, Gained, Names, add
from scoring.warbands.exploration import under_way
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import Sheet
from scoring.warbands.skills import new_skill
from scoring.warbands.taps import Actor, Step, StepTap, options

ANSWER = "find.answer"
DRINKERS = 2


class RewardChosen(Event, frozen=True, tag="reward.chosen/1"):
    place: int
    words: str = ""
    given: bool = False

    def apply(self, sheet: Sheet) -> None:
        under_way(sheet).reward, under_way(sheet).rewarded = self.place, self.given

    def tell(self, names: Names) -> str:
        return self.words


def _location(sheet: Sheet) -> tables.Location:
    explored = sheet.now.exploration
    assert explored
    return tables.LOCATIONS[explored.table][explored.total]


def _form(*fields: Field) -> Form:
    return Form("reward", (button("Take it", ANSWER, tone="main"),), fields=fields)


def _drinkers(tap: StepTap, why: str) -> Events:
    elites = tap.sheet.elites
    chosen = tap.fighters("elites", elites, "Choose among the warband's Elites.")
    if len(chosen) != min(DRINKERS, len(elites)):
        refuse("Tick two Elites.", "elites")
    for id in chosen:
        yield from add("experience", tap.sheet.fighters[id].can_gain(1), why, id)


def _books_sold(tap: StepTap, why: str) -> Events:
    dice = tap.dice(6, 6)
    yield Added("ducats", 10 * dice.total, f"{why}: {dice}")


def _books_burnt(tap: StepTap, why: str) -> Events:
    dice = tap.dice(1, 3)
    yield Added("glory_earned", 3 + dice.total, f"{why}: {dice}")


def _treasure(tap: StepTap, why: str) -> Events:
    dice = tap.dice(1, 3)
    yield Added("points", dice.total, f"{why}: {dice}")


def _tradable(sheet: Sheet) -> int:
    return max(min(sheet.glory, tables.MOST_GLORY_TRADED), 0)


def _ask_visit(sheet: Sheet) -> Form:
    amounts = tuple(button(str(n), ANSWER, glory=n) for n in range(_tradable(sheet) + 1))
    return Form("reward", amounts, "How much Glory to give up", layout="pad")


def _visit(tap: StepTap, why: str) -> Events:
    glory = tap.number("glory", "The Glory given up", 0, _tradable(tap.sheet))
    yield from add("glory_spent", glory, why)
    yield from add("points", glory, why)


def _fruit(tap: StepTap, why: str) -> Events:
    if tap.sheet.living:
        yield new_skill(tap, tap.fighter(tap.sheet.living, "Choose who eats it."))


class Question(NamedTuple):
    ask: Callable[[Sheet], Form]
    answer: Callable[[StepTap, str], Events]


QUESTIONS = {
    "drinkers": Question(
        lambda s: _form(Field("elites", "Which two", "checks", options(s.elites), high=DRINKERS)),
        _drinkers,
    ),
    "books_sold": Question(lambda _: dice_pad("reward", ANSWER, "The total", 6, 6), _books_sold),
    "books_burnt": Question(lambda _: dice_pad("reward", ANSWER, "The roll", 1, 3), _books_burnt),
    "treasure": Question(lambda _: dice_pad("reward", ANSWER, "The roll", 1, 3), _treasure),
    "visit": Question(_ask_visit, _visit),
    "fruit": Question(
        lambda s: _form(
            Field("fighter", "Who", "select", options(s.living)), Field("name", "The skill", "text")
        ),
        _fruit,
    ),
}


def ask(sheet: Sheet, situation: Situation, actor: Actor) -> Panel:
    location, chosen = _location(sheet), under_way(sheet).reward
    if chosen is not None:
        reward = location.rewards[chosen]
        return Panel(location.name, (f"{reward.label}.",), (QUESTIONS[reward.asks].ask(sheet),))
    choices = tuple(button(r.label, "find.choose", place=n) for n, r in enumerate(location.rewards))
    rule = "The book says what is here, and who may take it."
    return Panel(location.name, (rule,), (Form("rewards", choices, "Choose one"),))


def _take(location: tables.Location, place: int) -> Events:
    reward = location.rewards[place]
    said = "" if reward.ducats or reward.glory or reward.knack else f"{reward.label}."
    yield RewardChosen(place, said, given=not reward.asks)
    yield from add("ducats", reward.ducats, location.name)
    yield from add("glory_earned", reward.glory, location.name)
    if reward.knack:
        yield Gained("knacks", reward.knack)


def go_on(sheet: Sheet) -> Events:
    """A location with one reward leaves nothing to choose."""
    location, explored = _location(sheet), sheet.now.exploration
    if len(location.rewards) == 1 and explored and explored.reward is None:
        yield Following(sheet.now.battle.key, "find")
        yield from _take(location, 0)


def choose(tap: StepTap) -> Events:
    location = _location(tap.sheet)
    if under_way(tap.sheet).reward is not None:
        refuse("The choice has been made. Undo it first.")
    yield from _take(location, tap.number("place", "The choice", 0, len(location.rewards) - 1))


def answer(tap: StepTap) -> Events:
    location, place = _location(tap.sheet), under_way(tap.sheet).reward
    if place is None:
        refuse("Choose what to take first.")
    yield from QUESTIONS[location.rewards[place].asks].answer(tap, location.name)
    yield RewardChosen(place, given=True)


_CURES = (tables.WORKSHOP, tables.MACHINES)


def _patients(sheet: Sheet, cure: str) -> dict[str, tuple[int, str]]:
    """By a value for the form, each fighter's id with any injury that would go with its scar."""
    if cure not in sheet.finds or cure in sheet.used:
        return {}
    return {
        f"{fighter.id}:{injury}": (fighter.id, injury)
        for fighter in sheet.living
        if fighter.scars > 0
        for injury in (fighter.injuries if cure == tables.MACHINES else []) or [""]
    }


def cure_forms(sheet: Sheet) -> Iterator[Form]:
    for place, name in enumerate(_CURES):
        if patients := _patients(sheet, name):
            choices = tuple(
                Option(value, f"{sheet.fighters[id].name}: {injury or 'a scar'}")
                for value, (id, injury) in patients.items()
            )
            go = button("Remove it", "cure.use", place=place)
            field = Field("patient", "Whose", "select", choices)
            yield Form(f"cure{place}", (go,), f"Use the {name}, once", (field,), "fold")


def cure(tap: StepTap) -> Events:
    name = _CURES[tap.number("place", "The find", 0, len(_CURES) - 1)]
    patients = _patients(tap.sheet, name)
    id, injury = patients[tap.choice("patient", patients, "Choose a fighter with a scar.")]
    yield Gained("used", name)
    yield Added("scars", -1, fighter=id)
    if injury:
        yield Gained("injuries", injury, id, lost=True)


FIND = Step("find", "Exploration", ask, {"choose": choose, "answer": answer})
