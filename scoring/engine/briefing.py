"""A scenario on one page, in its mechanics' own words."""

from collections.abc import Iterable, Iterator

from scoring.engine.briefs import Brief, Part
from scoring.engine.mechanic import Mechanic
from scoring.engine.printout import numbers
from scoring.engine.state import State

_HEADINGS: dict[Part, str] = {
    "setup": "Setting up",
    "turn": "Each turn",
    "scoring": "Scoring",
    "deeds": "Glorious Deeds",
    "ending": "The end",
}


def _from_settings(state: State, mechanic: Mechanic) -> Iterator[Brief]:
    """For a mechanic that has written nothing of its own."""
    steps = list(mechanic.steps())
    part: Part = "scoring" if not steps else "turn" if steps[-1].each_turn else "setup"
    if items := dict(numbers(state)).get(mechanic.title):
        text = " ".join(f"{item.label}: {item.value}." for item in items)
        yield Brief(part, mechanic.title, text, any(item.standing == "house" for item in items))


def _briefs(state: State, mechanic: Mechanic) -> Iterable[Brief]:
    written = mechanic.briefing(state)
    return _from_settings(state, mechanic) if written is None else written


def briefing(state: State) -> dict[Part, tuple[str, list[Brief]]]:
    """Each part that has something to say, with its heading. See also `battlefield.unplayed`."""
    scenario = state.setup.scenario
    briefs = [brief for mechanic in scenario.mechanics for brief in _briefs(state, mechanic)]
    briefs += (Brief("setup", "", reminder) for reminder in scenario.reminders)
    if not any((brief.part, brief.title) == ("ending", "Result") for brief in briefs):
        briefs.append(Brief("ending", "Result", "The higher total wins, and equal totals draw."))
    parts = {part: [brief for brief in briefs if brief.part == part] for part in _HEADINGS}
    return {part: (_HEADINGS[part], found) for part, found in parts.items() if found}
