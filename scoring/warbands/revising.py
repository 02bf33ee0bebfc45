"""A game that changed after its steps. Dice stand, and the referee rules on the rest."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from hashlib import blake2b
from typing import NamedTuple

from scoring.engine.prompts import Form, Item, Listing, Panel, button
from scoring.engine.taps import refuse
from scoring.warbands.beginning import OUTCOMES, hound_glory, troops_first
from scoring.warbands.events import (
    Added,
    Effect,
    Event,
    Events,
    FateMet,
    Following,
    Gained,
    Names,
    Remarked,
    add,
    steps_of,
)
from scoring.warbands.facts import Battle, Situation
from scoring.warbands.overruling import Dropped
from scoring.warbands.promotions import earnings
from scoring.warbands.sheet import Aftermath, Casualty, Sheet
from scoring.warbands.skills import SkillKept
from scoring.warbands.tables import HEAD_WOUND, TREATMENT, TREATMENT_DUCATS
from scoring.warbands.taps import StepTap

WHY = "the game was corrected"
# What was bought stays bought.
_NOT_TAKEN_BACK = ("quartermaster", "withdrawn")


class Reviewed(Event, frozen=True, tag="reviewed/1"):
    """The steps now follow from this battle, or with none from a game that does not count."""

    battle: Battle | None
    owed: tuple[int, ...] = ()  # Who now rolls for Trauma.
    spared: tuple[int, ...] = ()  # Who no longer does.

    def apply(self, sheet: Sheet) -> None:
        steps = steps_of(sheet)
        steps.counts, steps.battle = self.battle is not None, self.battle or steps.battle
        steps.effects.pop("withdrawn", None)
        steps.casualties |= {id: Casualty() for id in self.owed}
        for id in self.spared:
            steps.casualties.pop(id, None)

    def tell(self, names: Names) -> str:
        return " ".join(f"{names[id]} is to roll for Trauma." for id in self.owed)


class Revision(NamedTuple):
    steps: Aftermath
    findings: list[str]  # What has changed, and what no longer follows.
    amend: list[Event]  # The ruling that makes the sheet follow the game.
    stand: list[Event]  # The ruling that leaves it as it is.

    @property
    def digest(self) -> str:
        return blake2b(repr(self.amend).encode(), digest_size=6).hexdigest()


def _reversed(effects: Iterable[Effect]) -> list[Effect]:
    return [effect.reverse() for effect in list(effects)[::-1]]


def _withdrawal(sheet: Sheet, steps: Aftermath, why: str) -> Revision:
    key = steps.battle.key
    made = (e for step, some in steps.effects.items() if step not in _NOT_TAKEN_BACK for e in some)
    # The run of misses has gone on through later games' dice, which stand.
    made = (effect for effect in made if getattr(effect, "figure", "") != "run")
    stand: list[Event] = [Following(key, "ruling"), Reviewed(None)]
    amend = [*stand, Following(key, "withdrawn"), *_reversed(made)]
    if steps.unfinished:
        amend += [*(SkillKept(f.id) for f in sheet.living if f.skill_rolls), Dropped()]
    return Revision(steps, [why, "Purchases and ransoms stand either way."], amend, stand)


def _restoration(steps: Aftermath) -> Revision:
    """The game counts again. Any other change to it is shown after this one."""
    again = _reversed(steps.effects.get("withdrawn", []))
    stand: list[Event] = [Following(steps.battle.key, "ruling"), Reviewed(steps.battle)]
    amend = [*stand, Following(steps.battle.key, "withdrawn"), *again, Dropped(False), stand[1]]
    return Revision(steps, ["The game counts again."], amend, stand)


def _trauma_of(steps: Aftermath, id: int) -> list[Effect]:
    return [e for e in steps.effects.get("trauma", []) if getattr(e, "fighter", 0) == id]


def _findings(sheet: Sheet, steps: Aftermath, new: Battle) -> Iterator[str]:
    old = steps.battle
    if old.game != new.game:
        yield "The game was entered again."
    if old.outcome != new.outcome:
        yield f"It is now {OUTCOMES[new.outcome]}, and was {OUTCOMES[old.outcome]}."
        if steps.exploration and "win" in (old.outcome, new.outcome):
            yield "The winner's re-roll no longer follows, but the Exploration dice stand."
    if old.glory != new.glory:
        yield f"It now gives {new.glory} Glory, and gave {old.glory}."
    if old.deeds != new.deeds and steps.assigned:
        yield f"Its Deeds are now {new.deeds}, and were {old.deeds}. Promotion dice rolled stand."
    for field, now, no_longer in (
        ("took_part", "now took part", "no longer took part"),
        ("out", "is now Out of Action", "is no longer Out of Action"),
        ("doers", "now did a Deed", "no longer did a Deed"),
    ):
        before, after = getattr(old, field), getattr(new, field)
        for id, fighter in sheet.fighters.items():
            if (id in before) != (id in after):
                yield f"{fighter.name} {now if id in after else no_longer}."


def _experience(sheet: Sheet, steps: Aftermath, new: Battle, raised: set[int]) -> Events:
    for fighter in (sheet.fighters[id] for id in steps.learners or ()):
        if fighter.fate and fighter.id not in raised:
            continue
        had, due = (sum(n for n, _ in earnings(b, fighter)) for b in (steps.battle, new))
        given = sum(
            effect.amount
            for effect in steps.effects.get("experience", [])
            if isinstance(effect, Added) and effect.fighter == fighter.id
        )
        more = due - (given if fighter.id in raised else had)
        learner = replace(fighter, injuries=[]) if fighter.id in raised else fighter
        more = learner.can_gain(more) if more > 0 else max(more, -given)
        yield from add("experience", more, WHY, fighter.id)


def _correction(sheet: Sheet, steps: Aftermath, new: Battle) -> Revision:
    old, key = steps.battle, steps.battle.key
    spared = tuple(id for id in old.out if id not in new.out)
    owed = troops_first(sheet, set(new.out) - set(old.out))
    undone = _reversed(effect for id in spared for effect in _net(_trauma_of(steps, id)))
    # Those whom their Trauma kept from gaining any experience.
    raised = {e.fighter for e in undone if isinstance(e, FateMet)}
    raised |= {e.fighter for e in undone if isinstance(e, Gained) and e.name == HEAD_WOUND}
    glory = new.glory + hound_glory(new, steps.hounds) - old.glory - hound_glory(old, steps.hounds)
    if old.paper and new.glory != old.glory:
        # The game's new figure takes the place of whatever the player said.
        effects = (e for e in steps.effects.get("battle", []) if isinstance(e, Added))
        given = sum(effect.amount for effect in effects if effect.figure == "glory_earned")
        glory = new.glory + hound_glory(new, steps.hounds) - given
    treated = [fighter.id for fighter in sheet.living if fighter.has(TREATMENT)]
    fielded = sum((id in new.took_part) - (id in old.took_part) for id in treated)
    amend: list[Event] = [
        *(Following(key, "battle"), Reviewed(new, owed, spared)),
        *add("glory_earned", glory, WHY),
        *add("ducats", -TREATMENT_DUCATS * fielded, TREATMENT),
        *(Following(key, "trauma"), *undone),
        *(Following(key, "experience"), *_experience(sheet, steps, new, raised)),
    ]
    stand = [Following(key, "ruling"), Reviewed(new)]
    return Revision(steps, list(_findings(sheet, steps, new)), amend, stand)


def _net(effects: list[Effect]) -> list[Effect]:
    """Without those that an earlier correction has reversed."""
    standing: list[Effect] = []
    for effect in effects:
        if standing and standing[-1].reverse() == effect:
            standing.pop()
        else:
            standing.append(effect)
    return standing


def revisions(sheet: Sheet, situation: Situation) -> Iterator[Revision]:
    for key, now in situation.changed.items():
        if not (steps := sheet.aftermaths.get(key)):
            continue
        if isinstance(now, str):
            if steps.counts:
                yield _withdrawal(sheet, steps, now)
        elif not steps.counts:
            yield _restoration(steps)
        elif (new := now.as_known_by(steps.battle)).doings != steps.battle.doings:
            yield _correction(sheet, steps, new)


def panel(sheet: Sheet, revision: Revision, *, referee: bool) -> Panel:
    battle, names = revision.steps.battle, {id: f.name for id, f in sheet.fighters.items()}
    title = f"{battle.title} against {battle.enemy} has changed"
    if not referee:
        return Panel(title, (*revision.findings, "Dice stand. The referee will rule on the rest."))
    told = tuple(Item(words) for event in revision.amend if (words := event.tell(names)))
    rulings = tuple(
        button(label, "revise.rule", key=battle.key, ruling=ruling, digest=revision.digest)
        for label, ruling in (("Make these changes", "amend"), ("Let the sheet stand", "stand"))
    )
    form = Form(f"revise-{battle.key}", rulings if told else rulings[1:])
    changes = (Listing("To follow the game", told),) if told else ()
    return Panel(title, tuple(revision.findings), (form,), changes)


def rule(tap: StepTap) -> Events:
    named = (r for r in revisions(tap.sheet, tap.situation) if r.digest == tap.get("digest"))
    revision = next(named, None) or refuse("That has changed again, or been ruled on already.")
    amend = tap.choice("ruling", ("amend", "stand"), "Choose a ruling.") == "amend"
    ruling = "The referee amends the sheet." if amend else "The referee lets the sheet stand."
    yield Remarked(
        " ".join([f"{revision.steps.battle.title} changed.", *revision.findings, ruling])
    )
    yield from revision.amend if amend else revision.stand
