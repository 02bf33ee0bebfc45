"""Glorious Deeds: each goes once, to whoever does it first."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from msgspec.structs import replace

from scoring.engine.asides import in_campaign
from scoring.engine.briefs import Brief
from scoring.engine.ending import Resumed
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    absent,
    missing,
    require_on_table,
    require_taking_part,
)
from scoring.engine.prompts import Field, Form, Item, Listing, Option, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import NOBODY, fallen, is_out, not_out_before
from scoring.mechanics.deeds_done import DeedDone as DeedDone
from scoring.mechanics.deeds_done import (
    comes_first,
    last_blow,
    last_fall,
    require_not_out_before,
    require_unclaimed,
)
from scoring.mechanics.deeds_done import done as done
from scoring.mechanics.doers import DeedJudge, doer_options
from scoring.mechanics.leaving import left
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.unforeseen import Unforeseen, has_craters

Lines = tuple[str, ...]
_WORTH = re.compile(r"([^:]+?)\s*:\s*(\d{1,2}) VP,\s*(\d{1,2}) Glory", re.IGNORECASE | re.ASCII)


class Deed(NamedTuple):
    name: str
    reminder: str
    role: str
    needs_craters: bool
    points: int
    glory: int

    def done(
        self, turn: int, side: Side | None, unit: str | None, *, unnamed: bool = False
    ) -> DeedDone:
        return DeedDone(turn, self.name, side, unit, self.points, glory=self.glory, unnamed=unnamed)


def _options(deeds: Iterable[Deed]) -> tuple[Option, ...]:
    return tuple(Option(deed.name, deed.name, note=deed.reminder) for deed in deeds)


def _doer(state: State, tap: Tap) -> tuple[Side, str | None]:
    if tap.get("unit") in SIDES:
        return tap.side("unit"), None
    unit = tap.unit(missing="Say who did it.")
    if unit.id not in left(state):
        require_on_table(state, unit)
    return unit.side, unit.id


def _doubt(state: State, deed: Deed, side: Side, victim: Unit | None = None) -> str:
    judges = (m for m in state.setup.scenario.mechanics if isinstance(m, DeedJudge))
    return next(filter(None, (m.doubts(state, deed.name, side, victim) for m in judges)), "")


def _require_open_to(state: State, deed: Deed, side: Side) -> None:
    if deed.needs_craters and not has_craters(state):
        refuse(f"“{deed.name}” needs craters, and there are none yet.", "deed")
    if side not in playing(state, deed.role):
        refuse(f"“{deed.name}” is for the {deed.role} alone.", "unit")
    if why := _doubt(state, deed, side):
        refuse(why, "deed")


def _names_it(state: State, fact: DeedDone, side: Side, id: str | None) -> bool:
    """Whether this can be the model behind a Deed that the app awarded to its side."""
    return bool(id) and fact.unnamed and fact.side == side and not_out_before(state, id, fact.turn)


class PrivateDeeds(Mechanic, frozen=True):
    """A mechanic whose Deeds are claimed in private. What they need is no secret."""

    conditions: ClassVar[dict[str, str]] = {}  # By the Deed's name.


class Deeds(Mechanic, frozen=True, tag="deeds"):
    title: ClassVar[str] = "Glorious Deeds"

    either: Annotated[
        Lines, setting("Deeds (one a line, as Name or Name: reminder)", "book", offered=True)
    ] = ()
    craters: Annotated[Lines, setting("Deeds that need craters", "book", offered=True)] = ()
    attacker: Annotated[Lines, setting("The attacker's Deeds", "book", offered=True)] = ()
    defender: Annotated[Lines, setting("The defender's Deeds", "book", offered=True)] = ()
    winner: Annotated[str, setting("A Deed worth 0 VP for a campaign game's winner", "book")] = ""
    points: Annotated[int, setting("VP for each Deed", "text", 0, 100)] = 1
    worth: Annotated[
        Lines,
        setting("Deeds worth more (one a line, as Name: 2 VP, 1 Glory)", "book", offered=True),
    ] = ()

    def uses(self, name: str) -> bool:
        return name not in ("craters", "attacker", "defender", "worth") or bool(getattr(self, name))

    def needs(self) -> Iterable[type[Mechanic]]:
        if self.craters:
            yield Unforeseen
        if self.attacker or self.defender:
            yield Roles

    def problems(self, scenario: Scenario) -> Iterable[str]:
        lines = self.either + self.craters + self.attacker + self.defender
        if len(listed_deeds(self)) < len(lines):
            yield "Two Deeds have the same name."
        if "" in listed_deeds(self):
            yield "Each Deed needs a name before its colon."
        for text in self.worth:
            if not (parts := _WORTH.fullmatch(text)) or parts[1] not in listed_deeds(self):
                yield f"“{text}” must name a listed Deed, like “Reaper: 2 VP, 1 Glory”."

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        """Playing on after a wipe-out brings back those whose falls were never recorded."""
        if isinstance(event, Resumed):
            for fact in done(state).values():
                if not (now := self._as_it_stands(state, fact)):
                    yield DeedDone(fact.turn, fact.deed, None, None, 0)
                elif now != fact:
                    yield now

    def _as_it_stands(self, state: State, fact: DeedDone) -> DeedDone | None:
        """The Deed in the turn of its last victim's fall, or None if it cannot have been done."""
        deed = listed_deeds(self).get(fact.deed)
        if deed and deed.needs_craters and not has_craters(state):
            return None
        if fact.unit in missing(state) or not all(is_out(state, id) for id in fact.victims):
            return None
        turn = last_fall(state, fact.victims) if fact.victims else fact.turn
        return replace(fact, turn=turn) if not_out_before(state, fact.unit, turn) else None

    def _free(self, state: State, *sides: Side) -> list[Deed]:
        """The public Deeds that one of these sides could do now."""
        return [
            deed
            for deed in listed_deeds(self).values()
            if deed.name not in done(state)
            and (has_craters(state) or not deed.needs_craters)
            and any(s in sides and not _doubt(state, deed, s) for s in playing(state, deed.role))
        ]

    def _still_open(self, state: State) -> tuple[Listing, ...]:
        notes = {}
        for deed in listed_deeds(self).values():
            waits = (
                "once there are craters" if deed.needs_craters and not has_craters(state) else ""
            )
            notes[deed.name] = ", ".join(filter(None, (deed.reminder, waits)))
        for mechanic in state.setup.scenario.mechanics:
            if isinstance(mechanic, PrivateDeeds):
                notes |= mechanic.conditions
        items = tuple(Item(name, note=notes[name]) for name in notes if name not in done(state))
        return (Listing("Still open", items),) if items else ()

    def fate_fields(self, state: State, unit: Unit) -> Iterable[Field]:
        if free := _options(self._free(state, enemy(unit.side))):
            yield Field("deed", "Did that earn a Deed?", "radio", (Option("", "No"), *free))

    def with_fate(self, state: State, unit: Unit, tap: Tap) -> Events:
        if tap.get("deed"):
            yield self._earned_by_fall(state, self._chosen(tap), unit)

    def _earned_by_fall(self, state: State, deed: Deed, victim: Unit) -> DeedDone:
        fall = fallen(state).get(victim.id) or refuse("Only a fall earns a Deed.", "deed")
        if why := _doubt(state, deed, enemy(victim.side), victim):
            refuse(why, "deed")
        earned = self._awarded(state, deed, enemy(victim.side), fall.by or None)
        return replace(earned, fall=victim.id)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if unit.id in absent(state) or not not_out_before(state, unit.id, state.turn_played):
            return
        unnamed = (f.deed for f in done(state).values() if _names_it(state, f, unit.side, unit.id))
        free = [*self._free(state, unit.side), *(listed_deeds(self)[name] for name in unnamed)]
        buttons = tuple(
            button(deed.name, "deeds.claim", note=deed.reminder, unit=unit.id, place=place)
            for place, deed in enumerate(listed_deeds(self).values())
            if deed in free
        )
        if buttons:
            yield Form(f"unit-{unit.id}-deed", buttons, f"A Deed done by {unit.name}")

    def briefing(self, state: State) -> Iterable[Brief]:
        unless = ", unless it says otherwise" if self.worth else ""
        rule = f"{self.points} VP each{unless}. A Deed goes once, to whoever does it first."
        yield Brief("scoring", self.title, rule)
        for deed in listed_deeds(self).values():
            fact = done(state).get(deed.name)
            yield Brief("deeds", deed.name, deed.reminder, done_by=fact.side if fact else None)
        if self.winner:
            yield Brief("deeds", self.winner, "win a campaign game; worth Glory, but no VP")

    def extras(self, state: State) -> Iterable[Panel]:
        free = _options(self._free(state, *SIDES))
        fields = (
            Field("deed", "Which Deed? If both did it at once, roll off.", "radio", free),
            Field("unit", "Who did it?", "select", doer_options(state, state.turn_played)),
        )
        form = Form("deed", (button("Record it", "deeds.claim"),), "Record a Deed", fields, "fold")
        figures = (*self._still_open(state), *self._listing(state, "Done"))
        yield Panel("Glorious Deeds", (), (form,) if free else (), figures)

    def _listing(self, state: State, title: str = "") -> tuple[Listing, ...]:
        items = [
            Item(name, fact.side, f"{fact.doer(state.setup)}, turn {fact.turn}")
            for name, fact in done(state).items()
        ]
        if side := self._honoured(state):
            items.append(Item(self.winner, side, f"{state.setup.name(side)}, for the win; no VP"))
        return (Listing(title, tuple(items)),) if items else ()

    def _honoured(self, state: State) -> Side | None:
        due = self.winner and in_campaign(state)
        return state.result.winner if due and state.result else None

    def _names(self, state: State) -> list[str]:
        return list(dict.fromkeys([*listed_deeds(self), *(f.deed for f in state.all(DeedDone))]))

    def corrections(self, state: State) -> Iterable[Correction]:
        if names := self._names(state):
            fields = (
                Field("deed", "Which Deed", "select", tuple(Option(name, name) for name in names)),
                Field(
                    "unit",
                    "Was really done by",
                    "select",
                    (Option(NOBODY, "Nobody"), *doer_options(state)),
                ),
            )
            yield Correction("Move a Deed", "deeds.settle", (DeedDone,), fields, ("deed",), "once")

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, DeedDone):
            return None
        doer, victims = event.unit or event.side or NOBODY, " ".join(event.victims)
        answers = {"deed": event.deed, "unit": doer, "victims": victims, "fall": event.fall}
        return Report("deeds.settle", answers)

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """A Deed that was entered with a kill goes if the victim was not taken out after all."""
        if not (isinstance(event, DeedDone) and event.fall):
            return False
        return is_out(was, event.fall) and not is_out(now, event.fall)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        return [line("Deeds", f.deed, f.points) for f in done(state).values() if f.side == side]

    def glory(self, state: State, side: Side) -> int:
        earned = sum(fact.glory for fact in done(state).values() if fact.side == side)
        return earned + (self._honoured(state) == side)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((fact.unit, "deed") for fact in done(state).values() if fact.unit)

    def report(self, state: State) -> Iterable[Panel]:
        if listing := self._listing(state):
            yield Panel("Glorious Deeds", figures=listing)

    @command(Who.SCORER, "battle")
    def claim(self, state: State, tap: Tap) -> Events:
        deed = self._chosen(tap)
        held, unit = done(state).get(deed.name), state.setup.units.get(tap.get("unit"))
        if held and unit and _names_it(state, held, unit.side, unit.id):
            require_taking_part(state, unit)
            yield replace(held, unit=unit.id, unnamed=False)
            return
        require_unclaimed(state, deed.name)
        yield self._awarded(state, deed, *_doer(state, tap))

    def _chosen(self, tap: Tap) -> Deed:
        """A form names the Deed. A button, which holds nobody's text, gives its place."""
        deeds = listed_deeds(self)
        by_place = {str(place): deed for place, deed in enumerate(deeds.values())}
        chosen = deeds.get(tap.get("deed")) or by_place.get(tap.get("place"))
        return chosen or refuse("Choose a Deed.", "deed")

    def _awarded(self, state: State, deed: Deed, side: Side, id: str | None) -> DeedDone:
        require_unclaimed(state, deed.name)
        _require_open_to(state, deed, side)
        require_not_out_before(state, id, state.turn_played)
        return deed.done(state.turn_played, side, id)

    @command(Who.CORRECTION, "battle")
    def settle(self, state: State, tap: Tap) -> Events:
        """A Deed judged by public facts alone. A secret one's claim has named its victims."""
        name = tap.get("deed")
        if tap.get("unit") == NOBODY:
            if name not in listed_deeds(self):
                yield DeedDone(state.turn_played, name, None, None, 0, ruled=True)
        elif tap.get("fall") and not tap.corrects:
            yield self._earned_by_fall(state, self._chosen(tap), tap.unit("fall"))
        elif name in listed_deeds(self):
            yield from self.claim(state, tap)
        else:
            (side, doer), victims = _doer(state, tap), tap.get("victims").split()
            if not tap.corrects:
                doer = last_blow(state, victims) or doer
            yield self._secret(state, name, side, doer, victims)

    def _secret(
        self, state: State, name: str, side: Side, doer: str | None, victims: list[str]
    ) -> DeedDone:
        foes = {unit.id for unit in state.setup.force(enemy(side)).units}
        named = [id for id in victims if id in foes]
        present = tuple(id for id in named if id not in missing(state))
        claim = DeedDone(state.turn_played, name, side, doer, self.points, "", present, not named)
        deed = self._as_it_stands(state, claim)
        if not deed or (named and not present):
            refuse(f"{claim.doer(state.setup)} could not have done “{name}” then.", "unit")
        if not comes_first(state, deed):
            require_unclaimed(state, name)
        return deed


@lru_cache(maxsize=64)
def listed_deeds(rules: Deeds) -> dict[str, Deed]:
    deeds = {}
    worth = {p[1]: (int(p[2]), int(p[3])) for text in rules.worth if (p := _WORTH.fullmatch(text))}
    for kind in ("either", "craters", "attacker", "defender"):
        for text in getattr(rules, kind):
            name, _, reminder = (part.strip() for part in text.partition(":"))
            role = "either" if kind == "craters" else kind
            reminder = reminder or ("" if role == "either" else f"{role} only")
            points, glory = worth.get(name, (rules.points, 1))
            if name in worth:
                reminder = f"{reminder} ({points} VP, {glory} Glory)".strip()
            deeds[name] = Deed(name, reminder, role, kind == "craters", points, glory)
    return deeds
