"""Objectives, scored at the end of each turn for being there and for holding them."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar

from msgspec.structs import replace

from scoring.engine.arranging import read_name
from scoring.engine.battlefield import MarkerNamed, given_names
from scoring.engine.briefs import Brief
from scoring.engine.ending import BattleEnded
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side
from scoring.engine.maps import Marker, key_of
from scoring.engine.mechanic import (
    Correction,
    Events,
    Mechanic,
    Report,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Button, Field, Form, Grid, Item, Option, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import listed
from scoring.mechanics.holds import (
    ALONE_OR_NOT,
    CONTROL_ONLY,
    HOLDS,
    NOBODY,
    WITH_PRESENCE,
    ObjectiveSet,
    ObjectivesNamed,
    ObjectivesPlaced,
    ObjectivesScored,
    scored,
)
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.turns import Turns
from scoring.mechanics.zones import Zones

PLACING = "objectives_placed"


class Objectives(Mechanic, frozen=True, tag="objectives"):
    title: ClassVar[str] = "Objectives"

    count: Annotated[int, setting("How many", "text", 1, 12)] = 4
    presence: Annotated[int, setting("VP a turn for having a model there", "text", 0, 20)] = 1
    control: Annotated[int, setting("VP a turn for controlling one", "text", 0, 20)] = 1
    rule: Annotated[str, setting("Reminder of how they are held", "text")] = (
        "Count models on, in or within 1″ of the terrain piece. More models control it."
    )
    item: Annotated[str, setting("What one is called", "book")] = "Objective"
    alone: Annotated[bool, setting("Only a side that is alone there controls it", "book")] = False
    attacker: Annotated[
        int, setting("More VP to the attacker, wherever it has a model", "book", 0, 20)
    ] = 0
    most: Annotated[
        int, setting("The defender may add more, up to (0 for none)", "book", 0, 12)
    ] = 0

    def uses(self, name: str) -> bool:
        if name == "item":
            return self.item != "Objective"
        return name not in ("alone", "attacker", "most") or bool(getattr(self, name))

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Turns, Roles) if self.attacker or self.most else (Turns,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.item:
            yield "Objectives need a name."
        if 0 < self.most <= self.count:
            yield f"The defender can add none, since there are {self.count} already."

    @property
    def _plural(self) -> str:
        return self.item + ("es" if self.item.endswith(("ch", "sh", "s", "x")) else "s")

    def _first_name(self, place: int) -> str:
        return f"{self.item} {place + 1}"

    def _key(self, place: int) -> str:
        return key_of(self._first_name(place))

    def _how_many(self, state: State) -> int:
        placed = state.last(ObjectivesPlaced)
        return placed.count if placed else self.count

    def steps(self) -> Iterable[Step]:
        if self.most:
            yield Step(PLACING, self._plural)
        yield Step("objectives", self._plural, each_turn=True)

    def waiting(self, state: State) -> bool:
        if state.step == PLACING:
            return not state.last(ObjectivesPlaced)
        return state.turn not in scored(state)

    @property
    def choices(self) -> tuple[str, ...]:
        if self.alone:
            return ALONE_OR_NOT
        return WITH_PRESENCE if self.presence else CONTROL_ONLY

    def names(self, state: State) -> tuple[str, ...]:
        old = state.last(ObjectivesNamed)
        given = {self._key(n): name for n, name in enumerate(old.names if old else ())}
        given |= given_names(state)
        return tuple(
            given.get(self._key(n)) or self._first_name(n) for n in range(self._how_many(state))
        )

    def points(self, holds: Iterable[str], side: Side, attackers: tuple[Side, ...]) -> int:
        choices = [HOLDS[hold] for hold in holds]
        present = sum(side in hold.present for hold in choices)
        controlled = sum(side == hold.control for hold in choices)
        presence = self.presence + (self.attacker if side in attackers else 0)
        return present * presence + controlled * self.control

    def _standing(self, state: State) -> list[str]:
        """Last turn's count, with what has been set since."""
        before = scored(state).get(state.turn - 1)
        holds = list(before.holds) if before else [NOBODY] * self._how_many(state)
        for fact in state.all(ObjectiveSet):
            if fact.turn == state.turn and fact.place < len(holds):
                holds[fact.place] = fact.hold
        return holds

    def _count(self, state: State, holds: list[str]) -> ObjectivesScored:
        red, blue = (self.points(holds, side, playing(state, "attacker")) for side in SIDES)
        return ObjectivesScored(state.turn, tuple(holds), red, blue, what=self._plural)

    def markers(self, state: State) -> Iterable[Marker]:
        """As they are being counted, or else as they last were."""
        counts = scored(state)
        holds = counts[max(counts)].holds if counts else (NOBODY,) * self._how_many(state)
        if state.step == "objectives":
            holds = tuple(self._standing(state))
        for n, name in enumerate(self.names(state)):
            hold = HOLDS[holds[n]]
            item = Marker(
                self._key(n),
                "objective",
                name,
                tag=str(n + 1),
                holder=hold.control,
                present=hold.present,
                status=hold.label(state.setup) if hold.present else "",
                form=f"objective-{n}",
            )
            yield item if n < self.count else self._behind_the_lines(state, item, n - self.count)

    def _behind_the_lines(self, state: State, item: Marker, place: int) -> Marker:
        """Those that the defender adds start in a row along its own edge."""
        if not (zones := state.mechanic(Zones)):
            return item
        along = (place + 0.5) / (self._how_many(state) - self.count)
        return replace(
            item, x=zones.edge / 2 - 2, y=round(zones.edge * (0.5 - along)), charted=True
        )

    def briefing(self, state: State) -> Iterable[Brief]:
        worth = f"{self.control} VP for each of the {self.count} that you control"
        if self.presence:
            worth = (
                f"{self.presence} VP for each of the {self.count} where you have a model, "
                f"and {self.control} more if you {'are alone' if self.alone else 'control it'}"
            )
        rules = [f"At each turn's end, {worth}."]
        if self.attacker:
            rules.append(f"The attacker scores {self.attacker} more wherever it has a model.")
        if self.most:
            rules.append("The defender may add more before the battle.")
        yield Brief("scoring", self._plural, " ".join((*rules, self.rule)).strip())

    def _placing(self) -> Panel:
        counts = range(self.count, self.most + 1)
        buttons = tuple(button(str(n), "objectives.place", count=n) for n in counts)
        rule = f"There are {self.count}, and the defender may add more. {self.rule}".strip()
        return Panel(f"How many {self._plural}?", (rule,), (Form("placed", buttons, layout="pad"),))

    def prompt(self, state: State) -> Iterable[Panel]:
        if state.step == PLACING:
            yield self._placing()
            return
        setup, holds, names = state.setup, self._standing(state), self.names(state)
        labels = tuple(HOLDS[hold].label(setup) for hold in self.choices)
        forms = [
            Form(
                f"objective-{n}",
                _scale(self, labels, n, hold, playing(state, "attacker")),
                names[n],
                layout="scale",
                status=HOLDS[hold].label(setup),
            )
            for n, hold in enumerate(holds)
        ]
        count = self._count(state, holds)
        note = setup.both(count.red, count.blue)
        score = button(f"Score turn {state.turn}", "objectives.score", tone="main", note=note)
        forms.append(Form("score", (score,)))
        if state.turn == 1:
            # The referee can name them on the map at any time, but a scoring player cannot.
            forms.append(self.naming(state))
        yield Panel(
            f"Who holds the {self._plural}?", (self.rule,) if self.rule else (), tuple(forms)
        )

    def naming(self, state: State) -> Form:
        fields = tuple(
            Field(f"name{n}", self._first_name(n), "text", blank="No name", value=name)
            for n, name in enumerate(self.names(state))
        )
        save = button("Save", "objectives.name")
        return Form("names", (save,), f"Name the {self._plural}", fields, "fold")

    def closing(self, state: State) -> Iterable[Panel]:
        called = state.last(BattleEnded)
        if called and called.decisive and state.turn not in scored(state):
            rule = f"The battle ended in turn {state.turn}, so that turn's are not scored."
            yield Panel(self._plural, house=(rule,))

    def corrections(self, state: State) -> Iterable[Correction]:
        if state.last(ObjectivesPlaced):
            yield Correction(
                f"Correct the number of {self._plural}",
                "objectives.place",
                (ObjectivesPlaced,),
                (Field("count", "How many", "number", low=self.count, high=self.most),),
                happens="once",
                first_turn=0,
                removable=False,
            )
        if scored(state):
            options = tuple(Option(hold, HOLDS[hold].label(state.setup)) for hold in self.choices)
            fields = tuple(
                Field(f"hold{n}", name, "select", options, blank="As counted")
                for n, name in enumerate(self.names(state))
            )
            label, kinds = f"Recount a turn's {self._plural}", (ObjectivesScored,)
            yield Correction(
                label, "objectives.score", kinds, fields, removable=False, name="recount"
            )

    def reported(self, event: Event) -> Report | None:
        if isinstance(event, ObjectivesPlaced):
            return Report("objectives.place", {"count": str(event.count)})
        if not isinstance(event, ObjectivesScored):
            return None
        return Report("objectives.score", {f"hold{n}": hold for n, hold in enumerate(event.holds)})

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        for turn, count in scored(state).items():
            yield line(count.what, f"Turn {turn}", count.red if side == "red" else count.blue)

    def report(self, state: State) -> Iterable[Panel]:
        rows = tuple(
            (
                Item(str(turn)),
                *(
                    Item(HOLDS[hold].label(state.setup), HOLDS[hold].control)
                    for hold in count.holds
                ),
                Item(f"{count.red}–{count.blue}"),
            )
            for turn, count in scored(state).items()
        )
        if rows:
            yield Panel(self._plural, figures=(Grid(("Turn", *self.names(state), "VP"), rows),))

    @command(Who.SCORER, (PLACING,))
    def place(self, state: State, tap: Tap) -> Events:
        yield ObjectivesPlaced(tap.number("count", "That", self.count, self.most), self._plural)

    @command(Who.SCORER, ("objectives",))
    def set(self, state: State, tap: Tap) -> Events:
        place = tap.number("place", "An Objective", 0, self._how_many(state) - 1)
        hold = tap.choice("hold", self.choices, "Say who is there.")
        name, now = self.names(state)[place], self._standing(state)[place]
        if now != self._standing(tap.seen)[place]:
            label = HOLDS[now].label(state.setup)
            refuse(f"{name} was just set to “{label}”. Tap again to change it.")
        yield ObjectiveSet(state.turn, place, name, hold)

    @command(Who.SCORER, ("objectives",))
    def score(self, state: State, tap: Tap) -> Events:
        holds = self._standing(state)
        if tap.retold:
            holds = [tap.get(f"hold{n}") or hold for n, hold in enumerate(holds)]
        yield self._count(state, holds)

    @command(Who.SCORER, "unfinished")
    def name(self, state: State, tap: Tap) -> Events:
        if self.names(state) != self.names(tap.seen):
            refuse(f"Another device has just named them {listed(self.names(state))}.")
        changes = [
            MarkerNamed(self._key(n), was, name)
            for n, was in enumerate(self.names(state))
            if ((name := read_name(tap, f"name{n}")) or self._first_name(n)) != was
        ]
        return changes or refuse("Those are their names already.")


@lru_cache(maxsize=1024)
def _scale(
    rules: Objectives, labels: tuple[str, ...], place: int, now: str, attackers: tuple[Side, ...]
) -> tuple[Button, ...]:
    return tuple(
        button(
            label,
            "objectives.set",
            tone=HOLDS[hold].control or "",
            note="–".join(str(rules.points([hold], side, attackers)) for side in SIDES),
            chosen=hold == now,
            place=place,
            hold=hold,
        )
        for hold, label in zip(rules.choices, labels, strict=True)
    )
