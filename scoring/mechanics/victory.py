"""Victory points for armies: the enemy's losses, his general and his standards."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded
from scoring.engine.events import AtTheEnd, Event
from scoring.engine.forces import SIDES, Side, System, Unit, enemy
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    missing,
    require_taking_part,
    taking_part,
)
from scoring.engine.prompts import Button, Field, Form, Option, Panel, button, unit_options
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import Setting, setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import figure
from scoring.mechanics.casualties import (
    Casualties,
    fallen,
    fate_name,
)
from scoring.mechanics.standards import (
    StandardTaken,
    captured,
    has_standard,
    may_carry,
    standard_of,
)

_CHARTS = {
    "small": "Small scale (house values)",
    "value": "Points value (the 1997–98 Grand Tournament system)",
    "typed": "Typed: the players bring each side's total from their own book",
}
# On the points-value chart.
_VALUES = {"general": 100, "standard": 100, "army_standard": 200, "quarter": 100}
# What that chart has in place of each small-scale setting.
_IN_PLACE = {
    "victory.per": ("An enemy unit that is lost", "its points value"),
    "victory.least": None,
    "victory.general": ("The general, on top", _VALUES["general"]),
    "victory.standard": ("A unit's standard", _VALUES["standard"]),
    "victory.army_standard": ("The army standard", _VALUES["army_standard"]),
    "quarters.points": ("A table quarter", _VALUES["quarter"]),
}


class TotalsTyped(AtTheEnd, frozen=True, tag="victory.typed/1"):
    red: Decimal
    blue: Decimal

    def tell(self, setup: Setup) -> str:
        return f"Totals from the players' book: {setup.both(figure(self.red), figure(self.blue))}."


class Victory(Mechanic, frozen=True, tag="victory"):
    title: ClassVar[str] = "Victory points (armies)"
    system: ClassVar[System] = "army"

    chart: Annotated[
        Literal["small", "value", "typed"], setting("Victory point chart", "house", choices=_CHARTS)
    ] = "small"
    per: Annotated[
        int, setting("Small scale: 1 VP per this many full points", "house", 1, 1000)
    ] = 100
    least: Annotated[int, setting("Small scale: any unit is worth at least", "house", 0, 20)] = 1
    general: Annotated[int, setting("Small scale: the general, on top", "house", 0, 20)] = 1
    standard: Annotated[int, setting("Small scale: a unit's standard", "house", 0, 20)] = 1
    army_standard: Annotated[int, setting("Small scale: the army standard", "house", 0, 20)] = 2
    stragglers: Annotated[bool, setting("Stragglers give away victory points", "house")] = False

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def award(self, name: str, small: int) -> int:
        return small if self.chart == "small" else _VALUES[name]

    def as_played(self, state: State, item: Setting) -> Setting | None:
        """Any mechanic's setting as this game's chart has it, or None where it plays no part."""
        if self.chart == "typed":
            return None if item.key in (*_IN_PLACE, "victory.stragglers") else item
        if self.chart == "small" or item.key not in _IN_PLACE:
            return item
        if not (instead := _IN_PLACE[item.key]):
            return None
        return replace(item, label=instead[0], value=str(instead[1]), standing="book")

    def _worth(self, unit: Unit) -> Decimal | int:
        return max(self.least, int(unit.cost // self.per)) if self.chart == "small" else unit.cost

    def briefing(self, state: State) -> Iterable[Brief]:
        if self.chart == "typed":
            yield Brief("scoring", "Victory points", "Total them from your own book.")
            return
        small = self.chart == "small"
        worth = f"1 VP for each full {self.per} points, and at least {self.least}"
        rule = (
            "An enemy unit that is destroyed, fled or fleeing at the end is worth "
            f"{worth if small else 'its points value'}. "
            f"Add {self.award('general', self.general)} for the general, "
            f"{self.award('standard', self.standard)} for a unit's standard that you hold, and "
            f"{self.award('army_standard', self.army_standard)} for the army standard."
        )
        yield Brief("scoring", "Victory points", rule, house=small)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        if self.chart == "typed":
            if typed := state.last(TotalsTyped):
                yield line("From the book", "Typed total", getattr(typed, side))
            return
        lost, taken = fallen(state), captured(state)
        for unit in state.setup.force(enemy(side)).units:
            if unit.id in lost:
                what = f"{unit.name} ({figure(unit.cost)} pts), {fate_name(state, unit.id).lower()}"
                yield line("Enemy losses", what, self._worth(unit))
                if unit.leads:
                    yield line("The general", "Their general", self.award("general", self.general))
            elif self.stragglers and unit.id in missing(state):
                yield line("Enemy losses", f"{unit.name}, missing", self._worth(unit))
            if unit.id in taken:
                name = "army_standard" if "army_standard" in unit.tags else "standard"
                points = self.award(name, getattr(self, name))
                yield line("Standards", f"Holding {standard_of(state.setup, unit)}", points)

    def unit_buttons(self, state: State, unit: Unit) -> Iterable[Button]:
        if unit.id in captured(state):
            return (button("Standard won back", "victory.capture", unit=unit.id, held="no"),)
        if unit.id in fallen(state) and has_standard(unit):
            return (button("Standard captured", "victory.capture", unit=unit.id, held="yes"),)
        return ()

    def fate_fields(self, state: State, unit: Unit) -> Iterable[Field]:
        if has_standard(unit) and unit.id not in captured(state):
            taken = Option("yes", f"{state.setup.name(enemy(unit.side))} captured it")
            yield Field("standard", "Its standard", "checks", (taken,))

    def with_fate(self, state: State, unit: Unit, tap: Tap) -> Events:
        if not tap.get("standard") or unit.id in captured(state):
            return
        if unit.id not in fallen(state) or not has_standard(unit):
            refuse("Only a unit that has a standard, and flees or falls, can lose it.", "standard")
        yield StandardTaken(state.turn_played, unit.id, True)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if buttons := tuple(self.unit_buttons(state, unit)):
            yield Form(f"unit-{unit.id}-standard", buttons)

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "Standard captured") for id in captured(state))

    def closing(self, state: State) -> Iterable[Panel]:
        if self.chart == "typed":
            yield self._typing(state)
            return
        house = []
        if self.chart == "small":
            house.append("The small-scale chart is our own.")
        if missing(state):
            gives = "count as lost" if self.stragglers else "give away nothing"
            house.append(f"Stragglers {gives}.")
        rule = "Units still fleeing count as lost. Check the forces below before you finish."
        yield Panel("Victory points", (rule,), house=tuple(house))

    def _typing(self, state: State) -> Panel:
        typed = state.last(TotalsTyped)
        fields = tuple(
            Field(
                side,
                f"{state.setup.name(side)}'s total",
                "number",
                high=20,
                value=figure(getattr(typed, side)) if typed else "",
            )
            for side in SIDES
        )
        form = Form("typed", (button("Save the totals", "victory.enter"),), fields=fields)
        rule = "Type each side's victory points from your own book, before any doubling."
        return Panel("Victory points", (rule,), (form,))

    def unsettled(self, state: State) -> str:
        called = state.last(BattleEnded)
        if (
            self.chart == "typed"
            and not state.last(TotalsTyped)
            and not (called and called.decisive)
        ):
            return "Type and save both sides' totals first."
        return ""

    def corrections(self, state: State) -> Iterable[Correction]:
        if units := [u for side in SIDES for u in taking_part(state)[side] if may_carry(u)]:
            options = Option("yes", "Captured by the enemy"), Option("no", "Not held by the enemy")
            fields = (
                Field("unit", "Whose", "select", unit_options(state.setup, units)),
                Field("held", "It was really", "radio", options),
            )
            label = "Correct a standard"
            yield Correction(label, "victory.capture", (StandardTaken,), fields, about=("unit",))

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, StandardTaken):
            return None
        return Report(
            "victory.capture", {"unit": event.unit, "held": "yes" if event.held else "no"}
        )

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """A unit that had not fallen or fled after all did not lose its standard."""
        if not (isinstance(event, StandardTaken) and event.held):
            return False
        return event.unit in fallen(was) and event.unit not in fallen(now)

    @command(Who.SCORER, "battle")
    def capture(self, state: State, tap: Tap) -> Events:
        unit, held = tap.unit(), tap.choice("held", ("yes", "no"), "Say who holds it.") == "yes"
        require_taking_part(state, unit)
        if not may_carry(unit):
            refuse(f"{state.setup.title(unit)} carries no standard.", "unit")
        if held != (unit.id in captured(state)):
            yield StandardTaken(state.turn_played, unit.id, held)
        elif not tap.replaces:
            refuse("That is already recorded.", "held")

    @command(Who.SCORER, (END,))
    def enter(self, state: State, tap: Tap) -> Events:
        if self.chart != "typed":
            refuse("The app does the sums in this game. Adjust points instead.")
        if state.last(TotalsTyped) != tap.seen.last(TotalsTyped):
            refuse("Another device has just saved the totals. Check them, and save again.")
        yield TotalsTyped(tap.points("red"), tap.points("blue"))
