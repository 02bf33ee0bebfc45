"""The referee may overrule any figure, with a reason: factions and items make many exceptions."""

from collections.abc import Iterator

from scoring.engine.prompts import REASON, Field, Form, Option, button
from scoring.engine.taps import refuse
from scoring.warbands import promotions, tables
from scoring.warbands.beginning import begin
from scoring.warbands.events import (
    Added,
    Event,
    Events,
    FateMet,
    Figure,
    Following,
    Gained,
    Kind,
    Names,
    Ranked,
    Remarked,
    steps_of,
)
from scoring.warbands.facts import Situation
from scoring.warbands.sheet import LEFT, Fighter, Sheet
from scoring.warbands.taps import MOST_DUCATS, Command, StepTap, options

_FIGHTER_FIGURES: dict[Figure, str] = {
    "experience": "Experience",
    "scars": "Scars",
    "spare_scars": "Scars that items let it bear beyond the usual",
    "most_experience": "The most experience it can have (0 is no limit)",
}
_STANDINGS = {
    "elite": "An Elite",
    "troop": "A Troop",
    "never": "A Troop that is never promoted",
    "dead": "Dead",
    "left": "No longer with the warband",
    "alive": "Alive, and with the warband",
}
_KINDS: dict[Kind, str] = {
    "skills": "A fighter's skill",
    "injuries": "A fighter's injury",
    "traits": "Something else on a fighter's record",
    "finds": "A find",
    "knacks": "An Exploration skill of the warband's",
}
_HIGHEST = {"ducats": MOST_DUCATS, "allowance": MOST_DUCATS, "size": 20, "pool": 50}
_USUAL_HIGHEST = 999


class Dropped(Event, frozen=True, tag="dropped/1"):
    dropped: bool = True

    def apply(self, sheet: Sheet) -> None:
        steps_of(sheet).dropped = self.dropped

    def tell(self, names: Names) -> str:
        return "The rest of that game's steps are skipped." if self.dropped else ""


def _figures(sheet: Sheet) -> dict[Figure, tuple[str, int]]:
    """The warband's figures that can be overruled now, each with its label and its value."""
    figures: dict[Figure, tuple[str, int]] = {
        "ducats": ("Ducats in the strongbox", sheet.ducats),
        "glory_spent": ("Glory unspent", sheet.glory),
        "glory_earned": ("Glory earned", sheet.glory_earned),
        "run": ("Promotion dice missed in a row", sheet.run),
        "head_start": ("Games counted for a latecomer", sheet.head_start),
    }
    if sheet.aftermaths:
        figures["points"] = "Campaign points from finds", sheet.points
    if steps := sheet.current:
        if steps.learners is None and steps.assigned == steps.unrolled:
            figures["pool"] = "Promotion dice", promotions.pool(sheet)
        if steps.reinforced:
            figures["allowance"] = "Ducats for Reinforcements", steps.allowance
        if (explored := steps.exploration) and not explored.kept:
            figures["size"] = "Exploration dice", explored.size
            figures["rerolls"] = "Exploration re-rolls left", explored.rerolls
    return figures


def _menu(name: str, label: str, choices: dict[str, str]) -> Field:
    return Field(name, label, "select", tuple(Option(*pair) for pair in choices.items()))


def _form(name: str, label: str, *fields: Field) -> Form:
    go = button("Overrule", f"overrule.{name}")
    return Form(f"overrule-{name}", (go,), label, (*fields, REASON), "fold")


def _held(sheet: Sheet) -> dict[str, tuple[str, Gained]]:
    """All that could be taken away, by a value for the form, with a label and the event."""
    owners: list[tuple[int, str, object, tuple[Kind, ...]]] = [
        *((f.id, f.name, f, ("skills", "injuries", "traits")) for f in sheet.living),
        (0, "The warband", sheet, ("finds", "knacks")),
    ]
    return {
        f"{id}:{kind}:{name}": (f"{whose}: {name}", Gained(kind, name, id, lost=True))
        for id, whose, owner, kinds in owners
        for kind in kinds
        for name in getattr(owner, kind)
    }


def forms(sheet: Sheet, situation: Situation) -> Iterator[Form]:
    value = Field("value", "Should be", "number")
    who = Field("fighter", "Who", "select", options(sheet.living))
    if sheet.opened:
        figures = {str(k): f"{label}: {now}" for k, (label, now) in _figures(sheet).items()}
        yield _form(
            "figure", "One of the warband's figures", _menu("figure", "Which", figures), value
        )
        which = _menu("figure", "Which", {str(k): v for k, v in _FIGHTER_FIGURES.items()})
        yield _form("fighter", "A fighter's experience or scars", who, which, value)
        anybody = Field("fighter", "Who", "select", options(sheet.fighters.values()))
        is_now = _menu("standing", "Is now", _STANDINGS)
        yield _form("standing", "A fighter's rank, or life", anybody, is_now)
        yield _form(
            "give",
            "Give a skill, an injury or a find",
            _menu("kind", "What", {str(kind): label for kind, label in _KINDS.items()}),
            Field("name", "Its name", "text"),
            Field("fighter", "To", "select", who.options, blank="The warband"),
        )
    if held := {key: label for key, (label, _) in _held(sheet).items()}:
        yield _form("take", "Take one away", _menu("held", "Which", held))
    if sheet.opened and (sheet.current or situation.next_battle):
        yield _form("skip", "Skip the rest of this game's steps")


def _ruled(tap: StepTap, what: str, fighter: int = 0) -> Remarked:
    return Remarked(f"The referee overrules {what}: {tap.reason()}", fighter)


def _new_value(tap: StepTap, figure: str, now: int) -> int:
    value = tap.number("value", "The figure", 0, _HIGHEST.get(figure, _USUAL_HIGHEST))
    if value == now:
        refuse(f"It is {now} already.", "value")
    return value


def figure(tap: StepTap) -> Events:
    sheet, figures = tap.sheet, _figures(tap.sheet)
    key = tap.choice("figure", figures, "Choose a figure.")
    label, now = figures[key]
    value = _new_value(tap, key, now)
    if (
        key == "size"
        and sheet.now.exploration
        and value < len(sheet.now.exploration.faces) + (not value)
    ):
        refuse("More dice than that have been rolled, or are needed.", "value")
    yield _ruled(tap, f"“{label}”, from {now} to {value}")
    if key in ("pool", "allowance", "size", "rerolls", "points"):
        # Campaign points are dated by a game.
        yield Following((sheet.current or [*sheet.aftermaths.values()][-1]).battle.key, "ruling")
    yield Added(key, now - value if key == "glory_spent" else value - now)


def fighter_figure(tap: StepTap) -> Events:
    fighter = tap.fighter(tap.sheet.living, "Choose who.")
    key = tap.choice("figure", _FIGHTER_FIGURES, "Choose a figure.")
    now = getattr(fighter, key)
    value = _new_value(tap, key, now)
    yield _ruled(
        tap, f"{fighter.name}'s “{_FIGHTER_FIGURES[key]}”, from {now} to {value}", fighter.id
    )
    yield Added(key, value - now, fighter=fighter.id)


def standing(tap: StepTap) -> Events:
    fighter = tap.fighter(tap.sheet.fighters.values(), "Choose who.")
    chosen = tap.choice("standing", _STANDINGS, "Choose what it now is.")
    fates = {"dead": "Dead, by the referee's ruling", "left": LEFT, "alive": ""}
    yield _ruled(tap, f"what {fighter.name} is", fighter.id)
    if chosen in fates:
        yield FateMet(fighter.id, fates[chosen], fighter.fate)
    else:
        yield Ranked(fighter.id, chosen == "elite", chosen != "never")


def _spelt_as_known(kind: Kind, typed: str) -> str:
    finds = [place.name for table in tables.LOCATIONS.values() for place in table.values()]
    known = {tables.plain(name): name for name in (finds if kind == "finds" else tables.KNACKS)}
    if kind == "knacks" and tables.plain(typed) not in known:
        refuse(f"The Exploration skills are {', '.join(tables.KNACKS)}.", "name")
    return known.get(tables.plain(typed), typed)


def give(tap: StepTap) -> Events:
    kind = tap.choice("kind", _KINDS, "Choose what to give.")
    name = tap.line("name", "Type its name.")
    fighter: Fighter | None = None
    if kind in ("finds", "knacks"):
        name = _spelt_as_known(kind, name)
    else:
        fighter = tap.fighter(tap.sheet.living, "Choose who gets it.")
    yield _ruled(tap, f"the sheet, to add {name}", fighter.id if fighter else 0)
    yield Gained(kind, name, fighter.id if fighter else 0)


def take(tap: StepTap) -> Events:
    held = _held(tap.sheet)
    _, loss = held[tap.choice("held", held, "Choose what to take away.")]
    yield _ruled(tap, f"the sheet, to remove {loss.name}", loss.fighter)
    yield loss


def skip(tap: StepTap) -> Events:
    """The game's Glory is kept."""
    steps, battle = tap.sheet.current, tap.situation.next_battle
    yield _ruled(tap, "the steps")
    if not steps:
        yield from begin(tap.sheet, tap.situation, battle or refuse("No steps are waiting."))
    yield Following(tap.sheet.now.battle.key, "ruling")
    yield Dropped()


COMMANDS: dict[str, Command] = {
    "figure": figure,
    "fighter": fighter_figure,
    "standing": standing,
    "give": give,
    "take": take,
    "skip": skip,
}
