"""The events that any step may store. Each is a ruling: replay applies it, and never judges it."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.words import counted, sentence
from scoring.warbands import tables
from scoring.warbands.facts import Recruit
from scoring.warbands.sheet import Aftermath, Fighter, Sheet

Names = Mapping[int, str]


class Event(Struct, frozen=True, omit_defaults=True, tag_field="type"):
    """One that is about a fighter has its id in a field named `fighter`."""

    def apply(self, sheet: Sheet) -> None:
        """Change the sheet."""

    def tell(self, names: Names) -> str:
        """A sentence for the log, or nothing if the entry's other events say it all."""
        return ""


Events = Iterator[Event]


def steps_of(sheet: Sheet) -> Aftermath:
    """The steps that the event now being applied belongs to."""
    assert sheet.following
    return sheet.following


class Following(Event, frozen=True, tag="following/1"):
    """The entry's next events belong to this step of that battle, or with no key to none."""

    key: int | None
    step: str

    def apply(self, sheet: Sheet) -> None:
        sheet.following = sheet.aftermaths[self.key] if self.key else None
        sheet.step = self.step


class Struck(Event, frozen=True, tag="struck/1"):
    number: int


class Remarked(Event, frozen=True, tag="remarked/1"):
    text: str
    fighter: int = 0

    def tell(self, names: Names) -> str:
        return sentence(self.text)


class Effect(Event, frozen=True):
    """A change that can be reversed, should its game turn out to have gone otherwise."""

    def apply(self, sheet: Sheet) -> None:
        if sheet.following:
            sheet.following.effects.setdefault(sheet.step, []).append(self)

    def reverse(self) -> "Effect":
        raise NotImplementedError


Figure = Literal[
    "ducats", "glory_earned", "glory_spent", "points", "run", "head_start", "to_share",
    "experience", "advances", "scars", "spare_scars", "most_experience",
    "pool", "allowance", "size", "rerolls",
]  # fmt: skip
# The figures that the log speaks of, each with its noun and that noun's plural.
_NOUNS = {
    "ducats": ("ducat", ""),
    "glory_earned": ("Glory", "Glory"),
    "points": ("campaign point", ""),
    "experience": ("experience", "experience"),
    "scars": ("scar", ""),
}


def holder(sheet: Sheet, figure: str, fighter: int = 0) -> object:
    """Whose figure it is."""
    if figure in ("size", "rerolls"):
        return steps_of(sheet).exploration
    if figure in ("pool", "allowance"):
        return steps_of(sheet)
    return sheet.fighters[fighter] if fighter else sheet


class Added(Effect, frozen=True, tag="added/1"):
    """Every figure on the sheet is the sum of these."""

    figure: Figure
    amount: int
    why: str = ""
    fighter: int = 0

    def apply(self, sheet: Sheet) -> None:
        super().apply(sheet)
        whose = holder(sheet, self.figure, self.fighter)
        setattr(whose, self.figure, getattr(whose, self.figure) + self.amount)

    def reverse(self) -> "Added":
        return replace(self, amount=-self.amount, why="a game changed")

    def tell(self, names: Names) -> str:
        who, why = names.get(self.fighter, "The warband"), f" ({self.why})" if self.why else ""
        if self.figure == "glory_spent":
            verb = "spends" if self.amount > 0 else "gets back"
            return f"{who} {verb} {abs(self.amount)} Glory{why}."
        if self.figure not in _NOUNS:
            return ""
        less = "parts with" if self.figure == "ducats" else "loses"
        amount = counted(abs(self.amount), *_NOUNS[self.figure])
        return f"{who} {'gains' if self.amount > 0 else less} {amount}{why}."


def add(figure: Figure, amount: int, why: str = "", fighter: int = 0) -> Iterator[Added]:
    if amount:
        yield Added(figure, amount, why, fighter)


Kind = Literal["skills", "injuries", "traits", "finds", "used", "knacks"]
_GAINS_AND_LOSSES = {
    "skills": ("{} learns {}.", "{} loses the skill {}."),
    "injuries": ("{} now has the injury {}.", "{} no longer has {}."),
    "traits": ("", ""),
    "finds": ("{} finds the {}.", "{} no longer has the {}."),
    "used": ("{} uses the {}.", "{} may use the {} again."),
    "knacks": ("{} gains the Exploration skill {}.", "{} loses the Exploration skill {}."),
}


class Gained(Effect, frozen=True, tag="gained/1"):
    kind: Kind
    name: str
    fighter: int = 0
    lost: bool = False

    def apply(self, sheet: Sheet) -> None:
        super().apply(sheet)
        held: list[str] = getattr(holder(sheet, self.kind, self.fighter), self.kind)
        if not self.lost:
            held.append(self.name)
        elif self.name in held:
            held.remove(self.name)

    def reverse(self) -> "Gained":
        return replace(self, lost=not self.lost)

    def tell(self, names: Names) -> str:
        words = _GAINS_AND_LOSSES[self.kind][self.lost]
        return words.format(names.get(self.fighter, "The warband"), self.name)


class Ranked(Effect, frozen=True, tag="ranked/1"):
    fighter: int
    elite: bool
    promotable: bool = True

    def apply(self, sheet: Sheet) -> None:
        super().apply(sheet)
        fighter = sheet.fighters[self.fighter]
        fighter.elite, fighter.promotable = self.elite, self.promotable

    def reverse(self) -> "Ranked":
        return replace(self, elite=not self.elite)

    def tell(self, names: Names) -> str:
        troop = "is a Troop" if self.promotable else "is a Troop that is never promoted"
        return f"{names[self.fighter]} {'is promoted to Elite' if self.elite else troop}."


class FateMet(Effect, frozen=True, tag="fate.met/1"):
    fighter: int
    fate: str  # Empty brings the fighter back.
    was: str = ""

    def apply(self, sheet: Sheet) -> None:
        super().apply(sheet)
        fighter, steps = sheet.fighters[self.fighter], sheet.following
        fighter.fate = self.fate
        fighter.fell_after = steps.battle.game if steps and self.fate else None
        for aftermath in sheet.aftermaths.values() if self.fate else ():
            aftermath.casualties.pop(self.fighter, None)

    def reverse(self) -> "FateMet":
        return FateMet(self.fighter, self.was, self.fate)

    def tell(self, names: Names) -> str:
        if not self.fate:
            return f"{names[self.fighter]} is back with the warband."
        return f"{names[self.fighter]} is off the roster: {self.fate[0].lower()}{self.fate[1:]}."


class Enlisted(Event, frozen=True, tag="enlisted/1"):
    fighter: int
    recruit: Recruit
    promotable: bool = True
    most_experience: int = 0

    def apply(self, sheet: Sheet) -> None:
        line = self.recruit
        sheet.fighters[self.fighter] = Fighter(
            self.fighter,
            line.name,
            line.profile,
            line.cost,
            line.elite,
            line.leader,
            self.promotable,
            self.most_experience,
        )

    def tell(self, names: Names) -> str:
        return f"{self.recruit.name} joins the warband."


def enlisted(recruit: Recruit) -> Enlisted:
    kind = recruit.profile or recruit.name
    limit = tables.LIMITED_EXPERIENCE if tables.SLOW_TO_LEARN.search(kind) else 0
    return Enlisted(recruit.id, recruit, not tables.NEVER_PROMOTED.search(kind), limit)


class Listed(Event, frozen=True, tag="listed/1"):
    """The list that later ones are compared with. The builder owns names, prices and kit."""

    recruits: tuple[Recruit, ...]
    revision: int

    def apply(self, sheet: Sheet) -> None:
        sheet.listed, sheet.revision = {line.id: line for line in self.recruits}, self.revision
        sheet.unpaid, sheet.reinforcing = {}, None
        for line in self.recruits:
            if (fighter := sheet.fighters.get(line.id)) and not fighter.dead:
                fighter.name, fighter.profile = line.name, line.profile
                fighter.cost, fighter.leader = line.cost, line.leader
