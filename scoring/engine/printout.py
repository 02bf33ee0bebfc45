"""The numbers that a printout needs for the game to be finished on paper."""

from msgspec.structs import replace

from scoring.engine.settings import Setting, in_force
from scoring.engine.state import State


def _worded(item: Setting) -> Setting:
    """A label's brackets say how to fill it in, which matters on paper only for what 0 means."""
    label = item.label if item.value == "0" else item.label.partition(" (")[0]
    return replace(item, label=label, value=item.choices.get(item.value, item.value))


def numbers(state: State) -> list[tuple[str, list[Setting]]]:
    """Each mechanic's title, with the values that this game is played by."""
    scenario, found = state.setup.scenario, []
    for mechanic in scenario.mechanics:
        items = list(in_force(mechanic, scenario.system))
        for other in scenario.mechanics:
            items = [played for item in items if (played := other.as_played(state, item))]
        if shown := [_worded(item) for item in items if item.value]:
            found.append((mechanic.title, shown))
    return found
