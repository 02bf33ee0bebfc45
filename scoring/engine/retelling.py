"""Playing a story again from the act that a correction changes, to see what still stands.

Each later act goes back through the command that first ruled on it, with its own dice, at the step
where it was reported. So a mechanic's ordinary refusals are all that a correction needs.
"""

from collections.abc import Sequence
from itertools import takewhile
from random import Random

from msgspec.structs import replace

from scoring.engine.commands import find_command, where
from scoring.engine.ending import ENDING, BattleEnded, Resumed
from scoring.engine.events import AtTheEnd, InTurn
from scoring.engine.flow import advanced, consequences
from scoring.engine.game import Game
from scoring.engine.mechanic import Report
from scoring.engine.state import END, State
from scoring.engine.story import (
    Act,
    ActEvents,
    Change,
    Corrected,
    acts_of,
    in_story,
    retold,
    standing,
)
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


def _as_first_told(game: Game, act: Act) -> tuple[Act, State]:
    """The act as it was entered, and the state that it was entered in.

    It is always this that is judged, so that nothing is lost to a correction that was itself wrong.
    """
    number, place = act.key
    events = game.entries[number - 1].events
    if isinstance(events[0], Corrected):
        assert events[0].act
        then = game.as_at(number)
        earlier = takewhile(lambda other: other.key != act.key, then.story())
        return events[0].act, retold(earlier, then.state)
    state = game.moments[number - 2].state
    acts = list(acts_of(number, events, state))
    for other in acts[:place]:
        state = other.apply(state)
    return acts[place], state


class Retelling:
    """Two games side by side: the one that was recorded, and the one that would have been."""

    def __init__(self, game: Game, earlier: Sequence[Act]) -> None:
        start = retold(earlier, game.state)
        self.game = game
        self.was, self.now = start, advanced(start)
        self.last_in_play = next(act for act in reversed(standing(earlier)) if act.step != END)
        self.changes: list[Change] = []
        self.unplayed: list[str] = []

    def leave_out(self, act: Act) -> None:
        self.was = act.apply(self.was)

    def put_in(self, blank: Act, report: Report, *, replaces: bool) -> Act:
        """Rule on what really happened, at the blank act's turn and step. Raises `Refused`."""
        act = self._still_in_play(blank, self.was) or refuse(
            f"The battle was over before turn {blank.turn}.", "turn"
        )
        act = replace(
            act, events=_ruled(report, act.begun(self.now), corrects=True, replaces=replaces)
        )
        self._go_on(act)
        return act

    def play_again(self, present: Act) -> None:
        act = self._judged(*_as_first_told(self.game, present))
        if act != present:
            self.changes.append(Change(act, present.tell(self.now.setup)))
        self._go_on(act)
        self.was = present.apply(self.was)

    def try_again(self, struck: Act) -> None:
        """Bring back an act that an earlier correction struck, if it is possible once more."""
        act = self._judged(*_as_first_told(self.game, struck))
        if act.events:
            self.changes.append(Change(act, ""))
            self._go_on(act)

    def _judged(self, recorded: Act, before: State) -> Act:
        """The act as it now turns out. `before` is the state in which it was recorded."""
        first, act = recorded.events[0], self._still_in_play(recorded, before)
        if not act:
            # The referee's rulings and the Objectives' names stand, whenever the battle ended.
            events = STRUCK if isinstance(first, InTurn | AtTheEnd | Resumed) else recorded.events
            return Act(recorded.key, self.now.turn, self.now.step, events)
        was, now = recorded.begun(before), act.begun(self.now)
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

    def _still_in_play(self, act: Act, was: State) -> Act | None:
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
        cut_short = was.last(BattleEnded) or now.length > act.turn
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
