"""Wagons that are unlocked for their crates, each of which then scores once."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, System, Unit
from scoring.engine.maps import Marker, marker
from scoring.engine.mechanic import Absence, Correction, Events, Mechanic, Report, Who, command
from scoring.engine.prompts import (
    Button,
    Chip,
    Field,
    Form,
    Item,
    Listing,
    Option,
    Panel,
    button,
    dice_pad,
)
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import counted
from scoring.mechanics.casualties import Casualties
from scoring.mechanics.doers import Credit, Crediting, Done, can_act, doer, doer_field, numbered
from scoring.mechanics.leaving import can_leave, departures, leave

UNLOCKED, CARRIED, FAR = "wagon unlocked", "crate carried off", "crate carried off the far side"
_USES = {
    "drawn": "drawn from",
    "destroyed": "destroyed",
    "carried": "carried off",
    "far": "carried off through the enemy's zone",
}
_CARRIED = "carried", "far"


class WagonUnlocked(Done, frozen=True, tag="wagon.unlocked/1"):
    wagon: int
    name: str

    def tell(self, setup: Setup) -> str:
        return f"{self.doer(setup)} unlocked {self.name}."


class CratesRolled(InTurn, frozen=True, tag="wagon.searched/1"):
    wagon: int
    name: str
    dice: Dice

    def tell(self, setup: Setup) -> str:
        return f"{self.name} holds {counted(self.dice.total, 'crate')} ({self.dice})."


class CrateScored(Done, frozen=True, tag="crate.scored/1"):
    wagon: int
    name: str
    use: str
    points: int

    def tell(self, setup: Setup) -> str:
        return f"A crate from {self.name} was {_USES[self.use]} by {self.doer(setup)}."


def _unlocked(state: State) -> dict[int, WagonUnlocked]:
    return {fact.wagon: fact for fact in state.all(WagonUnlocked)}


def _rolled(state: State) -> dict[int, CratesRolled]:
    return {fact.wagon: fact for fact in state.all(CratesRolled)}


def _crates_left(state: State, wagon: int) -> int:
    rolled = _rolled(state).get(wagon)
    scored = sum(fact.wagon == wagon for fact in state.all(CrateScored))
    return rolled.dice.total - scored if rolled else 0


class Cargo(Crediting, frozen=True, tag="cargo"):
    title: ClassVar[str] = "Wagons and crates"
    system: ClassVar[System] = "warband"

    name: Annotated[str, setting("What holds the crates", "book")] = "Wagon"
    count: Annotated[int, setting("How many, with D3 crates each", "book", 1, 6)] = 3
    drawn: Annotated[int, setting("VP for a crate drawn from", "book", 0, 100)] = 1
    destroyed: Annotated[int, setting("VP for a crate destroyed", "book", 0, 100)] = 2
    carried: Annotated[int, setting("VP for a crate carried off the table", "book", 0, 100)] = 3

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name:
            yield "What holds the crates needs a name."

    @property
    def _wagons(self) -> dict[int, str]:
        return {n: f"{self.name} {n}" for n in range(1, self.count + 1)}

    def _worth(self, use: str) -> int:
        return {"drawn": self.drawn, "destroyed": self.destroyed}.get(use, self.carried)

    def _scoring(self, label: str, by: str, wagon: int, use: str) -> Button:
        tone, note = by if by in SIDES else "", f"+{self._worth(use)}"
        return button(label, "cargo.score", tone=tone, note=note, by=by, wagon=wagon, use=use)

    def _status(self, state: State, wagon: int) -> str:
        if wagon not in _rolled(state):
            return "Unlocked" if wagon in _unlocked(state) else "Locked"
        return f"{counted(_crates_left(state, wagon), 'crate')} left"

    def _wagon_forms(self, state: State, n: int, name: str) -> Iterable[Form]:
        names, label = state.setup.names, f"{name}: {self._status(state, n).lower()}"
        if n not in _unlocked(state):
            buttons = tuple(
                button(names[side], "cargo.unlock", tone=side, note="open", by=side, wagon=n)
                for side in SIDES
            )
            yield Form(f"wagon-{n}", buttons, label, layout="inline", status=" ")
        elif n not in _rolled(state):
            yield dice_pad(f"crates-{n}", "cargo.search", f"Crates in {name}", 1, 3, wagon=str(n))
        elif _crates_left(state, n):
            buttons = tuple(
                self._scoring(f"{names[side]} {verb}", side, n, use)
                for use, verb in (("drawn", "draws"), ("destroyed", "destroys"))
                for side in SIDES
            )
            yield Form(f"wagon-{n}", buttons, label, layout="inline", status=" ")

    def extras(self, state: State) -> Iterable[Panel]:
        forms = tuple(
            f for n, name in self._wagons.items() for f in self._wagon_forms(state, n, name)
        )
        rule = (
            f"Draw from a crate, +{self.drawn}, or destroy it, +{self.destroyed}. "
            f"To carry one off, +{self.carried}, tap the model's name."
        )
        if forms:
            yield Panel(f"{self.name}s", (rule,), forms)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if not can_act(state, unit):
            return
        if buttons := tuple(
            button(name, "cargo.unlock", by=unit.id, wagon=n)
            for n, name in self._wagons.items()
            if n not in _unlocked(state)
        ):
            yield Form(f"unit-{unit.id}-unlock", buttons, "Unlocks", leads=True)
        for n, name in self._wagons.items() if can_leave(state, unit) else ():
            if _crates_left(state, n):
                buttons = (
                    self._scoring("From the enemy's zone", unit.id, n, "far"),
                    self._scoring("From elsewhere", unit.id, n, "carried"),
                )
                yield Form(
                    f"unit-{unit.id}-crate-{n}",
                    buttons,
                    f"Leaves with a crate of {name}",
                    leads=True,
                )

    def chips(self, state: State) -> Iterable[Chip]:
        stocked = ((name, _crates_left(state, n)) for n, name in self._wagons.items())
        if text := ", ".join(f"{left} in {name}" for name, left in stocked if left):
            yield Chip("Crates left", text)

    def markers(self, state: State) -> Iterable[Marker]:
        for n, name in self._wagons.items():
            empty = n in _rolled(state) and not _crates_left(state, n)
            status = self._status(state, n)
            yield replace(marker(name, "crate"), spent=empty, status=status, form=f"wagon-{n}")

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        return departures(state)

    def briefing(self, state: State) -> Iterable[Brief]:
        rule = (
            f"Each {self.name.lower()} holds D3 crates once it is unlocked. A crate scores once: "
            f"{self.drawn} VP drawn from, {self.destroyed} destroyed, or {self.carried} carried "
            "off the table. Its carrier is not Out of Action, and still counts for Morale."
        )
        yield Brief("scoring", "Crates", rule)

    def credited(self) -> Iterable[str]:
        return UNLOCKED, CARRIED, FAR

    def credits(self, state: State) -> Iterable[Credit]:
        yield from (Credit(UNLOCKED, f.side, f.unit, f) for f in state.all(WagonUnlocked))
        for fact in state.all(CrateScored):
            for what in {"carried": (CARRIED,), "far": (CARRIED, FAR)}.get(fact.use, ()):
                yield Credit(what, fact.side, fact.unit, fact)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for fact in state.all(CrateScored):
            if fact.side == side:
                yield line("Crates", f"From {fact.name}, {_USES[fact.use]}", fact.points)

    def report(self, state: State) -> Iterable[Panel]:
        if items := tuple(
            Item(
                f"From {f.name}", f.side, f"{_USES[f.use]} by {f.doer(state.setup)}, turn {f.turn}"
            )
            for f in state.all(CrateScored)
        ):
            yield Panel("Crates", figures=(Listing("", items),))

    def corrections(self, state: State) -> Iterable[Correction]:
        which, by = numbered("wagon", self.name, self.count), doer_field(state)
        uses = tuple(Option(use, words.capitalize()) for use, words in _USES.items())
        yield Correction(
            "Add a crate that was missed, or take one back",
            "cargo.score",
            (CrateScored,),
            (which, Field("use", "It was", "select", uses), by),
            about=("wagon", "use", "by"),
            happens="often",
        )
        label, kinds = f"Correct who unlocked a {self.name.lower()}", (WagonUnlocked,)
        yield Correction(
            label, "cargo.unlock", kinds, (which, by), ("wagon",), "once", name="relock"
        )
        if _rolled(state):
            yield Correction(
                "Correct a roll for crates",
                "cargo.search",
                (CratesRolled,),
                (which, Field("roll", "D3", "number", low=1, high=3)),
                about=("wagon",),
                happens="once",
                removable=False,
                name="reroll",
            )

    def reported(self, event: Event) -> Report | None:
        match event:
            case WagonUnlocked(wagon=wagon):
                return Report("cargo.unlock", {"wagon": str(wagon), "by": event.by})
            case CratesRolled(wagon=wagon, dice=dice):
                return Report("cargo.search", {"wagon": str(wagon), "roll": str(dice.total)}, dice)
            case CrateScored(wagon=wagon, use=use):
                return Report("cargo.score", {"wagon": str(wagon), "use": use, "by": event.by})
        return None

    def _wagon(self, tap: Tap) -> tuple[int, str]:
        wagon = tap.number("wagon", "A marker", 1, self.count)
        return wagon, self._wagons[wagon]

    @command(Who.SCORER, "battle")
    def unlock(self, state: State, tap: Tap) -> Events:
        wagon, name = self._wagon(tap)
        if earlier := _unlocked(state).get(wagon):
            refuse(f"{name} was unlocked already, in turn {earlier.turn}.", "wagon")
        yield WagonUnlocked(state.turn_played, *doer(state, tap), wagon, name)

    @command(Who.SCORER, "battle")
    def search(self, state: State, tap: Tap) -> Events:
        wagon, name = self._wagon(tap)
        if earlier := _rolled(state).get(wagon):
            refuse(f"Already rolled: {earlier.tell(state.setup)}", "wagon")
        if wagon not in _unlocked(state):
            refuse(f"{name} is still locked.", "wagon")
        yield CratesRolled(state.turn_played, wagon, name, tap.dice(1, 3))

    @command(Who.SCORER, "battle")
    def score(self, state: State, tap: Tap) -> Events:
        wagon, name = self._wagon(tap)
        use = tap.choice("use", _USES, "Say what became of the crate.")
        if wagon not in _rolled(state):
            refuse(f"Unlock {name}, and roll for its crates, first.", "wagon")
        if not _crates_left(state, wagon):
            refuse(f"Every crate of {name} has scored already, and each scores once.", "wagon")
        if _crates_left(state, wagon) < _crates_left(tap.seen, wagon):
            refuse("Another device has just scored a crate. Tap again if this is one more.")
        turn, worth = state.turn_played, self._worth(use)
        if use not in _CARRIED:
            yield CrateScored(turn, *doer(state, tap), wagon, name, use, worth)
            return
        unit = tap.unit("by", "Say which model carried it off.")
        yield CrateScored(turn, unit.side, unit.id, wagon, name, use, worth)
        yield leave(state, unit, "with it")
