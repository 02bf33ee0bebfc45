"""What a mechanic says about itself in a scenario's briefing."""

from typing import Literal, NamedTuple

from scoring.engine.forces import Side

Part = Literal["setup", "turn", "scoring", "deeds", "ending"]


class Brief(NamedTuple):
    part: Part
    title: str  # Such as "Objectives", or a Deed's name.
    text: str  # A sentence or two.
    house: bool = False  # It states a house value.
    done_by: Side | None = None  # For a Deed that has been claimed.
