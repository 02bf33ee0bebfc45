"""How two armies deploy for each kind of battle, as data."""

from typing import NamedTuple

from scoring.engine.forces import Side, enemy
from scoring.engine.prompts import Diagram, Zone


class Plan(NamedTuple):
    title: str
    rules: tuple[str, ...]
    gap: int  # Inches between the two zones.
    flank: int = 12  # Inches to keep from each side edge.
    # If set, one side is ambushed: it deploys first, in a strip this deep, and moves second.
    strip: int = 0
    # Each side fixes an order of march, and the one with more entries places first.
    order_of_march: bool = False
    # The book gives no roll for the first turn, so a Pitched Battle's is used as a house rule.
    borrows_first_turn: bool = False

    def diagram(self, width: int, depth: int, ambushed: Side | None) -> Diagram:
        top, flank, gap = ambushed or "blue", self.flank, self.gap
        upper = self.strip or (depth - gap) / 2
        lower, inner, bottom = depth - gap - upper, width - 2 * flank, enemy(top)
        zones = (
            Zone(flank, 0, inner, upper, f"{top.title()}, {upper:g}″ deep", top),
            Zone(flank, upper, inner, gap, f"{gap}″ between"),
            Zone(flank, upper + gap, inner, lower, f"{bottom.title()}, {lower:g}″ deep", bottom),
            Zone(0, 0, flank, depth, f"{flank}″"),
            Zone(width - flank, 0, flank, depth, f"{flank}″"),
        )
        return Diagram(width, depth, zones)


PLANS = {
    "meeting": Plan(
        "Meeting Engagement",
        (
            "Deploy in your own half: 6″ from the centre line, 18″ from any enemy already placed, "
            "12″ from the side edges.",
            "Fix your order of march first, then place in turn. More entries places first.",
        ),
        gap=12,
        order_of_march=True,
        borrows_first_turn=True,
    ),
    "pitched": Plan(
        "Pitched Battle",
        (
            "The armies deploy 24″ apart, and 12″ from the side edges. Scouts are allowed.",
            "Place in turn, in any order but with the characters last. More units places first.",
        ),
        gap=24,
    ),
    "ambush": Plan(
        "Ambush",
        (
            "The ambushed deploy first, all at once, in columns at most 3 wide, in a 12″ strip "
            "that is clear of scenery. They face left or right by a die.",
            "The ambusher deploys 18″ from that strip, and goes first. Everybody stays 12″ from "
            "the side edges. No scouts.",
        ),
        gap=18,
        strip=12,
    ),
}
