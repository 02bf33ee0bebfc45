"""Table quarters held by armies at the end."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.events import AtTheEnd
from scoring.engine.forces import SIDES, Side, System
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.prompts import Form, Panel, button
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.victory import Victory

QUARTERS = tuple((side, hand) for side in SIDES for hand in ("left", "right"))
_HOLDERS = ("nobody", *SIDES)


def _quarter(setup: Setup, place: int) -> str:
    side, hand = QUARTERS[place]
    return f"{setup.name(side)}'s {hand}"


def _name(setup: Setup, holder: str) -> str:
    return next((setup.name(side) for side in SIDES if side == holder), "Nobody")


class QuarterHeld(AtTheEnd, frozen=True, tag="quarter.held/1"):
    quarter: int
    holder: str

    def tell(self, setup: Setup) -> str:
        return f"{_name(setup, self.holder)} holds the quarter on {_quarter(setup, self.quarter)}."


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
            for n, holder in enumerate(_holders(state)):
                if holder == side:
                    yield line(
                        "Table quarters", f"The quarter on {_quarter(state.setup, n)}", worth
                    )

    def briefing(self, state: State) -> Iterable[Brief]:
        victory = state.mechanic(Victory)
        if victory and (worth := self._worth(state)) is not None:
            rule = f"{worth} VP for each that you hold at the end."
            yield Brief("scoring", self.title, rule, house=victory.chart == "small")

    def closing(self, state: State) -> Iterable[Panel]:
        if (worth := self._worth(state)) is None:
            return
        setup, forms = state.setup, []
        for n, now in enumerate(_holders(state)):
            buttons = tuple(
                button(
                    _name(setup, who),
                    "quarters.hold",
                    tone=who,
                    chosen=who == now,
                    quarter=n,
                    holder=who,
                )
                for who in _HOLDERS
            )
            label, status = _quarter(setup, n), _name(setup, now)
            forms.append(Form(f"quarter-{n}", buttons, label, (), "scale", status))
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
            name = _name(state.setup, now)
            refuse(f"That quarter was just set to {name}. Tap again to change it.")
        yield QuarterHeld(quarter, holder)
