"""Something counted as it happens, and worth points: kills of a kind, claims, demolitions."""

import re
from collections.abc import Iterable
from itertools import groupby, product
from typing import Annotated, ClassVar, Literal

from msgspec.structs import replace

from scoring.engine.battlefield import given_names
from scoring.engine.briefs import Brief
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.maps import Marker, key_of, marker
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.prompts import Field, Form, Item, Listing, Option, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import because, listed
from scoring.mechanics.casualties import NOBODY
from scoring.mechanics.doers import Credit, Crediting, can_act, doer, model_field
from scoring.mechanics.roles import Roles, playing

_WHO = {"either": "Either side", "attacker": "The attacker", "defender": "The defender"}
_ONCE = {"turn": "Once a turn", "game": "Once in the game"}
_NUMBERS = re.compile(r"(\d{1,3}([ ,]+\d{1,3})*)?", re.ASCII)


class Tallied(InTurn, frozen=True, tag="tally.counted/1"):
    slot: int
    side: Side
    item: int  # From 1, or 0 where the tally has no items.
    what: str
    points: int
    reason: str = ""
    taken_back: bool = False  # Only in logs of release 1.0.
    unit: str = ""  # The model that did it, if that was noted.

    def tell(self, setup: Setup) -> str:
        if self.taken_back:
            how = "taken back from" if self.item else "one fewer for"
        else:
            how = "scored by" if self.item else "one more for"
        when = f" in turn {self.turn}" if self.reason else ""
        who = setup.title(setup.units[self.unit]) if self.unit else setup.name(self.side)
        return f"{self.what}: {how} {who}{when}.{because(self.reason)}"


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def _in_turn(text: str, turn: int) -> int:
    """A list by turn: its last number goes on for the turns after."""
    numbers = _numbers(text) or [0]
    return numbers[min(turn, len(numbers)) - 1]


class Tally(Crediting, frozen=True, tag="tally"):
    title: ClassVar[str] = "Tally"

    name: Annotated[str, setting("What is counted", "book")] = "Tally"
    rates: Annotated[str, setting("VP each, by turn, such as 1, 1, 2", "book")] = "1"
    caps: Annotated[str, setting("Most VP in a turn, by turn (0 or empty: no cap)", "book")] = ""
    who: Annotated[
        Literal["either", "attacker", "defender"], setting("Who scores it", "book", choices=_WHO)
    ] = "either"
    items: Annotated[int, setting("Numbered markers (0 for a plain count)", "book", 0, 12)] = 0
    item: Annotated[str, setting("A marker's name", "book")] = "Marker"
    once: Annotated[
        Literal["turn", "game"], setting("Each marker scores", "book", choices=_ONCE)
    ] = "turn"
    last_turns: Annotated[str, setting("Each marker's last turn, such as 1, 1, 2, 2", "book")] = ""
    intact: Annotated[
        int, setting("VP to the other side for each marker never scored", "book", 0, 100)
    ] = 0
    slot: int = 1  # Tells a scenario's tallies apart.

    @property
    def key(self) -> str:
        return f"tally{self.slot}"

    def uses(self, name: str) -> bool:
        return name not in ("item", "once", "last_turns", "intact") or bool(self.items)

    def needs(self) -> Iterable[type[Mechanic]]:
        return () if self.who == "either" else (Roles,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if not self.name or not self.item:
            yield "A tally and its markers need names."
        lists = self.rates, self.caps, self.last_turns
        if not self.rates or not all(_NUMBERS.fullmatch(text) for text in lists):
            yield f"{self.name}: give VP, caps and last turns as whole numbers, such as 1, 1, 2."
        if self.intact and (self.who == "either" or not self.items):
            yield f"{self.name}: VP for unscored markers needs markers, and one scoring side."

    def _counted(self, state: State) -> list[Tallied]:
        facts: list[Tallied] = []
        for fact in state.all(Tallied):
            if fact.slot != self.slot:
                continue
            if not fact.taken_back:
                facts.append(fact)
            elif twin := self._find(facts, fact.turn, fact.side, fact.item):
                facts.remove(twin)
        if self.items and self.once == "game":
            # A marker may be scored again while the turn that first scored it is set aside.
            firsts = {fact.item: fact for fact in reversed(facts)}
            return [fact for fact in facts if firsts[fact.item] is fact]
        return facts

    @staticmethod
    def _find(facts: list[Tallied], turn: int, side: Side, item: int) -> Tallied | None:
        return next((f for f in facts if (f.turn, f.side, f.item) == (turn, side, item)), None)

    def _free(self, state: State, turn: int) -> list[int]:
        """The markers that can still be scored in a turn."""
        if not self.items:
            return [0]
        used = {f.item for f in self._counted(state) if self.once == "game" or f.turn == turn}
        last = dict(enumerate(_numbers(self.last_turns), 1))
        return [n for n in range(1, self.items + 1) if n not in used and turn <= last.get(n, turn)]

    def _what(self, item: int) -> str:
        return f"{self.item} {item}" if item else self.name

    def _name(self, state: State, item: int) -> str:
        """Events keep `_what`, so that a new name does not look like a change to a correction."""
        return (item and given_names(state).get(key_of(self._what(item)))) or self._what(item)

    def markers(self, state: State) -> Iterable[Marker]:
        turn, for_good = state.turn_played, self.once == "game"
        scorers = {f.item: f.side for f in self._counted(state) if for_good or f.turn == turn}
        free = self._free(state, turn)
        for n in range(1, self.items + 1):
            side = scorers.get(n)
            status = f"Scored by {state.setup.name(side)}" if side else "" if n in free else "Gone"
            yield replace(
                marker(self._what(n), "crate" if for_good else "relic"),
                holder=side,
                spent=for_good if side else n not in free,
                status=status,
                form=f"{self.key}-{n}",
            )

    def briefing(self, state: State) -> Iterable[Brief]:
        rates, caps = _numbers(self.rates), _numbers(self.caps)
        turns = range(1, max(len(rates), len(caps)) + 1)
        spans = [(worth, [*run]) for worth, run in groupby(turns, key=self._worth)]
        rules = [] if self.who == "either" else [f"{_WHO[self.who]} scores these."]
        for worth, (first, *more) in spans:
            span = f"Turns {first}–{more[-1]}: " if more else f"Turn {first}: "
            when = f"From turn {first}: " if (more or [first])[-1] == turns[-1] else span
            rules.append(f"{when if len(spans) > 1 else ''}{worth}.")
        if self.items:
            rules.append(f"Each of the {self.items} counts {_ONCE[self.once].lower()}.")
        last = list(enumerate(_numbers(self.last_turns)[: self.items], 1))
        for turn in sorted({turn for _, turn in last}):
            gone = listed(str(n) for n, until in last if until == turn)
            rules.append(f"After turn {turn}, remove {gone}.")
        if self.intact:
            rules.append(f"The other side scores {self.intact} VP for each that is left.")
        yield Brief("scoring", self.name, " ".join(rules))

    def _worth(self, turn: int) -> str:
        cap = _in_turn(self.caps, turn)
        most = f", and at most {cap} a turn" if cap else ""
        return f"{_in_turn(self.rates, turn)} VP each{most}"

    def extras(self, state: State) -> Iterable[Panel]:
        turn, name, forms = state.turn_played, state.setup.name, []
        note = f"+{_in_turn(self.rates, turn)}"
        for n in self._free(state, turn):
            buttons = tuple(
                button(name(side), f"{self.key}.count", tone=side, note=note, by=side, item=n)
                for side in playing(state, self.who)
            )
            label = self._name(state, n) if n else "Add one for"
            forms.append(Form(f"{self.key}-{n}", buttons, label, layout="inline"))
        when = "this turn" if turn == state.turn else f"for turn {turn}, until play begins"
        rule = f"{_in_turn(self.rates, turn)} VP each {when}"
        if cap := _in_turn(self.caps, turn):
            rule += f", and at most {cap}"
        if self.items:
            rule += f". Each counts {_ONCE[self.once].lower()}"
        scorers = [fact.side for fact in self._counted(state)]
        so_far = tuple(
            Item(name(s), s, f"{scorers.count(s)} so far") for s in SIDES if s in scorers
        )
        figures = (Listing("", so_far),) if so_far else ()
        yield Panel(self.name, (f"{rule}.",), tuple(forms), figures)

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        if unit.side in playing(state, self.who) and can_act(state, unit):
            buttons = tuple(
                button(
                    self._name(state, n) if n else "Add one",
                    f"{self.key}.count",
                    by=unit.side,
                    item=n,
                    unit=unit.id,
                )
                for n in self._free(state, state.turn_played)
            )
            if buttons:
                yield Form(f"unit-{unit.id}-{self.key}", buttons, self.name, leads=True)

    def credited(self) -> Iterable[str]:
        return (self.name, f"{self.item} left at the end") if self.intact else (self.name,)

    def credits(self, state: State) -> Iterable[Credit]:
        counted, (scored, *kept) = self._counted(state), self.credited()
        yield from (Credit(scored, f.side, f.unit, f, f.item or None) for f in counted)
        for what, scorer in product(kept, playing(state, self.who)):
            yield from [Credit(what, enemy(scorer), "", None)] * (self.items - len(counted))

    def _listing(self, state: State) -> tuple[Listing, ...]:
        items = tuple(
            Item(
                self._name(state, fact.item),
                fact.side,
                f"{state.setup.name(fact.side)}, turn {fact.turn}",
            )
            for fact in self._counted(state)
        )
        return (Listing("", items),) if items else ()

    def corrections(self, state: State) -> Iterable[Correction]:
        sides = tuple(Option(side, state.setup.name(side)) for side in playing(state, self.who))
        fields = [Field("by", "Scored by", "radio", sides)]
        if self.items:
            markers = tuple(Option(str(n), self._name(state, n)) for n in range(1, self.items + 1))
            fields.append(Field("item", "Which", "select", markers))
        model = model_field(state, "unit", "Model")
        options = (Option(NOBODY, "Not noted"), *model.options)
        fields.append(replace(model, options=options, blank="As recorded"))
        yield Correction(
            f"Add one that was missed, or take one back: {self.name}",
            f"{self.key}.count",
            (Tallied,),
            tuple(fields),
            about=("by", "item"),
            happens="often",
        )

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, Tallied) or event.slot != self.slot or event.taken_back:
            return None
        answers = {"by": event.side, "item": str(event.item), "unit": event.unit or NOBODY}
        return Report(f"{self.key}.count", answers)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        counted = self._counted(state)
        for turn in sorted({fact.turn for fact in counted if fact.side == side}):
            points = [fact.points for fact in counted if (fact.side, fact.turn) == (side, turn)]
            cap, label = _in_turn(self.caps, turn), f"Turn {turn}: {len(points)} × {points[0]}"
            if 0 < cap < sum(points):
                yield line(self.name, f"{label}, capped", cap)
            else:
                yield line(self.name, label, sum(points))
        if self.intact and state.turn and enemy(side) in playing(state, self.who):
            left = self.items - len({fact.item for fact in counted})
            yield line("Still standing", f"{self.item}: {left} × {self.intact}", left * self.intact)

    def report(self, state: State) -> Iterable[Panel]:
        if listing := self._listing(state):
            yield Panel(self.name, figures=listing)

    @command(Who.SCORER, "battle")
    def count(self, state: State, tap: Tap) -> Events:
        side = tap.choice("by", playing(state, self.who), f"{_WHO[self.who]} scores this.")
        item = tap.number("item", "A marker", 1, self.items) if self.items else 0
        turn = state.turn_played
        if item not in self._free(state, turn):
            refuse(f"{self._name(state, item)} is already scored or gone in turn {turn}.", "item")
        counted = Tallied(turn, self.slot, side, item, self._what(item), _in_turn(self.rates, turn))
        now, seen = (
            [replace(fact, unit="") for fact in self._counted(each)].count(counted)
            for each in (state, tap.seen)
        )
        if now > seen:
            refuse("Another device has just added one. Tap again if this is one more.")
        if tap.get("unit") in ("", NOBODY):
            yield counted
            return
        owner, unit = doer(state, tap, "unit")
        if owner != side:
            refuse(f"Choose one of {state.setup.name(side)}'s models.", "unit")
        yield replace(counted, unit=unit)
