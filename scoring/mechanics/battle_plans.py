"""How two armies deploy for each kind of battle, as data."""

from typing import Literal, NamedTuple

# Who places first: the side with more units, or more entries in its order of march, or a
# roll-off's winner, and then in turn; or both sides at once; or the whole of the defender's army.
Placing = Literal["units", "entries", "roll", "together", "defender"]
# Who has the first turn. "race" is a roll with 1 added for finishing the placing first.
FirstTurn = Literal["race", "roll", "finisher", "attacker", "defender"]


class Reminder(NamedTuple):
    """A rule for the defender that stays in view."""

    label: str
    rule: str  # It follows the defender's name.
    first_turn_only: bool = False


class Plan(NamedTuple):
    title: str
    rules: tuple[str, ...]
    gap: int = 24  # Inches between the two zones.
    flank: int = 12  # Inches to keep from each side edge.
    placing: Placing = "units"
    first_turn: FirstTurn = "race"
    house_first_turn: bool = False  # The book's rule for the first turn could not be found.
    house_scoring: bool = False  # Nor could its rule for scoring.
    roles: tuple[str, str] = ("Attacker", "Defender")  # What the map calls them.
    # If set, the defender is ambushed: it deploys in a strip this deep, facing left or right.
    strip: int = 0
    square: int = 0  # If set, the defender deploys in a central square this wide.
    clear: int = 0  # Inches of empty ground around that square.
    free_move: int = 0  # Inches that a side may move a unit, for each placement it has no use for.
    reminder: Reminder | None = None

    def depths(self, table_depth: int) -> tuple[float, float]:
        """Of the first zone, which is the ambusher's if there is one, and of the second."""
        second = self.strip or (table_depth - self.gap) / 2
        return table_depth - self.gap - second, second


_APART = "The armies deploy 24″ apart, and 12″ from the side edges."
_IN_TURN = "Place in turn, in any order but with the characters last."
_MEETING = Plan(
    "Meeting Engagement",
    (
        "Deploy in your own half: 6″ from the centre line, 18″ from any enemy already placed, "
        "12″ from the side edges.",
        "Fix your order of march first, then place in turn. More entries places first.",
    ),
    gap=12,
    placing="entries",
    house_first_turn=True,
)

PLANS = {
    "meeting": _MEETING,
    "pitched": Plan(
        "Pitched Battle",
        (f"{_APART} Scouts are allowed.", f"{_IN_TURN} More units places first."),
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
        placing="defender",
        first_turn="attacker",
        roles=("Ambusher", "Ambushed"),
        strip=12,
        reminder=Reminder(
            "Ambushed",
            "cannot use war machines or chariots in its first turn.",
            first_turn_only=True,
        ),
    ),
    "secret": Plan(
        "Secret Dispositions",
        (
            f"{_APART} Scouts are allowed.",
            "Both deploy at once, from maps drawn beforehand or behind a screen.",
        ),
        placing="together",
        first_turn="roll",
        house_first_turn=True,
    ),
    "surprise": Plan(
        "Surprise Attack",
        (
            f"{_APART} No scouts.",
            f"The higher D6 starts. {_IN_TURN}",
            "With nothing left to place, move a unit 4″ forward instead, never to within 8″ of "
            "the enemy.",
        ),
        placing="roll",
        first_turn="finisher",
        free_move=4,
    ),
    "flank": Plan(
        "Flank Attack",
        (
            f"{_APART} Scouts are allowed, but not in a flanking force.",
            f"{_IN_TURN} More units to deploy places first.",
        ),
        house_first_turn=True,
    ),
    "last_stand": Plan(
        "Last Stand",
        (
            "The defender deploys first, in the central 18″ square, and alone puts scenery "
            "there. A 6″ band around it stays empty.",
            "The attacker deploys at least 8″ from the square, and 12″ from the side edges, with "
            "no scouts.",
        ),
        gap=8,
        placing="defender",
        first_turn="defender",
        house_first_turn=True,
        house_scoring=True,
        square=18,
        clear=6,
        reminder=Reminder("Last stand", "has +1 Leadership, to at most 10."),
    ),
    "break": Plan(
        "Break Through",
        (_APART, "The blocker deploys first, all at once, and alone may use scouts."),
        placing="defender",
        first_turn="roll",
        roles=("Breaker", "Blocker"),
    ),
    "tournament": _MEETING._replace(title="Tournament Battle"),
}
