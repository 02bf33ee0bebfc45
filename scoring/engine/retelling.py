"""Playing a story again from the act that a correction changes, to see what still stands.

Each later act goes back through the command that first ruled on it, with its own dice, at the step
where it was reported. So a mechanic's ordinary refusals are all that a correction needs.
"""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from scoring.engine.commands import find_command, where
from scoring.engine.ending import ENDING, BattleEnded
from scoring.engine.events import AtTheEnd, InTurn
from scoring.engine.flow import advanced, consequences
from scoring.engine.mechanic import Report
from scoring.engine.state import END, State
from scoring.engine.story import Act, ActEvents, Change, in_story
from scoring.engine.taps import Refused, Tap, refuse

STRUCK = ActEvents()


def report_of(act: Act, state: State) -> Report | None:
    """The tap that would make this act, with the answers that its later events hold."""
    mechanics = (*state.setup.scenario.mechanics, ENDING)
    first, *others = (
        next(filter(None, (mechanic.reported(event) for mechanic in mechanics)), None)
        for event in act.events
    )
    if not first or not first.do:
        return None
    answers = {k: v for other in others if other and not other.do for k, v in other.answers.items()}
    return first._replace(answers={**answers, **first.answers})


def order(state: State, turn: int, step: str) -> tuple[int, int]:
    """Sorts the steps of a game, earliest first."""
    steps = ["", *state.setup.scenario.steps, END]
    return turn, steps.index(step)


def _ruled(
    report: Report, state: State, *, corrects: bool = False, replaces: bool = False
) -> ActEvents:
    mechanic, command = find_command(state.setup, report.do) or refuse("There is no such move.")
    if isinstance(command.when, tuple) and not corrects:
        due = state.step in command.when and (state.step == END or mechanic.waiting(state))
        if not due:
            refuse("That step was not played.")
    values = {name: [value] for name, value in report.answers.items()}
    # The vault is empty: what a correction does is public, so it cannot depend on a secret.
    tap = Tap(
        values,
        "referee",
        state,
        {},
        Random(0),
        retold=True,
        corrects=corrects,
        replaces=replaces,
        rolled=report.dice,
    )
    return in_story(consequences(state, command.run(mechanic, state, tap), tap))


def _ruled_or_struck(report: Report, state: State) -> ActEvents:
    try:
        return _ruled(report, state)
    except Refused:
        return STRUCK


class Retelling:
    """Two games side by side: the one that was recorded, and the one that would have been."""

    def __init__(self, earlier: Sequence[Act], start: State) -> None:
        self.was, self.now = start, advanced(start)
        self.last_in_play = next(act for act in reversed(earlier) if act.step != END)
        self.changes: list[Change] = []
        self.unplayed: list[str] = []

    def leave_out(self, act: Act) -> None:
        self.was = act.apply(self.was)

    def put_in(self, blank: Act, report: Report, *, replaces: bool) -> Act:
        """Rule on what really happened, at the blank act's turn and step. Raises `Refused`."""
        act = self._placed(blank) or refuse(
            f"The battle was over before turn {blank.turn}.", "turn"
        )
        act = replace(
            act, events=_ruled(report, act.begun(self.now), corrects=True, replaces=replaces)
        )
        self._go_on(act)
        return act

    def play_again(self, recorded: Act) -> None:
        act = self._judged(recorded)
        if act != recorded:
            self.changes.append(Change(act, recorded.tell(self.now.setup)))
        self._go_on(act)
        self.was = recorded.apply(self.was)

    def _judged(self, recorded: Act) -> Act:
        first, act = recorded.events[0], self._placed(recorded)
        if not act:
            # The referee's rulings and the Objectives' names stand, whenever the battle ended.
            events = STRUCK if isinstance(first, InTurn | AtTheEnd) else recorded.events
            return Act(recorded.key, self.now.turn, self.now.step, events)
        was, now = recorded.begun(self.was), act.begun(self.now)
        if any(m.undermined(first, was, now) for m in (*now.setup.scenario.mechanics, ENDING)):
            return replace(act, events=STRUCK)
        if report := report_of(recorded, was):
            events = _ruled_or_struck(report, now)
            # A difference that the uncorrected game shows too comes from rules that have changed
            # since, and an old ruling is not judged by new rules.
            if events != recorded.events and events != _ruled_or_struck(report, was):
                return replace(act, events=events)
        elif isinstance(first, InTurn) and now.step == END != was.step:
            return replace(act, events=STRUCK)
        return act

    def _placed(self, act: Act) -> Act | None:
        """The act at the step where it now falls, or None if the battle never got that far."""
        now = self.now
        if now.last(BattleEnded):
            return (
                replace(act, turn=now.turn, step=END)
                if act.belongs_to <= now.turn or act.turn <= now.turn
                else None
            )
        if act.turn > now.length:
            return None
        cut_short = self.was.last(BattleEnded) or now.length > act.turn
        if act.step == END and now.step != END and cut_short:
            return replace(act, turn=self.last_in_play.turn, step=self.last_in_play.step)
        return act

    def _go_on(self, act: Act) -> None:
        if not act.events:
            return
        self._note_unplayed_step(act)
        self.now = advanced(act.apply(self.now))
        if act.step != END:
            self.last_in_play = act

    def _note_unplayed_step(self, act: Act) -> None:
        now = self.now
        if now.step == END or order(now, now.turn, now.step) >= order(now, act.turn, act.step):
            return
        _, mechanic = now.setup.scenario.steps[now.step]
        if not mechanic.waiting(replace(self.was, turn=now.turn, step=now.step)):
            self.unplayed.append(where(now))
