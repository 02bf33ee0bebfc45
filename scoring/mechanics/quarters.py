"""Table quarters held by armies at the end."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.events import AtTheEnd
from scoring.engine.forces import SIDES, Side, System
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.prompts import Form, Panel, button
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.victory import Victory

QUARTERS = ("Red's left", "Red's right", "Blue's left", "Blue's right")
_HOLDERS = ("nobody", *SIDES)


class QuarterHeld(AtTheEnd, frozen=True, tag="quarter.held/1"):
    quarter: int
    holder: str

    def tell(self, setup: Setup) -> str:
        return f"{self.holder.title()} holds the quarter on {QUARTERS[self.quarter]}."


def _holders(state: State) -> list[str]:
    latest = {fact.quarter: fact.holder for fact in state.all(QuarterHeld)}
    return [latest.get(n, "nobody") for n in range(len(QUARTERS))]


class Quarters(Mechanic, frozen=True, tag="quarters"):
    title: ClassVar[str] = "Table quarters"
    system: ClassVar[System] = "army"

    points: Annotated[int, setting("Small scale: a table quarter", "house", 0, 20)] = 1

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Victory,)

    def _worth(self, state: State) -> int | None:
        """None where totals are typed, since those include the quarters."""
        victory = state.mechanic(Victory)
        if not victory or victory.chart == "typed":
            return None
        return victory.award("quarter", self.points)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        if (worth := self._worth(state)) is not None:
            for name, holder in zip(QUARTERS, _holders(state), strict=True):
                if holder == side:
                    yield line("Table quarters", f"The quarter on {name}", worth)

    def closing(self, state: State) -> Iterable[Panel]:
        if (worth := self._worth(state)) is None:
            return
        forms = []
        for n, now in enumerate(_holders(state)):
            buttons = tuple(
                button(
                    who.title(), "quarters.hold", tone=who, chosen=who == now, quarter=n, holder=who
                )
                for who in _HOLDERS
            )
            forms.append(Form(f"quarter-{n}", buttons, QUARTERS[n], (), "scale", now.title()))
        rule, victory = f"Each quarter held is worth {worth} VP.", state.mechanic(Victory)
        if victory and victory.chart == "small":
            yield Panel("Table quarters", forms=tuple(forms), house=(rule,))
        else:
            yield Panel("Table quarters", (rule,), tuple(forms))

    @command(Who.SCORER, (END,))
    def hold(self, state: State, tap: Tap) -> Events:
        quarter = tap.number("quarter", "A quarter", 0, len(QUARTERS) - 1)
        holder, now = tap.choice("holder", _HOLDERS, "Say who holds it."), _holders(state)[quarter]
        if self._worth(state) is None:
            refuse("The typed totals include the table quarters.")
        if now != _holders(tap.seen)[quarter]:
            refuse(f"That quarter was just set to {now.title()}. Tap again to change it.")
        yield QuarterHeld(quarter, holder)
