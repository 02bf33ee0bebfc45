"""The state of a game that everybody may see. It never holds a sealed value."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cached_property, wraps
from typing import TYPE_CHECKING, Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.chain import Chain
from scoring.engine.events import Aside, AtTheEnd, Event, InTurn, LengthSet, Revealed
from scoring.engine.forces import Force, Side, Unit, short_names
from scoring.engine.scenario import Scenario
from scoring.engine.score import Result

if TYPE_CHECKING:
    from scoring.engine.mechanic import Mechanic

E = TypeVar("E", bound=Event)
A = TypeVar("A", bound=Aside)
M = TypeVar("M", bound="Mechanic")
T = TypeVar("T")
Slot = tuple[Side, str]

END = "end"
_NONE: Chain[Any] = Chain()


class Setup(Struct, frozen=True, dict=True):
    """A copy of all that a game starts from, so that no later edit changes it."""

    scenario: Scenario
    red: Force
    blue: Force
    limit: Decimal | None = None  # The agreed points value.
    in_campaign: bool = False
    players_score: bool = False

    def force(self, side: Side) -> Force:
        return self.red if side == "red" else self.blue

    @cached_property
    def names(self) -> dict[Side, str]:
        return short_names(self.red.player, self.blue.player)

    def name(self, side: Side) -> str:
        """What the side's player is called in a sentence. It is their own text, never markup."""
        return self.names[side]

    def both(self, red: object, blue: object) -> str:
        """A figure for each side, such as "Ida 4, Lou 2"."""
        return f"{self.name('red')} {red}, {self.name('blue')} {blue}"

    def title(self, unit: Unit) -> str:
        """Such as "Ida's Priest"."""
        return f"{self.name(unit.side)}'s {unit.name}"

    @cached_property
    def units(self) -> dict[str, Unit]:
        return {unit.id: unit for unit in self.red.units + self.blue.units}


class Started(Event, frozen=True, tag="game.started/1"):
    setup: Setup

    def apply(self, state: State) -> State:
        return state

    def tell(self, setup: Setup) -> str:
        return (
            f"{setup.scenario.title}: {setup.red.player} as Red with {setup.red.roster}, "
            f"{setup.blue.player} as Blue with {setup.blue.roster}."
        )


class State(Struct, frozen=True, dict=True):
    setup: Setup
    step: str = ""
    turn: int = 0  # 0 until the battle begins.
    facts: dict[type[Event], Chain[Any]] = {}
    sealed: dict[Slot, tuple[str, int]] = {}  # Each secret's label, and how often it was sealed.
    shown: dict[Slot, Revealed] = {}
    asides: Chain[Aside] = _NONE
    as_of: int | None = None  # If set, facts of later turns do not count.
    result: Result | None = None
    abandoned: bool = False

    @cached_property
    def memo(self) -> dict[object, Any]:
        return {}

    def ever(self, kind: type[E]) -> tuple[E, ...]:
        """The facts of one kind, oldest first, even those of a turn that does not count."""
        return self.facts.get(kind, _NONE).items()

    def newest(self, kind: type[E]) -> E | None:
        """The last of `ever`."""
        return self.facts.get(kind, _NONE).last

    def forget(self) -> None:
        """Drop the results that `derived` has cached, once this is no longer the newest state."""
        vars(self).pop("memo", None)

    def all(self, kind: type[E]) -> tuple[E, ...]:
        """The facts of one kind that count, oldest first."""
        facts = self.ever(kind)
        if self.as_of is None:
            return facts
        return tuple(f for f in facts if not isinstance(f, InTurn) or f.turn <= self.as_of)

    def last(self, kind: type[E]) -> E | None:
        if self.as_of is None:
            return self.newest(kind)
        facts = self.all(kind)
        return facts[-1] if facts else None

    def with_fact(self, fact: Event) -> State:
        kind = type(fact)
        return replace(self, facts={**self.facts, kind: self.facts.get(kind, _NONE).plus(fact)})

    def with_facts(self, kind: type[E], facts: Iterable[E]) -> State:
        changed = self.facts.get(kind, _NONE).changed_to(facts)
        return replace(self, facts={**self.facts, kind: changed})

    def without(self, kind: type[E], wrong: Iterable[E]) -> State:
        """Less the facts that a newer one overrules. The log keeps them."""
        overruled = {id(fact) for fact in wrong}
        return self.with_facts(kind, (f for f in self.ever(kind) if id(f) not in overruled))

    def in_play(self, step: str, turn: int) -> State:
        """As if the battle had not ended."""
        facts = {kind: f for kind, f in self.facts.items() if not issubclass(kind, AtTheEnd)}
        return replace(self, facts=facts, step=step, turn=turn, as_of=None, result=None)

    def said(self, kind: type[A]) -> list[A]:
        return [aside for aside in self.asides if isinstance(aside, kind)]

    def mechanic(self, kind: type[M]) -> M | None:
        return self.setup.scenario.mechanic(kind)

    def revealed(self, side: Side, key: str) -> tuple[str, ...] | None:
        """A secret's values, once all of them are known."""
        shown = self.shown.get((side, key))
        return shown.secret.values if shown and shown.whole else None

    @property
    def keepers(self) -> set[Side]:
        """The sides that still have something sealed."""
        return {side for side, key in self.sealed if self.revealed(side, key) is None}

    @property
    def all_revealed(self) -> bool:
        """Whether the game is at its end with nothing hidden, so that secrets may score."""
        return self.step == END and not self.keepers

    @property
    def length(self) -> int:
        fact = self.last(LengthSet)
        return fact.turns if fact else 0

    @property
    def may_go_on(self) -> bool:
        """Whether a turn may yet be added to `length`."""
        return any(mechanic.may_add_a_turn(self) for mechanic in self.setup.scenario.mechanics)

    @property
    def before_play(self) -> bool:
        """Whether the turn has begun, but its fighting has not."""
        return self.step in self.setup.scenario.steps_before_play

    @property
    def turn_played(self) -> int:
        """The turn that a report from the table belongs to: the last, until play begins again."""
        return self.turn - 1 if self.turn > 1 and self.before_play else self.turn

    @property
    def over(self) -> bool:
        return self.result is not None or self.abandoned


def derived(work: Callable[[State], T]) -> Callable[[State], T]:
    """Work something out from the facts once per state."""

    @wraps(work)
    def once(state: State) -> T:
        memo = state.memo
        if work not in memo:
            memo[work] = work(state)
        return memo[work]  # type: ignore[no-any-return]

    return once
