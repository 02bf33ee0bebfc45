"""What follows from a ruling: the mechanics' reactions, and the move to the next step."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec.structs import replace

from scoring.engine.events import Event, StepBegan
from scoring.engine.mechanic import Events
from scoring.engine.state import END, State
from scoring.engine.taps import Tap


def consequences(state: State, events: Events, tap: Tap) -> tuple[Event, ...]:
    """The events, each followed by the mechanics' reactions, and then the move to a new step."""
    done: list[Event] = []
    pending = list(events)
    while pending:
        event = pending.pop(0)
        state = event.apply(state)
        done.append(event)
        pending[:0] = [
            e for m in state.setup.scenario.mechanics for e in m.react(state, event, tap)
        ]
    return (*done, *_advance(state))


def advanced(state: State) -> State:
    """The state at the first step that still needs something."""
    for began in _advance(state):
        return began.apply(state)
    return state


def _advance(state: State) -> Iterator[StepBegan]:
    steps = state.setup.scenario.steps
    if state.over or state.step == END:
        return
    for key in takewhile(lambda key: key != state.step, steps) if state.turn else ():
        step, mechanic = steps[key]
        if step.returns and mechanic.waiting(replace(state, step=key)):
            yield StepBegan(key, state.turn)
            return
    if state.step and steps[state.step][1].waiting(state):
        return
    for key, turn in _steps_ahead(state):
        if steps[key][1].waiting(replace(state, step=key, turn=turn)):
            yield StepBegan(key, turn, new_turn=turn != state.turn)
            return
    yield StepBegan(END, state.turn)


def _steps_ahead(state: State) -> Iterator[tuple[str, int]]:
    steps = [step for step, _ in state.setup.scenario.steps.values()]
    passed = not state.step
    for turn in range(state.turn, state.length + 1):
        for step in steps:
            if step.each_turn == bool(turn):
                if passed:
                    yield step.key, turn
                passed = passed or step.key == state.step
