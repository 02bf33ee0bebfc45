"""The account that a reader gives of each line of a list, for a person to check and overrule."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from enum import StrEnum

from rosters.importers.values import tidy
from scoring.engine.words import figure

# The rest of a longer line is neither read nor shown.
MAX_LENGTH = 2000


class Mark(StrEnum):
    UNIT = "unit"
    PART = "part"
    HEADING = "heading"
    TOTAL = "total"
    UNUSED = "unused"


# What a person says that lines are (a unit, a part or unused), by `SourceLine.key`.
Overrules = Mapping[str, Mark]


@dataclass
class SourceLine:
    """A line starts out as not understood, so that one which no rule takes up is still shown."""

    number: int
    text: str
    # Counts from 0 along a line that holds several units.
    piece: int = 0
    mark: Mark = Mark.UNUSED
    # What it was taken for, in a few words. For an unused line, why it was passed over.
    reading: str = ""
    # Each guess that was made about it, and each figure in it that was not counted.
    flags: list[str] = field(default_factory=list)

    @property
    def key(self) -> str:
        return f"{self.number}.{self.piece}" if self.piece else str(self.number)

    @property
    def unread(self) -> bool:
        return self.mark is Mark.UNUSED and not self.reading

    def take_as(self, mark: Mark, reading: str = "") -> None:
        self.mark, self.reading = mark, reading

    def flag_uncounted(self, figures: Iterable[Decimal]) -> None:
        if shown := [figure(each) for each in dict.fromkeys(figures)][:5]:
            self.flags.append(f"Not counted: {', '.join(shown)}.")


def numbered(raw_lines: Sequence[str]) -> list[SourceLine]:
    """Every line that is not blank."""
    lines = (SourceLine(n, tidy(raw[:MAX_LENGTH])) for n, raw in enumerate(raw_lines, 1))
    return [line for line in lines if line.text]
