"""What the steps are told from outside their own log: what a game did, and what a list says."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal

from msgspec import Struct
from msgspec.structs import replace


class Stated(Struct, frozen=True, omit_defaults=True):
    """What a list itself says of a model's progress. None is where it says nothing."""

    experience: int | None = None
    scars: int | None = None
    injuries: tuple[str, ...] | None = None
    skills: tuple[str, ...] | None = None


class Recruit(Struct, frozen=True, omit_defaults=True):
    """One line of a warband's list."""

    id: int  # The fighter's, which lasts from list to list.
    name: str
    cost: Decimal
    glory: int = 0
    elite: bool = False
    leader: bool = False
    profile: str = ""
    kit: tuple[str, ...] = ()


class Battle(Struct, frozen=True, omit_defaults=True):
    """One finished game, from one warband's side. Fighters are named by their ids."""

    key: int  # The battle's first game. It is `game` too, unless it was entered again from paper.
    game: int
    version: int
    number: int  # Which of the warband's games it is, not counting a latecomer's head start.
    title: str
    enemy: str
    enemy_id: int | None
    outcome: str  # win, draw or loss
    glory: int = 0
    deeds: int = 0
    leader_deeds: int = 0
    took_part: tuple[int, ...] = ()
    out: tuple[int, ...] = ()
    left_table: tuple[int, ...] = ()  # Alive.
    doers: tuple[int, ...] = ()
    paper: bool = False  # The game knows only its outcome and Glory, and the player says the rest.

    def as_known_by(self, earlier: "Battle") -> "Battle":
        """A game from paper keeps what the player said of it."""
        if not self.paper:
            return self
        known = {name: getattr(self, name) for name in ("game", "version", "outcome", "glory")}
        return replace(earlier, paper=True, **known)

    @property
    def doings(self) -> tuple[object, ...]:
        """All that steps follow from. A game may change in any other way unremarked."""
        result = self.game, self.outcome, self.glory
        if self.paper:
            return result
        fighters = self.took_part, self.out, self.left_table, self.doers
        return *result, self.deeds, self.leader_deeds, *fighters


@dataclass(frozen=True)
class Situation:
    """How things stand outside the log."""

    recruits: tuple[Recruit, ...] = ()  # The newest list.
    revision: int = 0  # It rises whenever a list is sent.
    stated: Mapping[int, Stated] = field(default_factory=dict)
    banks: Mapping[str, int] = field(default_factory=dict)  # The list's "ducats" and "glory".
    played: int = 0  # Games that count.
    lead: int = 0  # The most games that any warband had played before this one's first.
    # The oldest game whose steps have not begun, and the list as it was then.
    next_battle: Battle | None = None
    mustered: tuple[Recruit, ...] = ()
    battle_after: Battle | None = None  # The one after that.
    # By `Battle.key`, games that may have changed: as they are now, or why they do not count.
    changed: Mapping[int, Battle | str] = field(default_factory=dict)
    # By fighter, the other campaign in which one died who is off the list that the two share.
    died_elsewhere: Mapping[int, str] = field(default_factory=dict)
