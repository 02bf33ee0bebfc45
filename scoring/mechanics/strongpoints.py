"""Markers that score once, for whoever controls them at the game's end."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded
from scoring.engine.events import AtTheEnd
from scoring.engine.forces import SIDES, Side
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.prompts import Form, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import NOBODY
from scoring.mechanics.tallies import Tally


class StrongpointHeld(AtTheEnd, frozen=True, tag="strongpoint.held/1"):
    name: str
    side: Side | None
    points: int

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side) if self.side else 'Nobody'} controls {self.name}."


def _holder(state: State, name: str) -> StrongpointHeld | None:
    return next((fact for fact in reversed(state.all(StrongpointHeld)) if fact.name == name), None)


class Strongpoints(Mechanic, frozen=True, tag="strongpoints"):
    """A tally's markers of the same name are these, and one that it has scored is a ruin."""

    title: ClassVar[str] = "Markers held at the end"

    name: Annotated[str, setting("A marker's name", "book")] = "Bunker"
    count: Annotated[int, setting("How many", "book", 1, 12)] = 4
    points: Annotated[int, setting("VP for controlling one at the end", "book", 0, 100)] = 4
    rule: Annotated[str, setting("Reminder of how they are held", "book")] = (
        "More models within 1″ control it."
    )
    ruins: Annotated[bool, setting("One that is demolished can still be held", "house")] = False

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "The markers that are held at the end need a name."

    def _standing(self, state: State) -> dict[int, str]:
        tallies = (m for m in state.setup.scenario.mechanics if isinstance(m, Tally))
        gone = {item.name for tally in tallies for item in tally.markers(state) if item.spent}
        names = {n: f"{self.name} {n}" for n in range(1, self.count + 1)}
        return {n: name for n, name in names.items() if self.ruins or name not in gone}

    def _ruling(self) -> str:
        return f"One that is demolished {'can still' if self.ruins else 'cannot'} be held."

    def closing(self, state: State) -> Iterable[Panel]:
        forms = []
        for n, name in self._standing(state).items():
            held = _holder(state, name)
            holders = dict([(NOBODY, "Nobody"), *state.setup.names.items()])
            now = held.side or NOBODY if held else ""
            buttons = tuple(
                button(
                    label,
                    "strongpoints.hold",
                    tone=who if who in SIDES else "",
                    note=f"+{self.points}" if who in SIDES else "0",
                    chosen=who == now,
                    place=n,
                    holder=who,
                )
                for who, label in holders.items()
            )
            forms.append(
                Form(f"strongpoint-{n}", buttons, name, (), "scale", holders.get(now, " "))
            )
        if forms:
            house = (self._ruling(),) if len(forms) < self.count else ()
            rules = (f"{self.points} VP each. {self.rule}".strip(),)
            yield Panel(f"Who controls each {self.name.lower()}?", rules, tuple(forms), house=house)

    def unsettled(self, state: State) -> str:
        """They are worth too much to be passed over, unless the totals no longer matter."""
        called = state.last(BattleEnded)
        unasked = [name for name in self._standing(state).values() if not _holder(state, name)]
        if unasked and state.turn and not (called and called.decisive):
            return f"Say who controls {unasked[0]} first, even if it is nobody."
        return ""

    def markers(self, state: State) -> Iterable[Marker]:
        """It comes before any tally, so that at the end its own buttons are those on the map."""
        shared = any(
            isinstance(m, Tally) and m.item == self.name for m in state.setup.scenario.mechanics
        )
        for n, name in self._standing(state).items() if state.step == END or not shared else ():
            side = held.side if (held := _holder(state, name)) else None
            status = f"{state.setup.name(side)} controls" if side else ""
            yield replace(
                marker(name, "works"), holder=side, status=status, form=f"strongpoint-{n}"
            )

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = f"At the end, {self.points} VP for each that you control. {self.rule}"
        yield Brief("scoring", f"{self.name}s", rule.strip())
        yield Brief("scoring", "Ruins", self._ruling(), house=True)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for name in self._standing(state).values():
            if (held := _holder(state, name)) and held.side == side:
                yield line(f"{self.name}s held", name, held.points)

    @command(Who.SCORER, (END,))
    def hold(self, state: State, tap: Tap) -> Events:
        place = tap.number("place", "A marker", 1, self.count)
        name = self._standing(state).get(place) or refuse(self._ruling())
        if _holder(state, name) != _holder(tap.seen, name):
            refuse(f"Another device has just set {name}. Tap again to change it.")
        side = None if tap.get("holder") == NOBODY else tap.side("holder")
        yield StrongpointHeld(name, side, self.points)
