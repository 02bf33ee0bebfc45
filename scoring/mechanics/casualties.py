"""What has become of each unit, and the instant loss of a side that flees or is wiped out."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded, Resumed, call
from scoring.engine.events import Also, Event, InTurn
from scoring.engine.forces import SIDES, Side, System, Unit, enemy
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    absent,
    missing,
    on_table,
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
from scoring.mechanics.reserves import in_reserve

STANDING, FLEEING = "standing", "fleeing"
NOBODY = "nobody"
OUT = ("out", "fled")
ALL_LOST = "all_lost"  # The key of an ending that takes out every unit on the table.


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
# What leads to the enemy's name in the log, where "by" alone does not read well.
_BY = {FLEEING: " from", "fled": ", driven off by", "down": ", struck by"}


class FateRecorded(InTurn, frozen=True, tag="unit.befell/1"):
    unit: str
    fate: str
    reason: str = ""
    by: str = ""  # The enemy who did it, if that was noted.
    step: str = ""  # For a flight, the step of the turn in which it began.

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
        if self.by:
            words += f"{_BY.get(self.fate, ' by')} {setup.title(setup.units[self.by])}"
        return f"{setup.title(setup.units[self.unit])}: {words}{when}.{because(self.reason)}"


@derived
def fallen(state: State) -> dict[str, FateRecorded]:
    """The newest fact about each unit that takes part and is not standing."""
    latest, lost = {fact.unit: fact for fact in state.all(FateRecorded)}, missing(state)
    called = state.last(BattleEnded)
    if called and called.how in ("wiped_out", ALL_LOST):
        # Players who track only their Elites report a wipe-out without each casualty.
        sides = (called.loser,) if called.loser else SIDES
        for unit in (unit for side in sides for unit in on_table(state)[side]):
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


def not_out_before(state: State, id: str | None, turn: int) -> bool:
    """A model may strike a blow and fall in the same turn, and be recorded in either order."""
    fall = fallen(state).get(id or "")
    return not fall or fall.fate not in OUT or fall.turn >= turn


def killers(state: State) -> dict[str, str]:
    """Who took out whom, where that was noted: the killer's id, by the victim's."""
    return {
        id: fall.by
        for id, fall in fallen(state).items()
        if fall.by and fall.fate in OUT and not_out_before(state, fall.by, fall.turn)
    }


def _possible_killers(state: State, victim: Unit) -> list[Unit]:
    foes = on_table(state)[enemy(victim.side)]
    return [unit for unit in foes if not_out_before(state, unit.id, state.turn_played)]


def _killer(state: State, victim: Unit, tap: Tap) -> str:
    id = tap.get("by")
    if id in ("", NOBODY):
        return ""
    if any(unit.id == id for unit in _possible_killers(state, victim)):
        return id
    if tap.retold and not tap.corrects:
        # The fall stands even if its cause turns out not to have been there.
        return ""
    refuse("Choose an enemy who was on the table in that turn.", "by")


def losses(state: State, side: Side) -> int:
    """How many of a side are not standing."""
    units = state.setup.units
    return sum(units[id].side == side for id in fallen(state))


def _spared(state: State, side: Side) -> str:
    return next(filter(None, (m.spares(state, side) for m in state.setup.scenario.mechanics)), "")


def _wiped_out(state: State, side: Side) -> bool:
    units = (unit for unit in taking_part(state)[side] if unit.id not in in_reserve(state))
    return all(is_out(state, unit.id) for unit in units) and not _spared(state, side)


@lru_cache(maxsize=4096)
def _buttons(system: System, id: str, now: str) -> tuple[Button, ...]:
    return tuple(
        button(words.button, "casualties.record", unit=id, fate=then)
        for then, words in _FATES[system].items()
        if then != now and now not in OUT and (then != "fled" or now == "fleeing")
    )


def fate_buttons(state: State, unit: Unit) -> tuple[Button, ...]:
    if unit.id in absent(state):
        return ()
    return _buttons(state.setup.scenario.system, unit.id, fate(state, unit.id))


def _loss(state: State, fall: FateRecorded) -> Item:
    units = state.setup.units
    by = f", by {units[fall.by].name}" if fall.by else ""
    return Item(units[fall.unit].name, note=f"{fate_name(state, fall.unit)}, turn {fall.turn}{by}")


class Casualties(Mechanic, frozen=True, tag="casualties"):
    title: ClassVar[str] = "Casualties"

    sudden_death: Annotated[
        bool, setting("A side that flees or is wiped out loses at once", "text")
    ] = False
    flight: Annotated[bool, setting("…and a side may flee", "book")] = True

    def uses(self, name: str) -> bool:
        return name != "flight" or self.sudden_death

    @property
    def _routs(self) -> dict[str, str]:
        """The words for each way to lose at once, by its key."""
        return ({"fled": "flees"} if self.flight else {}) | {"wiped_out": "is wiped out"}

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
        return fate_buttons(state, unit)

    def fate_fields(self, state: State, unit: Unit) -> Iterable[Field]:
        if foes := unit_options(state.setup, _possible_killers(state, unit)):
            yield Field("by", "Who did it?", "radio", (Option("", "Not noted"), *foes))

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if buttons := fate_buttons(state, unit):
            mechanics = state.setup.scenario.mechanics
            fields = [field for m in mechanics for field in m.fate_fields(state, unit)]
            if needed := unit_fields(state).get(unit.id):
                fields.append(needed)
            yield Form(f"unit-{unit.id}", buttons, fields=tuple(fields))

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, fate_name(state, id)) for id in fallen(state))

    def gone(self, state: State) -> Iterable[str]:
        return (id for id, fact in fallen(state).items() if fact.fate in OUT)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        yield from ((id, "out") for id in self.gone(state))
        yield from ((id, "kill") for id in killers(state).values())

    def endings(self, state: State) -> Iterable[Button]:
        if self.sudden_death and state.turn and not state.last(BattleEnded):
            for how, label in self._routs.items():
                for side in (s for s in SIDES if how == "fled" or not _spared(state, s)):
                    name = f"{state.setup.name(side)} {label}"
                    yield button(name, "casualties.rout", side=side, tone=side, how=how)

    def corrections(self, state: State) -> Iterable[Correction]:
        units = unit_options(state.setup, (u for side in SIDES for u in taking_part(state)[side]))
        fates = _FATES[state.setup.scenario.system]
        options = tuple(Option(key, words.badge) for key, words in fates.items())
        fields = (
            Field("unit", "Who", "select", units),
            Field("fate", "Was really", "select", options),
            Field(
                "by",
                "Done by",
                "select",
                (Option(NOBODY, "Not noted"), *units),
                blank="As recorded",
            ),
        )
        label = "Restore a unit, or correct a casualty"
        yield Correction(label, "casualties.record", (FateRecorded,), fields, about=("unit",))

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, FateRecorded):
            return None
        answers = {"unit": event.unit, "fate": event.fate, "by": event.by or NOBODY}
        return Report("casualties.record", answers)

    def _losses(self, state: State, side: Side) -> Listing:
        units, facts = state.setup.units, sorted(fallen(state).values(), key=lambda f: f.turn)
        items = tuple(_loss(state, fact) for fact in facts if units[fact.unit].side == side)
        return Listing(f"{state.setup.name(side)}'s losses", items or (Item("None"),))

    def report(self, state: State) -> Iterable[Panel]:
        if fallen(state):
            yield Panel("Casualties", figures=tuple(self._losses(state, side) for side in SIDES))

    def briefing(self, state: State) -> Iterable[Brief]:
        if self.sudden_death:
            rule = f"A side that {' or '.join(self._routs.values())} loses, whatever the totals."
            yield Brief("ending", "At once", rule)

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
        by = "" if then == STANDING else _killer(state, unit, tap)
        step = state.step if then == FLEEING else ""
        yield (fall := FateRecorded(state.turn_played, unit.id, then, by=by, step=step))
        after = fall.apply(state)
        for mechanic in state.setup.scenario.mechanics:
            for event in mechanic.with_fate(after, unit, tap):
                yield from (Also(), event)

    @command(Who.SCORER, "battle")
    def rout(self, state: State, tap: Tap) -> Events:
        if not self.sudden_death:
            refuse("Nobody loses that way in this scenario. A side can concede.")
        how = tap.choice("how", self._routs, "Say how.")
        if how == "wiped_out" and (why := _spared(state, tap.side())):
            refuse(why)
        yield call(state, how, tap.side())
