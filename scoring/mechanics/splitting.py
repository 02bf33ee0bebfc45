"""Dividing an army into a frontal and a flanking force, each with a least share of its points."""

from collections.abc import Sequence
from decimal import ROUND_UP, Decimal

from scoring.engine.events import Event
from scoring.engine.forces import Side, Unit
from scoring.engine.state import Setup
from scoring.engine.taps import refuse
from scoring.engine.words import figure, listed

# By how many such shares make the whole army.
SHARES = {3: "a third", 4: "a quarter", 5: "a fifth", 6: "a sixth"}


class ArmySplit(Event, frozen=True, tag="flanking.split/1"):
    side: Side
    units: tuple[str, ...]  # The flanking force. Empty for an army that cannot be split.

    def tell(self, setup: Setup) -> str:
        name, units = setup.name(self.side), [setup.units[id] for id in self.units]
        if not units:
            return f"{name}'s army cannot be split, so all of it deploys."
        names = listed(unit.name for unit in units)
        return f"{name} sends {figure(worth(units))} points round the flank: {names}."


def worth(units: Sequence[Unit]) -> Decimal:
    return sum((unit.cost for unit in units), Decimal())


def least(army: Sequence[Unit], share: int) -> Decimal:
    """The points that each force needs. No cost is finer than a hundredth."""
    return (worth(army) / share).quantize(Decimal("0.01"), ROUND_UP)


def can_split(army: Sequence[Unit], share: int) -> bool:
    """With a share of a third or less, only one very costly unit can make it impossible."""
    return len(army) > 1 and worth(army) - max(unit.cost for unit in army) >= least(army, share)


def check_split(army: Sequence[Unit], flanking: Sequence[Unit], share: int) -> None:
    frontal = [unit for unit in army if unit not in flanking]
    for name, force, remedy in (
        ("flanking", flanking, "Tick more units."),
        ("frontal", frontal, "Tick fewer units."),
    ):
        if not force or worth(force) < least(army, share):
            has = f"is worth {figure(worth(force))}" if force else "is empty"
            needs = f"{SHARES[share]} of the army, {figure(least(army, share))} points"
            refuse(f"The {name} force {has}, and needs {needs}. {remedy}", "units")
