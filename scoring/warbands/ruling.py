"""Which step a warband is at, and what a tap on it does."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from scoring.engine.taps import Values, refuse
from scoring.warbands import finds, lists, overruling, promotions, revising
from scoring.warbands.beginning import PAPER, begin
from scoring.warbands.events import Event, Events, Following, Struck
from scoring.warbands.exploration import EXPLORATION
from scoring.warbands.facts import Situation
from scoring.warbands.log import Entry, Log, apply
from scoring.warbands.opening import OPENING, SHARING, shareable
from scoring.warbands.quartermaster import QUARTERMASTER
from scoring.warbands.sheet import Aftermath, Sheet
from scoring.warbands.skills import SKILL, learner
from scoring.warbands.taps import Actor, Command, Step, StepTap
from scoring.warbands.trauma import CAPTOR_MAY, TRAUMA

UNDO = "undo"
AFTER_A_GAME = (TRAUMA, promotions.PROMOTIONS, SKILL, EXPLORATION, finds.FIND, QUARTERMASTER)
STEPS = {step.key: step for step in (OPENING, SHARING, PAPER, *AFTER_A_GAME)}
_REFEREES: dict[str, Command] = {
    **{f"overrule.{name}": command for name, command in overruling.COMMANDS.items()},
    "revise.rule": revising.rule,
}


def step_after(sheet: Sheet, steps: Aftermath) -> Step:
    """Where one game's unfinished steps have got to."""
    explored = steps.exploration
    if steps.casualties:
        return TRAUMA
    if steps.learners is None:
        return promotions.PROMOTIONS
    if explored and not explored.rewarded:
        return finds.FIND if explored.kept else EXPLORATION
    if learner(sheet):
        return SKILL
    return QUARTERMASTER if explored or steps.reinforced else EXPLORATION


def step_of(sheet: Sheet, situation: Situation) -> Step | None:
    if not sheet.opened:
        return OPENING
    if shareable(sheet):
        return SHARING
    if sheet.current:
        return step_after(sheet, sheet.current)
    if learner(sheet):
        return SKILL
    if situation.next_battle:
        return PAPER
    return QUARTERMASTER if lists.is_newer(sheet, situation) else None


def _go_on(sheet: Sheet) -> Events:
    """All that follows with no tap."""
    step = step_after(sheet, sheet.current) if sheet.current else None
    if step is promotions.PROMOTIONS:
        yield from promotions.go_on(sheet)
    elif step is finds.FIND:
        yield from finds.go_on(sheet)


class Position(NamedTuple):
    """A warband as its pages show it. A finished game's steps begin by themselves.

    Looking stores nothing, so `unstored` waits to go into the next tap's entry.
    """

    sheet: Sheet
    situation: Situation
    unstored: tuple[Event, ...] = ()

    @property
    def step(self) -> Step | None:
        return step_of(self.sheet, self.situation)


def _begins(sheet: Sheet, situation: Situation) -> bool:
    battle = situation.next_battle
    return bool(battle and not battle.paper and step_of(sheet, situation) is PAPER)


def _begun(sheet: Sheet, situation: Situation) -> Position:
    assert situation.next_battle
    events = apply(sheet, begin(sheet, situation, situation.next_battle))
    events += apply(sheet, _go_on(sheet))
    later = replace(situation, next_battle=situation.battle_after, battle_after=None)
    return Position(sheet, later, (*events, Following(None, "")))


def position(log: Log, situation: Situation) -> Position:
    """For looking at."""
    if _begins(log.sheet, situation):
        return working_position(log, situation)
    return Position(log.sheet, situation)


def working_position(log: Log, situation: Situation) -> Position:
    """With a sheet of its own, for `events_of` to change."""
    sheet = log.replayed()
    return _begun(sheet, situation) if _begins(sheet, situation) else Position(sheet, situation)


def may_undo(log: Log, actor: Actor) -> bool:
    entry = log.undoable
    return bool(entry and actor != "captor" and actor in ("referee", entry.by))


def _undo(log: Log, actor: Actor) -> Struck:
    if not log.undoable:
        refuse("There is nothing to undo.")
    if not may_undo(log, actor):
        refuse("Only the referee can undo that.")
    return Struck(log.undoable.number)


def _command(do: str, tap: StepTap) -> Events:
    sheet, (key, _, name) = tap.sheet, do.partition(".")
    if do in _REFEREES:
        if tap.actor != "referee":
            refuse("That is the referee's to rule on.")
        if not sheet.opened:
            refuse("Open the sheet first.")
        yield from _REFEREES[do](tap)
    elif do == "cure.use":
        yield from finds.cure(tap)
    else:
        if key not in STEPS or name not in STEPS[key].commands:
            refuse("The steps know no such tap.")
        if (step := step_of(sheet, tap.situation)) is not STEPS[key]:
            refuse(f"That is not the step now, which is {step.title}." if step else "All is done.")
        yield Following(sheet.current.battle.key if sheet.current else None, key)
        yield from STEPS[key].commands[name](tap)


def events_of(
    now: Position, actor: Actor, do: str, values: Values, random: Random
) -> tuple[Event, ...]:
    """A tap's events, which it applies. If it raises `Refused`, the sheet is fit for nothing."""
    tap = StepTap(values, actor, now.sheet, now.situation, random)
    tapped = apply(now.sheet, _command(do, tap))
    return (*now.unstored, *tapped, *apply(now.sheet, _go_on(now.sheet)))


def decide(
    log: Log,
    situation: Situation,
    actor: Actor,
    do: str,
    values: Values,
    *,
    random: Random,
    seen: int | None = None,
    at: float = 0,
) -> Log:
    """The log with a tap's entry, made on a screen that showed version `seen`. Raises `Refused`."""
    if seen is not None and (seen > log.version or any(e.own for e in log.entries[seen:])):
        refuse("The steps have moved on since that screen, so the tap changed nothing.")
    if actor == "captor" and do not in CAPTOR_MAY:
        refuse("That is for the warband's own player.")
    if do == UNDO:
        return log.plus(Entry(log.version + 1, actor, (_undo(log, actor),), at))
    now = working_position(log, situation)
    events = events_of(now, actor, do, values, random)
    return log.plus(Entry(log.version + 1, actor, events, at), now.sheet)
