"""The base of every mechanic: its settings are its fields, and its rules are these hooks.

Every hook but `private` and the commands gets only the public state, so it cannot leak a secret.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeVar

from msgspec import Struct

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event, Secret
from scoring.engine.forces import Side, System, Unit
from scoring.engine.maps import Map, Marker
from scoring.engine.prompts import Button, Chip, Field, Form, Panel
from scoring.engine.scenario import Scenario
from scoring.engine.score import ScoreLine
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap

if TYPE_CHECKING:
    from scoring.engine.settings import Setting

Events = Iterable[Event]
Handler = TypeVar("Handler", bound=Callable[[Any, State, Tap], Events])
When = Literal["battle", "unfinished", "always"] | tuple[str, ...]


class Who(Enum):
    REFEREE = auto()
    SCORER = auto()  # The referee, and the players where they keep the score.
    OWNER = auto()  # The referee, and the player of the side that the tap names.
    PRIVATE = auto()  # That player, or the referee's laptop on that side's private screen.
    CORRECTION = auto()  # Nobody taps it: only a correction runs it.


class Command(NamedTuple):
    who: Who
    when: When
    run: Callable[[Any, State, Tap], Events]


def command(who: Who, when: When) -> Callable[[Handler], Handler]:
    """Make a method the command `<mechanic>.<method>`. `when` may name steps."""

    def mark(method: Handler) -> Handler:
        method.command = Command(who, when, method)  # type: ignore[attr-defined]
        return method

    return mark


class Step(NamedTuple):
    key: str
    title: str
    each_turn: bool = False
    is_play: bool = False  # The fighting itself, which no turn skips.
    returns: bool = False  # The turn comes back to it, if it falls due after it has gone by.
    between_turns: bool = False  # The turn is complete, so an early stop must not leave it out.


class Report(NamedTuple):
    """The tap that makes an event. With no `do`, the answers go with the tap that led to it."""

    do: str
    answers: Mapping[str, str]
    dice: Dice | None = None


class Correction(NamedTuple):
    """Something that the referee can put right. The engine adds the turn and the reason."""

    label: str
    command: str  # The ordinary command that reports such a thing.
    kinds: tuple[type[Event], ...]  # The events that it makes.
    fields: tuple[Field, ...]  # Named as the command reads them.
    about: tuple[str, ...] = ()  # The fields that say which thing is meant, such as the unit.
    happens: Literal["once", "by turn", "often"] = "by turn"  # To one such thing, in a game.
    first_turn: int = 1  # 0 for something that happens before the battle.
    usual_turn: int = 0  # For one that was never recorded, if not the turn just played.
    removable: bool = True
    name: str = "correct"  # Its tap is <mechanic>.<name>.


class Absence(NamedTuple):
    """Why a unit is not on the table, other than as a casualty."""

    badge: str  # Missing
    why: str  # What follows its name in a refusal: "went missing on the march".
    takes_part: bool = False  # True for a reserve, or for a model that left the table alive.


class Verdict(NamedTuple):
    winner: Side | None  # None is a draw.
    how: str  # A key of at most 16 characters.
    words: str  # Why, as a sentence.


class Mechanic(Struct, frozen=True, forbid_unknown_fields=True):
    title: ClassVar[str]
    system: ClassVar[System | None] = None  # None suits both.

    @property
    def key(self) -> str:
        return str(self.__struct_config__.tag)

    # Before a game.

    def uses(self, name: str) -> bool:
        """Whether a setting matters, given the others. One that does not is not offered."""
        return True

    def needs(self) -> Iterable[type[Mechanic]]:
        """Mechanics that must be listed before this one."""
        return ()

    def problems(self, scenario: Scenario) -> Iterable[str]:
        """Why these settings cannot work."""
        return ()

    def objections(self, setup: Setup) -> Iterable[str]:
        """Why these forces cannot play."""
        return ()

    def warnings(self, setup: Setup) -> Iterable[str]:
        """What the referee should know about these forces, and may allow."""
        return ()

    def briefing(self, state: State) -> Iterable[Brief] | None:
        """Its rules for the briefing. `state` may have no forces. None lists its settings."""
        return None

    # Its own steps.

    def steps(self) -> Iterable[Step]:
        return ()

    def waiting(self, state: State) -> bool:
        """Whether the current step, which is this mechanic's, still needs something."""
        return False

    def awaits(self, state: State) -> Iterable[Side]:
        return ()

    def prompt(self, state: State) -> Iterable[Panel]:
        return ()

    # At any time.

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        """What follows, in the same entry, from an event that was just applied."""
        return ()

    def extras(self, state: State) -> Iterable[Panel]:
        """What can be recorded at any point of the battle."""
        return ()

    def closing(self, state: State) -> Iterable[Panel]:
        """What is asked before the final sums."""
        return ()

    def unsettled(self, state: State) -> str:
        """Why the final sums cannot be done yet."""
        return ""

    def reckon(self, state: State) -> Events:
        """What is settled once every secret is known, before the final sums."""
        return ()

    def endings(self, state: State) -> Iterable[Button]:
        """Ways to end the battle early."""
        return ()

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        """What only this side is asked, given its own secrets."""
        return ()

    def occasions(self, state: State, side: Side) -> Iterable[int]:
        """The turn of each public fact that could earn this side a private claim."""
        return ()

    def may_add_a_turn(self, state: State) -> bool:
        """Whether the battle may yet outlast its length."""
        return False

    def chips(self, state: State) -> Iterable[Chip]:
        return ()

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        """Unit ids, each with a word for its row."""
        return ()

    def absences(self, state: State) -> Iterable[tuple[str, Absence]]:
        """Ids of the units that this mechanic keeps off the table. See `presence`."""
        return ()

    def spares(self, state: State, side: Side) -> str:
        """Why the side cannot be wiped out yet."""
        return ""

    def gone(self, state: State) -> Iterable[str]:
        """Ids of units that the battle has removed from the table."""
        return ()

    def unit_buttons(self, state: State, unit: Unit) -> Iterable[Button]:
        return ()

    def unit_fields(self, state: State) -> Iterable[tuple[str, Field]]:
        """Unit ids, each with a question that must be answered if that unit falls."""
        return ()

    def fate_fields(self, state: State, unit: Unit) -> Iterable[Field]:
        """Optional questions that go with a unit's fate. `with_fate` reads the answers."""
        return ()

    def with_fate(self, state: State, unit: Unit, tap: Tap) -> Events:
        """What those answers report, once the fate is recorded. Each is an act of its own."""
        return ()

    def unit_forms(self, state: State, unit: Unit) -> Iterable[Form]:
        """Forms for a unit's card. Their keys start with "unit-"."""
        return ()

    def force_notes(self, state: State, side: Side) -> Iterable[str]:
        """A few words for the heading of a side's force."""
        return ()

    def ground(self, state: State) -> Map | None:
        """The table's size and its zones, if this mechanic decides them."""
        return None

    def markers(self, state: State) -> Iterable[Marker]:
        """What it puts on the map."""
        return ()

    def as_played(self, state: State, item: Setting) -> Setting | None:
        """Any mechanic's setting as this game has it, or None where it plays no part."""
        return item

    # Corrections.

    def corrections(self, state: State) -> Iterable[Correction]:
        return ()

    def reported(self, event: Event) -> Report | None:
        """The tap behind one of its events, so that a correction can have it ruled on again.

        An event with no report stands as it was recorded.
        """
        return None

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """Whether a correction took away the event's cause, where no command would notice."""
        return False

    # The score, and afterwards.

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        return ()

    def factor(self, state: State, side: Side) -> tuple[int, str] | None:
        """What multiplies the side's whole total, and its name."""
        return None

    def verdict(self, state: State) -> Verdict | None:
        """Who wins a battle that nobody won outright, if the totals do not decide."""
        return None

    def report(self, state: State) -> Iterable[Panel]:
        return ()

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        """Unit ids, each with a kind of feat, such as "out" or "deed"."""
        return ()

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        """Topics and values by which a club can compare results, such as the march speed."""
        return ()

    def glory(self, state: State, side: Side) -> int:
        return 0


@cache
def commands_of(kind: type[Mechanic]) -> dict[str, Command]:
    return {name: item.command for name, item in vars(kind).items() if hasattr(item, "command")}
