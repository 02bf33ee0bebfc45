"""A scenario: which mechanics, in which order, with which numbers."""

from __future__ import annotations

from functools import cached_property
from itertools import takewhile
from typing import TYPE_CHECKING, TypeVar, cast

from msgspec import Struct

from scoring.engine.forces import SYSTEMS, System

if TYPE_CHECKING:
    from scoring.engine.mechanic import Mechanic, Step

M = TypeVar("M", bound="Mechanic")


class Mechanics(tuple["Mechanic", ...]):
    """A class of its own, so that the codec can supply the kinds that the engine does not know."""

    __slots__ = ()


class Scenario(Struct, frozen=True, dict=True):
    key: str
    title: str
    system: System
    summary: str
    mechanics: Mechanics
    reminders: tuple[str, ...] = ()
    own: bool = False  # Our own or a club's, rather than a published one.
    pool: int = 0  # Unused, but release 1.0 stored it in games and scenario files.

    @cached_property
    def _by_kind(self) -> dict[type[Mechanic], Mechanic]:
        return {type(mechanic): mechanic for mechanic in self.mechanics}

    @cached_property
    def by_key(self) -> dict[str, Mechanic]:
        return {mechanic.key: mechanic for mechanic in self.mechanics}

    def mechanic(self, kind: type[M]) -> M | None:
        return cast("M | None", self._by_kind.get(kind))

    @cached_property
    def steps(self) -> dict[str, tuple[Step, Mechanic]]:
        """Every step with its owner: those of the set-up, then those of a turn."""
        steps = [(step, mechanic) for mechanic in self.mechanics for step in mechanic.steps()]
        return {step.key: (step, m) for step, m in sorted(steps, key=lambda s: s[0].each_turn)}

    @cached_property
    def steps_before_play(self) -> frozenset[str]:
        return frozenset(takewhile(lambda key: not self.steps[key][0].is_play, self.steps))

    def problems(self) -> list[str]:
        """Why these mechanics cannot make a game together."""
        found = []
        if len(self.by_key) < len(self.mechanics):
            found.append("A mechanic is listed twice.")
        if not any(step.is_play for step, _ in self.steps.values()):
            found.append("A scenario needs turns.")
        for place, mechanic in enumerate(self.mechanics):
            if mechanic.system not in (None, self.system):
                found.append(f"{mechanic.title} cannot be used with {SYSTEMS[self.system]}.")
            earlier = {type(other) for other in self.mechanics[:place]}
            for needed in mechanic.needs():
                if needed not in earlier:
                    how = " to come first" if self.mechanic(needed) else ", which is switched off"
                    found.append(f"{mechanic.title} needs {needed.title}{how}.")
            found += mechanic.problems(self)
        return found
