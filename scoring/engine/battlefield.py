"""The map of a game, put together from what its mechanics show."""

from scoring.engine.maps import Map
from scoring.engine.state import State


def map_of(state: State) -> Map | None:
    """The battlefield as it stands, or None if the scenario has none."""
    return None
