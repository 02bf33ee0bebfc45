"""A warband's campaign sheet: what the events of its log add up to. Only they change it."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TYPE_CHECKING

from scoring.warbands import tables
from scoring.warbands.facts import Battle, Recruit
from scoring.warbands.tables import plain

if TYPE_CHECKING:
    from scoring.warbands.events import Effect

LEFT = "Left the warband"


@dataclass
class Fighter:
    id: int
    name: str
    profile: str = ""
    cost: Decimal = Decimal()
    elite: bool = False
    leader: bool = False
    promotable: bool = True
    most_experience: int = 0  # 0 is no limit.
    experience: int = 0
    advances: int = 0  # How many of the experience track's skills it has taken.
    scars: int = 0
    spare_scars: int = 0  # From items, by the referee's word.
    skills: list[str] = field(default_factory=list)
    injuries: list[str] = field(default_factory=list)
    traits: list[str] = field(default_factory=list)  # What else Trauma left, such as Hardened.
    fate: str = ""  # Empty while it serves.
    fell_after: int | None = None  # A game.
    # The skill that it is rolling for: each table chosen, with its result once that is rolled.
    skill_rolls: dict[str, str] = field(default_factory=dict)

    @property
    def unit(self) -> int:
        return self.id

    @property
    def dead(self) -> bool:
        return self.fate not in ("", LEFT)

    def holding(self, name: str) -> str:
        """The skill, injury or trait of that name as the sheet spells it, if the fighter has it."""
        if not (held := (*self.skills, *self.injuries, *self.traits)):
            return ""
        wanted = plain(name)
        return next((each for each in held if plain(each) == wanted), "")

    def has(self, name: str) -> bool:
        return bool(self.holding(name))

    @property
    def fatal_scars(self) -> int:
        return tables.FATAL_SCARS + self.has(tables.WAR_LUCK) + self.spare_scars

    @property
    def skills_owed(self) -> int:
        return max(bisect_right(tables.SKILLS_AT, self.experience) - self.advances, 0)

    def can_gain(self, experience: int) -> int:
        """How much of that experience it would gain."""
        if self.has(tables.HEAD_WOUND):
            return 0
        room = self.most_experience - self.experience if self.most_experience else experience
        return max(min(experience, room), 0)


@dataclass
class Casualty:
    """A fighter whose Trauma is not yet settled."""

    stage: str = "roll"  # roll, held (it may be rolled again), captured or lessons
    roll: int = 0
    rerolled: bool = False
    offer: int | None = None  # A ransom that the captor has yet to answer.


@dataclass
class Exploration:
    table: str
    size: int
    rerolls: int  # Those that anybody has, and the winner's. Each is of a different die.
    knacks: list[str]  # Those still to be used.
    faces: list[int] = field(default_factory=list)
    rerolled: set[int] = field(default_factory=set)
    rerolling: int | None = None  # The place of a die that is in the player's hand.
    spare: int | None = None  # Lucky's die, or 0 until it is rolled.
    shift: int = 0
    kept: bool = False
    reward: int | None = None  # Chosen, but still to be given, by its place in the location's.
    rewarded: bool = False

    @property
    def total(self) -> int:
        return sum(self.faces) + self.shift


@dataclass
class Aftermath:
    """The steps that follow one game."""

    battle: Battle
    hounds: tuple[int, ...] = ()  # Who had Glory Hound during it.
    casualties: dict[int, Casualty] = field(default_factory=dict)
    pool: int = 0
    assigned: Counter[int] = field(default_factory=Counter)  # Promotion dice, in rolling order.
    unrolled: Counter[int] = field(default_factory=Counter)
    learners: tuple[int, ...] | None = None  # The Elites, once experience has been given.
    exploration: Exploration | None = None
    reinforced: bool = False
    allowance: int = 0  # What Reinforcements may cost.
    closed: bool = False
    dropped: bool = False  # The referee ended them unfinished.
    counts: bool = True  # False once the referee has ruled on the game's no longer counting.
    effects: dict[str, list[Effect]] = field(default_factory=dict)  # By step.

    @property
    def unfinished(self) -> bool:
        return not self.dropped and (not self.closed or bool(self.casualties))


@dataclass
class Sheet:
    opened: bool = False
    fighters: dict[int, Fighter] = field(default_factory=dict)
    ducats: int = 0
    glory_earned: int = 0
    glory_spent: int = 0
    points: int = 0  # Campaign points from finds.
    run: int = 0  # Promotion dice missed in a row.
    head_start: int = 0
    to_share: int = 0  # A latecomer's experience.
    finds: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)  # Finds that work once, and have.
    knacks: list[str] = field(default_factory=list)  # Not those that come from fighters' skills.
    # The list as the Quartermaster last accepted it.
    listed: dict[int, Recruit] = field(default_factory=dict)
    revision: int = 0
    # Lines that have taken the field at a price that the Quartermaster has yet to see.
    unpaid: dict[int, Recruit] = field(default_factory=dict)
    reinforcing: Aftermath | None = None  # Whose Reinforcements are still to be bought.
    aftermaths: dict[int, Aftermath] = field(default_factory=dict)  # By `Battle.key`.
    passed: dict[int, int] = field(default_factory=dict)  # Games with no steps, by the same key.
    # While an entry is applied: the steps that its events belong to, and which of them.
    following: Aftermath | None = None
    step: str = ""

    @property
    def glory(self) -> int:
        return self.glory_earned - self.glory_spent

    @property
    def living(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if not fighter.fate]

    @property
    def fallen(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters.values() if fighter.dead]

    @property
    def elites(self) -> list[Fighter]:
        return [fighter for fighter in self.living if fighter.elite]

    @property
    def has_room_for_an_elite(self) -> bool:
        return sum(not elite.has(tables.BAD_COMPANY) for elite in self.elites) < tables.MOST_ELITES

    @property
    def current(self) -> Aftermath | None:
        return next((each for each in self.aftermaths.values() if each.unfinished), None)

    @property
    def now(self) -> Aftermath:
        """`current`, for a step that only follows a game."""
        current = self.current
        assert current
        return current

    @property
    def all_knacks(self) -> list[str]:
        """A Patron's skill may be typed as the Exploration skill that it gives."""
        gives = {knack: knack for knack in tables.KNACKS} | tables.KNACK_OF_SKILL
        skilled = [knack for f in self.elites for skill, knack in gives.items() if f.has(skill)]
        return self.knacks + skilled
