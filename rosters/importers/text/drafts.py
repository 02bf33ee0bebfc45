"""A unit while its lines are being gathered, and what a rule knows when it judges the next line."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise

from rosters.importers import unit_kinds
from rosters.importers.text.counts import split_count
from rosters.importers.text.lines import Shape, TextLine
from rosters.importers.text.prices import Price, Style

# How many lines a unit may take before the line that gives its cost.
REACH = 12


@dataclass
class Draft:
    line: TextLine
    section: str
    price: Price | None
    details: list[TextLine] = field(default_factory=list)
    # The lines whose figures are in its price.
    counted: set[TextLine] = field(default_factory=set)
    guesses: list[str] = field(default_factory=list)
    # No later line can change its price.
    closed: bool = False
    # A list builder wrote it.
    exported: bool = False

    @property
    def cost(self) -> Decimal:
        return self.price.cost if self.price else Decimal(0)

    @property
    def priced_options(self) -> list[TextLine]:
        return [line for line in self.details if line.price and line not in self.counted]

    @property
    def extras(self) -> Decimal:
        """What the lines under it say their options cost."""
        return sum((line.cost for line in self.priced_options), Decimal(0))

    def add_costs(self, lines: list[TextLine]) -> None:
        cost = self.cost + sum(line.cost for line in lines)
        self.price = replace(self.price or Price(cost), cost=cost)
        self.counted.update(lines)

    def end_with(self, line: TextLine) -> None:
        """This line gives the cost of the whole unit, with all the options above it."""
        self.details.append(line)
        self.price, self.closed, self.counted = line.price, True, set(self.details)


def sum_of(drafts: list[Draft]) -> Decimal:
    return sum((draft.cost for draft in drafts), Decimal(0))


def cost_follows(lines: list[TextLine], index: int) -> bool:
    """Whether the paragraph that starts at this line ends with a line that gives its cost."""
    for above, line in pairwise(lines[index : index + REACH]):
        if line.firm and not line.after_gap and above.dangles:
            return True
        if line.shape is Shape.TOTAL:
            return sum(each.shape is Shape.TOTAL for each in lines[index : index + 99]) > 1
        if line.style is Style.ALONE or line.label.startswith("unit "):
            return True
        if line.after_gap or _could_start_a_unit(line):
            return False
        if line.shape is not Shape.TEXT and line.label != "size":
            return False
    return False


def _could_start_a_unit(line: TextLine) -> bool:
    priced = line.firm and not unit_kinds.is_gear(line.words)
    return not line.bullet and (priced or bool(re.match(r"\d+ ", line.text)))


@dataclass
class Place:
    """A line, and the unit above it."""

    lines: list[TextLine]
    index: int
    draft: Draft

    @property
    def line(self) -> TextLine:
        return self.lines[self.index]

    @property
    def above(self) -> TextLine:
        return self.lines[self.index - 1]

    @property
    def top(self) -> TextLine:
        """The unit's first line."""
        return self.draft.line

    @cached_property
    def count(self) -> int | None:
        return split_count(self.line.words)[0]

    @cached_property
    def name(self) -> str:
        return split_count(self.line.words)[1]

    @cached_property
    def cost_follows(self) -> bool:
        return cost_follows(self.lines, self.index)

    @property
    def after_break(self) -> bool:
        """A blank line ends a unit, unless more bulleted options follow it."""
        return self.line.after_gap and bool(self.line.price or not self.line.bullet)

    @property
    def counts_troops(self) -> bool:
        """“20 Spearmen” does. “2x Rune” and “20 shields” do not."""
        times = re.match(r"\d+x", self.line.text)
        return bool(self.count) and not times and not unit_kinds.is_gear(self.name)

    @cached_property
    def nested(self) -> bool:
        """A bullet or an indent sets the line under the unit."""
        line, top = self.line, self.top
        if self.after_break:
            return False
        if line.bullet and line.bullet != top.bullet:
            return True
        if line.bullet or not line.firm:
            return line.indent > top.indent
        # A stray space, or right-aligned numbers, indent a unit without making it an option.
        aligned = line.text[0].isdigit() and not re.match(r"\d+x ", line.text)
        hanging = line.style is Style.FIRM and (
            top.has_section or unit_kinds.stands_alone(self.name)
        )
        return line.indent > top.indent + 1 and not aligned and not hanging


class Verdict(Enum):
    # It belongs to the unit above.
    PART = auto()
    # It belongs to the unit above, and gives that unit's whole cost.
    LAST_PART = auto()
    # The unit above has ended. The line starts another, if it has a cost.
    APART = auto()
    # It is a remark. The unit above may go on after it.
    STRAY = auto()


@dataclass(frozen=True)
class Rule:
    applies: Callable[[Place], bool]
    verdict: Verdict
    # What the preview says beside the line, if the rule could well be wrong.
    guess: str = ""
