"""What has become of each unit, and the instant loss of a side that flees or is wiped out."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from scoring.engine.ending import BattleEnded, Resumed, call
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System, Unit
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    absent,
    missing,
    require_on_table,
    taking_part,
)
from scoring.engine.prompts import (
    Button,
    Field,
    Form,
    Item,
    Listing,
    Option,
    Panel,
    button,
    unit_options,
)
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.units import unit_fields
from scoring.engine.words import because
from scoring.mechanics import released_corrections

STANDING = "standing"
OUT = ("out", "fled")


class _Words(NamedTuple):
    badge: str
    button: str
    log: str


_FATES: dict[System, dict[str, _Words]] = {
    "army": {
        STANDING: _Words("On the table", "Rallied", "back in the fight"),
        "fleeing": _Words("Fleeing", "Fleeing", "fleeing"),
        "out": _Words("Destroyed", "Destroyed", "destroyed"),
        "fled": _Words("Fled the table", "Fled the table", "fled the table"),
    },
    "warband": {
        STANDING: _Words("Standing", "Stands up", "standing again"),
        "down": _Words("Down", "Down", "Down"),
        "out": _Words("Out of Action", "Out", "taken Out of Action"),
    },
}


class FateRecorded(InTurn, frozen=True, tag="unit.befell/1"):
    unit: str
    fate: str
    reason: str = ""

    def apply(self, state: State) -> State:
        if self.reason:
            state = released_corrections.before_fate(state, self)
        if state.as_of is not None and self.fate in OUT:
            # Should play go on, this unit has no part in the turn that was left unfinished.
            later = [
                f for f in state.ever(FateRecorded) if f.unit == self.unit and f.turn > self.turn
            ]
            state = state.without(FateRecorded, later)
        return super().apply(state)

    def tell(self, setup: Setup) -> str:
        words = _FATES[setup.scenario.system][self.fate].log
        when = f" in turn {self.turn}" if self.reason else ""
        return f"{setup.title(setup.units[self.unit])}: {words}{when}.{because(self.reason)}"


@derived
def fallen(state: State) -> dict[str, FateRecorded]:
    """The newest fact about each unit that takes part and is not standing."""
    latest, lost = {fact.unit: fact for fact in state.all(FateRecorded)}, missing(state)
    called = state.last(BattleEnded)
    if called and called.loser and called.how == "wiped_out":
        # Players who track only their Elites report a wipe-out without each casualty.
        for unit in state.setup.force(called.loser).units:
            if unit.id not in latest or latest[unit.id].fate not in OUT:
                latest[unit.id] = FateRecorded(state.turn, unit.id, "out")
    return {id: fact for id, fact in latest.items() if fact.fate != STANDING and id not in lost}


def fate(state: State, id: str) -> str:
    fact = fallen(state).get(id)
    return fact.fate if fact else STANDING


def fate_name(state: State, id: str) -> str:
    return _FATES[state.setup.scenario.system][fate(state, id)].badge


def is_out(state: State, id: str) -> bool:
    return fate(state, id) in OUT


def losses(state: State, side: Side) -> int:
    """How many of a side are not standing."""
    units = state.setup.units
    return sum(units[id].side == side for id in fallen(state))


def _wiped_out(state: State, side: Side) -> bool:
    return all(is_out(state, unit.id) for unit in taking_part(state)[side])


@lru_cache(maxsize=4096)
def _buttons(system: System, id: str, now: str) -> tuple[Button, ...]:
    return tuple(
        button(words.button, "casualties.record", unit=id, fate=then)
        for then, words in _FATES[system].items()
        if then != now and now not in OUT and (then != "fled" or now == "fleeing")
    )


class Casualties(Mechanic, frozen=True, tag="casualties"):
    title: ClassVar[str] = "Casualties"

    sudden_death: Annotated[
        bool, setting("A side that flees or is wiped out loses at once", "text")
    ] = False

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        fatal = self.sudden_death and state.turn
        if not (fatal and isinstance(event, FateRecorded | Resumed)):
            return ()
        called = state.last(BattleEnded)
        if called and called.decisive:
            return ()
        for side in SIDES:
            if _wiped_out(state, side):
                # A wipe-out overrules an early stop, and keeps its note of where play stood.
                stood = called or state
                ending = BattleEnded("wiped_out", side, stood.step, stood.turn)
                if isinstance(event, Resumed) and ending == tap.seen.last(BattleEnded):
                    refuse(f"{ending.tell(state.setup)} Restore one, or undo, to play on.")
                return (ending,)
        return ()

    def unit_buttons(self, state: State, unit: Unit) -> Iterable[Button]:
        if unit.id in absent(state):
            return ()
        return _buttons(state.setup.scenario.system, unit.id, fate(state, unit.id))

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if buttons := tuple(self.unit_buttons(state, unit)):
            mechanics = state.setup.scenario.mechanics
            fields = [field for m in mechanics for field in m.fate_fields(state, unit)]
            if needed := unit_fields(state).get(unit.id):
                fields.insert(0, needed)
            yield Form(f"unit-{unit.id}", buttons, fields=tuple(fields))

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, fate_name(state, id)) for id in fallen(state))

    def gone(self, state: State) -> Iterable[str]:
        return (id for id, fact in fallen(state).items() if fact.fate in OUT)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "out") for id in self.gone(state))

    def endings(self, state: State) -> Iterable[Button]:
        if self.sudden_death and state.turn and not state.last(BattleEnded):
            for label, how in (("flees", "fled"), ("is wiped out", "wiped_out")):
                for side in SIDES:
                    name = f"{state.setup.name(side)} {label}"
                    yield button(name, "casualties.rout", side=side, tone=side, how=how)

    def corrections(self, state: State) -> Iterable[Correction]:
        units = unit_options(state.setup, (u for side in SIDES for u in taking_part(state)[side]))
        fates = _FATES[state.setup.scenario.system]
        options = tuple(Option(key, words.badge) for key, words in fates.items())
        fields = (
            Field("unit", "Who", "select", units),
            Field("fate", "Was really", "select", options),
        )
        label = "Restore a unit, or correct a casualty"
        yield Correction(label, "casualties.record", (FateRecorded,), fields, about=("unit",))

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, FateRecorded):
            return None
        return Report("casualties.record", {"unit": event.unit, "fate": event.fate})

    def _losses(self, state: State, side: Side) -> Listing:
        units, facts = state.setup.units, sorted(fallen(state).values(), key=lambda f: f.turn)
        items = tuple(
            Item(units[fact.unit].name, note=f"{fate_name(state, fact.unit)}, turn {fact.turn}")
            for fact in facts
            if units[fact.unit].side == side
        )
        return Listing(f"{state.setup.name(side)}'s losses", items or (Item("None"),))

    def report(self, state: State) -> Iterable[Panel]:
        if fallen(state):
            yield Panel("Casualties", figures=tuple(self._losses(state, side) for side in SIDES))

    @command(Who.SCORER, "battle")
    def record(self, state: State, tap: Tap) -> Events:
        unit = tap.unit()
        require_on_table(state, unit)
        then = tap.choice("fate", _FATES[state.setup.scenario.system], "Say what happened.")
        now = fate(state, unit.id)
        if tap.replaces and now == then:
            return
        # From an out-of-date screen, only a unit's removal is accepted.
        overtaken = then not in OUT and now != fate(tap.seen, unit.id)
        if now == then or now in OUT or overtaken:
            refuse(
                f"{state.setup.title(unit)} is already recorded as: {fate_name(state, unit.id)}."
            )
        yield FateRecorded(state.turn_played, unit.id, then)

    @command(Who.SCORER, "battle")
    def rout(self, state: State, tap: Tap) -> Events:
        if not self.sudden_death:
            refuse("Nobody loses that way in this scenario. A side can concede.")
        yield call(state, tap.choice("how", ("fled", "wiped_out"), "Say how."), tap.side())
