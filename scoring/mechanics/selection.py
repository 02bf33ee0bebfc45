"""Only a part of a force plays. Its owner picks which, and the rest stay out."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import Side, System, Unit
from scoring.engine.mechanic import (
    Absence,
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Field, Form, Option, Panel, button, unit_options
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted, figure
from scoring.mechanics.march import March
from scoring.mechanics.reserves import named
from scoring.mechanics.roles import Roles, playing

KEY = "selection"
_WHO = {"either": "Each side", "attacker": "The attacker", "defender": "The defender"}
_PARTS = {
    "models": "Half its models, rounded up",
    "cost": "At most half the ducats",
    "campaign": "At most so many models, in a campaign",
}
_STAYS_OUT = Absence("Stays out", "stays out of this battle")


class Selected(Event, frozen=True, tag="selection.made/1"):
    side: Side
    playing: tuple[str, ...]
    out: tuple[str, ...]

    def tell(self, setup: Setup) -> str:
        fields = f"{setup.name(self.side)} fields {counted(len(self.playing), 'model')}"
        return f"{fields}, and leaves out {named(setup, self.out)}."


def _cost(units: Iterable[Unit]) -> Decimal:
    return sum((unit.cost for unit in units), Decimal())


def _half_the_ducats(setup: Setup) -> Decimal:
    """Of the agreed limit, or else of the dearer force."""
    return (max(setup.red.cost, setup.blue.cost) if setup.limit is None else setup.limit) / 2


class Selection(Mechanic, frozen=True, tag=KEY):
    title: ClassVar[str] = "A part of the force"
    system: ClassVar[System] = "warband"

    who: Annotated[
        Literal["either", "attacker", "defender"], setting("Who is limited", "book", choices=_WHO)
    ] = "either"
    part: Annotated[
        Literal["models", "cost", "campaign"], setting("What plays", "book", choices=_PARTS)
    ] = "models"
    most: Annotated[int, setting("…which is this many", "book", 1, 50)] = 15

    def uses(self, name: str) -> bool:
        return name != "most" or self.part == "campaign"

    def needs(self) -> Iterable[type[Mechanic]]:
        return () if self.who == "either" else (Roles,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if scenario.mechanic(March):
            yield "A forced march takes the whole force, so no part of it can stay out."

    def _most_models(self, setup: Setup, side: Side) -> int:
        whole = len(setup.force(side).units)
        if self.part == "models":
            return (whole + 1) // 2
        return min(whole, self.most) if self.part == "campaign" and setup.in_campaign else whole

    def _excess(self, setup: Setup, side: Side, units: list[Unit]) -> str:
        """Why these are too much to field. One model may always play, whatever it costs."""
        if len(units) > (most := self._most_models(setup, side)):
            return f"That is {len(units)} models, and only {most} may play."
        allowed = _half_the_ducats(setup)
        if self.part == "cost" and len(units) > 1 and _cost(units) > allowed:
            return f"Those cost {figure(_cost(units))} ducats, and the limit is {figure(allowed)}."
        return ""

    def _limit(self, setup: Setup, side: Side) -> str:
        if self.part == "cost":
            return f"at most {figure(_half_the_ducats(setup))} ducats' worth"
        models = counted(self._most_models(setup, side), "model")
        return models if self.part == "models" else f"at most {models}"

    def steps(self) -> Iterable[Step]:
        yield Step(KEY, "Who plays")

    def awaits(self, state: State) -> Iterable[Side]:
        setup, chosen = state.setup, {fact.side for fact in state.all(Selected)}
        return [
            side
            for side in playing(state, self.who)
            if side not in chosen and self._excess(setup, side, list(setup.force(side).units))
        ]

    def waiting(self, state: State) -> bool:
        return any(self.awaits(state))

    def prompt(self, state: State) -> Iterable[Panel]:
        setup = state.setup
        for side in self.awaits(state):
            options = tuple(
                Option(unit.id, unit.name, note=figure(unit.cost) if self.part == "cost" else "")
                for unit in setup.force(side).units
            )
            field = Field(
                "units", "Who plays?", "checks", options, 0, self._most_models(setup, side)
            )
            go = button("Field these", "selection.pick", side=side, tone=side)
            title = f"{setup.name(side)} fields {self._limit(setup, side)}"
            forms = [Form(f"selection-{side}", (go,), fields=(field,))]
            if self.part == "cost":
                whole = button("Field everybody", "selection.allow", side=side)
                forms.append(Form(f"whole-{side}", (whole,), "It is half already", layout="fold"))
            yield Panel(title, ("The rest stay out, and take no part.",), tuple(forms), side=side)

    def briefing(self, state: State) -> Iterable[Brief]:
        part = {
            "models": "half its models, rounded up",
            "cost": "at most half the agreed ducats",
            "campaign": f"at most {self.most} models in a campaign",
        }[self.part]
        yield Brief("setup", "Forces", f"{_WHO[self.who]} fields {part}.")

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return ((id, _STAYS_OUT) for fact in state.all(Selected) for id in fact.out)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "absent") for id, _ in self.absences(state))

    def corrections(self, state: State) -> Iterable[Correction]:
        setup = state.setup
        if sides := sorted((fact.side for fact in state.all(Selected)), reverse=True):
            units = unit_options(setup, (u for side in sides for u in setup.force(side).units))
            fields = (
                Field("side", "Side", "radio", tuple(Option(s, setup.name(s)) for s in sides)),
                Field("units", "Really played", "checks", units),
            )
            yield Correction(
                "Correct who played",
                "selection.pick",
                (Selected,),
                fields,
                about=("side",),
                happens="once",
                first_turn=0,
                removable=False,
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, Selected):
            return None
        do = "selection.pick" if event.out else "selection.allow"
        return Report(do, {"side": event.side, "units": " ".join(event.playing)})

    def _choosing(self, state: State, tap: Tap) -> Side:
        if tap.side() not in self.awaits(state):
            refuse(f"{state.setup.name(tap.side())}'s force is settled already.")
        return tap.side()

    @command(Who.REFEREE, (KEY,))
    def allow(self, state: State, tap: Tap) -> Events:
        """The players may have halved a limit that the app was never told."""
        side = self._choosing(state, tap)
        if self.part != "cost":
            refuse(f"{state.setup.name(side)} fields {self._limit(state.setup, side)}.")
        yield Selected(side, tuple(unit.id for unit in state.setup.force(side).units), ())

    @command(Who.OWNER, (KEY,))
    def pick(self, state: State, tap: Tap) -> Events:
        setup, side = state.setup, self._choosing(state, tap)
        force = setup.force(side).units
        units = tap.units("units", force, f"Tick only {setup.name(side)}'s models.")
        if not units or (self.part == "models" and len(units) < self._most_models(setup, side)):
            refuse(f"Tick those who play: {self._limit(setup, side)}.", "units")
        allowed = tap.corrects and self.part == "cost"  # A correction is the referee's ruling.
        if not allowed and (why := self._excess(setup, side, units)):
            refuse(why, "units")
        out = tuple(unit.id for unit in force if unit not in units)
        yield Selected(side, tuple(unit.id for unit in units), out)
