"""A result told one secret at a time. It is read from the stored score, so it ends at that."""

from collections import Counter
from decimal import Decimal
from itertools import zip_longest

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.forces import SIDES, Side
from scoring.engine.score import Score, ScoreLine, SideScore
from scoring.engine.state import State
from scoring.engine.sums import score
from scoring.engine.words import figure


class RevealStep(Struct, frozen=True):
    side: Side
    label: str  # Mark
    text: str  # Priest, taken out
    effect: str  # +2
    red: Decimal  # The totals once it has been counted.
    blue: Decimal


class Reveal(Struct, frozen=True):
    red: Decimal  # The totals before any secret, and before any doubling.
    blue: Decimal
    steps: tuple[RevealStep, ...]

    def __getitem__(self, side: Side) -> Decimal:
        return self.red if side == "red" else self.blue


def _secret_lines(final: SideScore, public: SideScore) -> list[ScoreLine]:
    """The lines that the public score lacked. Counting them allows for older stored wording."""
    gained = Counter(item.group for item in final.lines)
    gained.subtract(item.group for item in public.lines)
    lines = [item for item in final.lines if gained[item.group] > 0 and item not in public.lines]
    # A Deed that the secrets earn would give them away, so it comes after them.
    return sorted(lines, key=lambda item: item.group == "Deeds")


def _one_of(group: str) -> str:
    return f"{group[:-3]}y" if group.endswith("ies") else group.removesuffix("s")


def reveal(final: Score, unfinished: State) -> Reveal:
    """`unfinished` is the state just before the game was given its result."""
    public = score(replace(unfinished, shown={}))
    secret = {side: _secret_lines(final[side], public[side]) for side in SIDES}
    start = {
        side: sum(final[side].groups.values(), Decimal()) - sum(i.points for i in secret[side])
        for side in SIDES
    }
    totals, steps = dict(start), []
    for pair in zip_longest(secret["red"], secret["blue"]):
        for side, item in zip(SIDES, pair, strict=True):
            if item:
                totals[side] += item.points
                effect = f"{'+' if item.points > 0 else ''}{figure(item.points)}"
                steps.append(RevealStep(side, _one_of(item.group), item.label, effect, **totals))
    for side in SIDES:
        sheet = final[side]
        if sheet.factor != 1:
            totals[side] = sheet.total
            label = sheet.factor_for.capitalize()
            text = f"{'Doubles' if sheet.factor == 2 else 'Multiplies'} the whole total"
            steps.append(RevealStep(side, label, text, f"× {sheet.factor}", **totals))
    return Reveal(start["red"], start["blue"], tuple(steps))
