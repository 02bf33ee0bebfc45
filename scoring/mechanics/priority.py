"""Each side secretly picks one Objective, which is worth more at the end."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, Secret
from scoring.engine.forces import SIDES, Side, enemy
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Form, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.holds import HOLDS, scored
from scoring.mechanics.objectives import Objectives
from scoring.mechanics.sealing import seal, sealed_values, sealing_panel, unsealed

KEY = "priority"


class PrioritiesLocked(Event, frozen=True, tag="priority.locked/1"):
    def tell(self, setup: Setup) -> str:
        return "The priority Objectives are locked."


def _objectives(state: State) -> Objectives:
    objectives = state.mechanic(Objectives)
    assert objectives
    return objectives


def _names(state: State) -> tuple[str, ...]:
    return _objectives(state).names(state)


class Priority(Mechanic, frozen=True, tag="priority"):
    title: ClassVar[str] = "A secret priority Objective"

    own: Annotated[int, setting("VP for ending in control of your own", "book", 0, 100)] = 3
    theirs: Annotated[int, setting("VP for ending in control of the enemy's", "book", 0, 100)] = 3

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Objectives,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if (objectives := scenario.mechanic(Objectives)) and objectives.most:
            yield "A secret priority needs a fixed number of Objectives."

    def steps(self) -> Iterable[Step]:
        yield Step(KEY, "Priority")

    def waiting(self, state: State) -> bool:
        return not state.last(PrioritiesLocked)

    def awaits(self, state: State) -> Iterable[Side]:
        return unsealed(state, KEY)

    def _rules(self) -> tuple[str]:
        return (
            f"Pick one Objective in secret. At the end, controlling yours is worth {self.own} VP, "
            f"and the enemy's {self.theirs}.",
        )

    def prompt(self, state: State) -> Iterable[Panel]:
        lock = button("Lock them and begin", "priority.lock", tone="main")
        title, waiting = "Priority Objectives", unsealed(state, KEY)
        panel = sealing_panel(title, self._rules(), waiting, lock, setup=state.setup)
        yield replace(panel, forms=(*panel.forms, _objectives(state).naming(state)))

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("scoring", "Priority", *self._rules())

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step == KEY and (side, KEY) not in state.shown:
            sealed = sealed_values(secrets, KEY)
            buttons = tuple(
                button(name, "priority.seal", side=side, chosen=str(n) in sealed, place=n)
                for n, name in enumerate(_names(state))
            )
            title = f"{'Change' if KEY in secrets else 'Seal'} your priority"
            yield Panel(title, self._rules(), (Form(f"priority-{side}", buttons),), side=side)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        if not state.all_revealed or not (counts := scored(state)):
            return
        holds, names = counts[max(counts)].holds, _names(state)
        for owner, whose, points in (
            (side, "own", self.own),
            (enemy(side), "the enemy's", self.theirs),
        ):
            for place in map(int, state.revealed(owner, KEY) or ()):
                held = HOLDS[holds[place]].control == side
                label = f"{names[place]} ({whose}), {'controlled' if held else 'not controlled'}"
                yield line("Priorities", label, points if held else 0)

    def report(self, state: State) -> Iterable[Panel]:
        picks = tuple(
            f"{state.setup.name(side)} picked {_names(state)[int(place)]}."
            for side in SIDES
            for place in state.revealed(side, KEY) or ()
        )
        if picks:
            yield Panel("Priority Objectives", picks)

    @command(Who.PRIVATE, (KEY,))
    def seal(self, state: State, tap: Tap) -> Events:
        names = _names(state)
        place = tap.number("place", "An Objective", 0, len(names) - 1)
        yield seal(state, tap.side(), KEY, Secret("priority", (str(place),), names[place]))

    @command(Who.SCORER, (KEY,))
    def lock(self, state: State, tap: Tap) -> Events:
        if waiting := unsealed(state, KEY):
            refuse(f"{state.setup.name(waiting[0])} has not sealed a priority yet.")
        yield PrioritiesLocked()
