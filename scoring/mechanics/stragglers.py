"""Who falls by the wayside: 2D6 for each unit against its side's march speed."""

import re
from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice, roll
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, Unit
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
from scoring.engine.prompts import (
    Field,
    Form,
    Item,
    Listing,
    Option,
    Panel,
    button,
    dice_pad,
    unit_options,
)
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because, listed
from scoring.mechanics.march import March, Marched

Party = tuple[Unit, ...]  # Those who share one roll.
_ROLL = Field("roll", "2D6", "number", low=2, high=12)
_MISSING = Absence("Missing", "went missing on the march, and takes no part")
_NUMBERING = re.compile(r"( #?\d+| [a-z]| \([^()]*\))$")


def _names(setup: Setup, ids: Iterable[str]) -> str:
    units = [setup.units[id] for id in ids]
    return f"{setup.name(units[0].side)}'s {listed(unit.name for unit in units)}"


class Grouped(Event, frozen=True, tag="stragglers.grouped/1"):
    units: tuple[str, ...]

    def tell(self, setup: Setup) -> str:
        return f"{_names(setup, self.units)} will roll as one group."


class Straggled(Event, frozen=True, tag="stragglers.rolled/1"):
    units: tuple[str, ...]
    dice: Dice
    arrived: bool
    reason: str = ""

    def tell(self, setup: Setup) -> str:
        champion = setup.units[self.units[0]].champion
        who = _names(setup, self.units) + (f", with {champion}," if champion else "")
        fate = "arrived" if self.arrived else "went missing"
        return f"{who} {fate} ({self.dice}).{because(self.reason)}"


@derived
def _rolls(state: State) -> dict[str, Straggled]:
    return {id: fact for fact in state.all(Straggled) for id in fact.units}


def _party(state: State, unit: Unit) -> Party:
    for group in state.all(Grouped):
        if unit.id in group.units:
            return tuple(state.setup.units[id] for id in group.units)
    return (unit,)


def _next(state: State, side: Side) -> Party | None:
    rolls = _rolls(state)
    for unit in state.setup.force(side).units:
        if not unit.leads and unit.id not in rolls:
            return _party(state, unit)
    return None


def _speed(state: State, side: Side) -> int:
    marched = state.last(Marched)
    assert marched
    return marched.speed(side)


def _ruling(state: State, party: Party, dice: Dice) -> Straggled:
    ids = tuple(unit.id for unit in party)
    return Straggled(ids, dice, dice.total > _speed(state, party[0].side))


def _outcomes(state: State, side: Side) -> Listing:
    rolls = _rolls(state)
    items = []
    for unit in state.setup.force(side).units:
        if unit.leads:
            items.append(Item(unit.name, note="never rolls"))
        elif fact := rolls.get(unit.id):
            note = f"{fact.dice.total}, {'arrived' if fact.arrived else 'missing'}"
            items.append(Item(unit.name, note=note, struck=not fact.arrived))
    return Listing(f"{state.setup.name(side)} on the road", tuple(items))


class Stragglers(Mechanic, frozen=True, tag="stragglers"):
    title: ClassVar[str] = "Stragglers"

    chariots_group: Annotated[
        bool, setting("Chariots may roll in groups, as war machines do", "house", system="army")
    ] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return (March,)

    def steps(self) -> Iterable[Step]:
        yield Step("stragglers", "Stragglers")

    def waiting(self, state: State) -> bool:
        return any(_next(state, side) for side in SIDES)

    def awaits(self, state: State) -> Iterable[Side]:
        return [side for side in SIDES if _next(state, side)]

    def _groupable(self, state: State, side: Side) -> list[list[Unit]]:
        """Sets of one type, until the side rolls its first die. "Cannon 2" is a Cannon."""
        if any(unit.id in _rolls(state) for unit in state.setup.force(side).units):
            return []
        kinds = {"war_machine", "monster"}
        if self.chariots_group:
            kinds.add("chariot")
        types: dict[tuple[str, str], list[Unit]] = {}
        for unit in state.setup.force(side).units:
            if unit.kind in kinds and len(_party(state, unit)) == 1:
                name = _NUMBERING.sub("", _NUMBERING.sub("", unit.name.casefold()))
                types.setdefault((unit.kind, name.removesuffix("s")), []).append(unit)
        return [units for units in types.values() if len(units) > 1]

    def _group_forms(self, state: State, side: Side) -> Iterable[Form]:
        for units in self._groupable(state, side):
            key, names = f"group-{units[0].id}", listed(unit.name for unit in units)
            if len(units) == 2:
                pair = button("Roll as one group", "stragglers.group", side=side, unit=units[0].id)
                yield Form(key, (pair,), f"{names} roll singly, unless…", layout="inline")
            else:
                some = Field(
                    "units", "Which roll together?", "checks", unit_options(state.setup, units)
                )
                group = button("Roll as one group", "stragglers.group", side=side)
                yield Form(key, (group,), f"Group some of {names}", (some,), "fold")

    def briefing(self, state: State) -> Iterable[Brief]:
        who = "unit and character" if state.setup.scenario.system == "army" else "model"
        rule = f"Roll 2D6 for each {who} but the one in command. It arrives on more than the speed."
        yield Brief("setup", self.title, rule)

    def prompt(self, state: State) -> Iterable[Panel]:
        for side in SIDES:
            speed, party = _speed(state, side), _next(state, side)
            title, figures = (
                f"{state.setup.name(side)} marches at {speed}",
                (_outcomes(state, side),),
            )
            if not party:
                yield Panel(title, ("Everybody has rolled.",), figures=figures, side=side)
                continue
            do, first, names = "stragglers.roll", party[0].id, listed(u.name for u in party)
            typed = (
                button("Enter", do, side=side, unit=first),
                button("Roll all the rest for me", "stragglers.rest", side=side, tone="quiet"),
            )
            groups = tuple(self._group_forms(state, side))
            forms = (
                *groups,
                dice_pad(f"straggle-{side}", do, names, 2, 6, side, unit=first),
                Form(f"typed-{side}", typed, fields=(_ROLL,), layout="inline"),
            )
            rule = f"{speed + 1} or more arrives; {speed} or less goes missing."
            house = ("A group shares one roll, and its members still score singly.",)
            yield Panel(title, (rule,), forms, figures, house if groups else (), side)

    def corrections(self, state: State) -> Iterable[Correction]:
        firsts = {fact.units[0] for fact in _rolls(state).values()}
        options = tuple(
            Option(
                id,
                listed(member.name for member in _party(state, unit)),
                state.setup.name(unit.side),
            )
            for id, unit in state.setup.units.items()
            if id in firsts
        )
        if options:
            yield Correction(
                "Correct a straggler roll",
                "stragglers.roll",
                (Straggled,),
                (Field("unit", "Who", "select", options), _ROLL),
                about=("unit",),
                happens="once",
                first_turn=0,
                removable=False,
            )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, Straggled):
            return None
        answers = {"unit": event.units[0], "roll": str(event.dice.total)}
        return Report("stragglers.roll", answers, event.dice)

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return ((id, _MISSING) for id, fact in _rolls(state).items() if not fact.arrived)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "lost") for id, _ in self.absences(state))

    def report(self, state: State) -> Iterable[Panel]:
        if _rolls(state):
            yield Panel("By the wayside", figures=tuple(_outcomes(state, side) for side in SIDES))

    @command(Who.OWNER, ("stragglers",))
    def group(self, state: State, tap: Tap) -> Events:
        picked = set(tap.many("units"))
        for units in self._groupable(state, tap.side()):
            ids = tuple(unit.id for unit in units)
            if tap.get("unit") in ids:
                return [Grouped(ids)]
            if len(picked) > 1 and picked <= set(ids):
                return [Grouped(tuple(id for id in ids if id in picked))]
        refuse("A group is two or more of one type, fixed before their side's first die.", "units")

    @command(Who.OWNER, ("stragglers",))
    def roll(self, state: State, tap: Tap) -> Events:
        unit = tap.unit()
        if not tap.retold and unit.side != tap.side():
            refuse(f"{state.setup.title(unit)} is not yours to roll for.")
        if unit.leads:
            refuse(f"{state.setup.title(unit)} always arrives, and does not roll.")
        if (earlier := _rolls(state).get(unit.id)) and not tap.corrects:
            refuse(f"Already rolled: {earlier.tell(state.setup)}")
        if _party(state, unit) != _party(tap.seen, unit):
            refuse(f"{state.setup.title(unit)} has just been grouped. Roll for the group.")
        yield _ruling(state, _party(state, unit), tap.dice(2, 6))

    @command(Who.OWNER, ("stragglers",))
    def rest(self, state: State, tap: Tap) -> Events:
        side, rolls = tap.side(), _rolls(state)
        units = [u for u in state.setup.force(side).units if not u.leads and u.id not in rolls]
        if not units:
            refuse(f"All of {state.setup.name(side)}'s units have rolled.")
        for party in dict.fromkeys(_party(state, unit) for unit in units):
            yield _ruling(state, party, roll(tap.random, 2, 6))
