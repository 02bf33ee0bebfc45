"""Glorious Deeds: each goes once, to whoever does it first."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from msgspec.structs import replace

from scoring.engine.asides import in_campaign
from scoring.engine.ending import Resumed
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, enemy
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.presence import (
    missing,
    require_taking_part,
    taking_part,
)
from scoring.engine.prompts import Field, Form, Item, Listing, Option, Panel, button, unit_options
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because
from scoring.mechanics.casualties import OUT, FateRecorded, fallen, is_out
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.unforeseen import Unforeseen, has_craters

NOBODY = "nobody"
Lines = tuple[str, ...]


class Deed(NamedTuple):
    name: str
    reminder: str
    role: str
    needs_craters: bool


class DeedDone(InTurn, frozen=True, tag="deed.done/1"):
    deed: str
    side: Side | None  # None takes the Deed back.
    unit: str | None
    points: int
    reason: str = ""
    victims: tuple[str, ...] = ()  # Units that must be out for it to stand.
    ruled: bool = False  # The referee gave out a secret Deed, and no claim overrules that.

    def apply(self, state: State) -> State:
        earlier = [fact for fact in state.ever(DeedDone) if fact.deed == self.deed]
        return super().apply(state.without(DeedDone, earlier))

    def doer(self, setup: Setup) -> str:
        if self.unit:
            return setup.title(setup.units[self.unit])
        return setup.name(self.side) if self.side else "Nobody"

    def tell(self, setup: Setup) -> str:
        if not self.side:
            return f"The Deed “{self.deed}” is taken back.{because(self.reason)}"
        when = f" in turn {self.turn}" if self.reason else ""
        return f"{self.doer(setup)} did the Deed “{self.deed}”{when}.{because(self.reason)}"


@derived
def done(state: State) -> dict[str, DeedDone]:
    return {fact.deed: fact for fact in state.all(DeedDone) if fact.side}


def require_unclaimed(state: State, name: str) -> None:
    if fact := done(state).get(name):
        refuse(
            f"“{name}” has already gone to {fact.doer(state.setup)}, in turn {fact.turn}.", "deed"
        )


def _not_out_before(state: State, id: str | None, turn: int) -> bool:
    """A model may do a Deed and fall in the same turn, and be recorded in either order."""
    fall = fallen(state).get(id or "")
    return not fall or fall.fate not in OUT or fall.turn >= turn


def require_not_out_before(state: State, id: str | None, turn: int) -> None:
    if id and not _not_out_before(state, id, turn):
        refuse(
            f"{state.setup.title(state.setup.units[id])} was out before turn {turn} began.", "unit"
        )


def last_fall(state: State, victims: Iterable[str]) -> int:
    """The turn of a Deed that needs these units out, however late it is claimed."""
    return max((fallen(state)[id].turn for id in victims), default=state.turn_played)


def when_done(state: State, deed: DeedDone) -> tuple[int, int]:
    """The turn of a Deed that has victims, and then the place in the log of the last one's fall."""
    order = {fact: n for n, fact in enumerate(state.all(FateRecorded))}
    falls = (fallen(state).get(id) for id in deed.victims)
    return deed.turn, max(order.get(fall, len(order)) if fall else len(order) for fall in falls)


def comes_first(state: State, deed: DeedDone) -> bool:
    """Whether the Deed is still free, or this side did it before the side that has claimed it."""
    held = done(state).get(deed.deed)
    if not held:
        return True
    rivals = held.side != deed.side and held.victims and deed.victims and not held.reason
    return bool(rivals) and when_done(state, deed) < when_done(state, held)


def _doers(state: State, turn: int) -> tuple[Option, ...]:
    options: list[Option] = []
    for side in SIDES:
        options += unit_options(
            state.setup, (u for u in taking_part(state)[side] if _not_out_before(state, u.id, turn))
        )
        options.append(
            Option(side, f"{state.setup.name(side)}, model not noted", state.setup.name(side))
        )
    return tuple(options)


def _doer(state: State, tap: Tap) -> tuple[Side, str | None]:
    if tap.get("unit") in SIDES:
        return tap.side("unit"), None
    unit = tap.unit(missing="Say who did it.")
    require_taking_part(state, unit)
    return unit.side, unit.id


def _require_open_to(state: State, deed: Deed, side: Side) -> None:
    if deed.needs_craters and not has_craters(state):
        refuse(f"“{deed.name}” needs craters, and there are none yet.", "deed")
    if side not in playing(state, deed.role):
        refuse(f"“{deed.name}” is for the {deed.role} alone.", "unit")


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

    def uses(self, name: str) -> bool:
        return name not in ("craters", "attacker", "defender") or bool(getattr(self, name))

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
        return replace(fact, turn=turn) if _not_out_before(state, fact.unit, turn) else None

    def extras(self, state: State) -> Iterable[Panel]:
        claimed = done(state)
        free = tuple(
            Option(deed.name, deed.name, note=deed.reminder)
            for deed in listed_deeds(self).values()
            if deed.name not in claimed and (has_craters(state) or not deed.needs_craters)
        )
        fields = (
            Field("deed", "Which Deed? If both did it at once, roll off.", "radio", free),
            Field("unit", "Who did it?", "select", _doers(state, state.turn_played)),
        )
        form = Form("deed", (button("Record it", "deeds.claim"),), "Record a Deed", fields, "fold")
        yield Panel("Glorious Deeds", (), (form,) if free else (), self._listing(state))

    def _listing(self, state: State) -> tuple[Listing, ...]:
        items = [
            Item(name, fact.side, f"{fact.doer(state.setup)}, turn {fact.turn}")
            for name, fact in done(state).items()
        ]
        if side := self._honoured(state):
            items.append(Item(self.winner, side, f"{state.setup.name(side)}, for the win; no VP"))
        return (Listing("", tuple(items)),) if items else ()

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
                    (Option(NOBODY, "Nobody"), *_doers(state, 1)),
                ),
            )
            yield Correction("Move a Deed", "deeds.settle", (DeedDone,), fields, ("deed",), "once")

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, DeedDone):
            return None
        doer, victims = event.unit or event.side or NOBODY, " ".join(event.victims)
        return Report("deeds.settle", {"deed": event.deed, "unit": doer, "victims": victims})

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        return [line("Deeds", f.deed, f.points) for f in done(state).values() if f.side == side]

    def glory(self, state: State, side: Side) -> int:
        return [*(fact.side for fact in done(state).values()), self._honoured(state)].count(side)

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((fact.unit, "deed") for fact in done(state).values() if fact.unit)

    def report(self, state: State) -> Iterable[Panel]:
        if listing := self._listing(state):
            yield Panel("Glorious Deeds", figures=listing)

    @command(Who.SCORER, "battle")
    def claim(self, state: State, tap: Tap) -> Events:
        deed = listed_deeds(self)[tap.choice("deed", listed_deeds(self), "Choose a Deed.")]
        require_unclaimed(state, deed.name)
        side, id = _doer(state, tap)
        _require_open_to(state, deed, side)
        require_not_out_before(state, id, state.turn_played)
        yield DeedDone(state.turn_played, deed.name, side, id, self.points)

    @command(Who.CORRECTION, "battle")
    def settle(self, state: State, tap: Tap) -> Events:
        """A Deed judged by public facts alone. A secret one's claim has named its victims."""
        name = tap.get("deed")
        if tap.get("unit") == NOBODY:
            if name not in listed_deeds(self):
                yield DeedDone(state.turn_played, name, None, None, 0, ruled=True)
        elif name in listed_deeds(self):
            yield from self.claim(state, tap)
        else:
            yield self._secret(state, name, *_doer(state, tap), tap.get("victims").split())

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
    for kind in ("either", "craters", "attacker", "defender"):
        for text in getattr(rules, kind):
            name, _, reminder = (part.strip() for part in text.partition(":"))
            role = "either" if kind == "craters" else kind
            reminder = reminder or ("" if role == "either" else f"{role} only")
            deeds[name] = Deed(name, reminder, role, kind == "craters")
    return deeds
