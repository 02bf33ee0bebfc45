"""Finding the command that a tap names, and saying where a game stands."""

from scoring.engine.arranging import ARRANGING
from scoring.engine.asides import ASIDES
from scoring.engine.ending import ENDING
from scoring.engine.mechanic import Command, Mechanic, commands_of
from scoring.engine.seats import SEATS
from scoring.engine.state import END, Setup, State

_IN_EVERY_GAME = {mechanic.key: mechanic for mechanic in (ENDING, ASIDES, SEATS, ARRANGING)}


def find_command(setup: Setup, do: str) -> tuple[Mechanic, Command] | None:
    key, _, name = do.partition(".")
    mechanic = setup.scenario.by_key.get(key) or _IN_EVERY_GAME.get(key)
    command = commands_of(type(mechanic)).get(name) if mechanic else None
    return (mechanic, command) if mechanic and command else None


def where(state: State) -> str:
    """Such as "Turn 2, Objectives"."""
    if state.step == END:
        return "Final sums"
    step, _ = state.setup.scenario.steps[state.step]
    return f"Turn {state.turn}, {step.title}" if state.turn else step.title
