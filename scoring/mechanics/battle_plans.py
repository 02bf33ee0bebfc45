"""How two armies deploy for each kind of battle, as data."""

from typing import NamedTuple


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

    def depths(self, table_depth: int) -> tuple[float, float]:
        """Of the first zone, which is the ambusher's if there is one, and of the second."""
        second = self.strip or (table_depth - self.gap) / 2
        return table_depth - self.gap - second, second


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
