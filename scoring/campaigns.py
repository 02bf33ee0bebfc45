"""The rules of a campaign."""

# Points for a win, a draw and a loss. The second is a house value.
TRENCH_CRUSADE_POINTS = 15, 10, 7
HOUSE_POINTS = 3, 1, 0

LENGTH = 12  # Games for each warband, unless the club chooses otherwise.
FINALE = "great_war"
# For games 1 to 3, 4 to 8, and 9 to 11. On a 6, the player who has played fewer picks from the row.
SCENARIO_ROWS = (
    ("claim_no_mans_land", "hunt_for_heroes", "high_ground", "relic_hunt", "supply_raid"),
    ("hunt_for_heroes", "armoured_train", "trench_warfare", "claim_no_mans_land", "dragon_hunt"),
    ("trench_warfare", "dragon_hunt", "from_below", "fields_of_glory", "dont_breathe"),
)


def force_limits(game: int) -> tuple[int, int]:
    """The most ducats and models for a Trench Crusade warband's nth game of a campaign."""
    return min(600 + 100 * game, 1800), 9 + game if game < 12 else 22


def scenario_row(*played: int) -> tuple[str, ...]:
    """The scenarios' keys for a D6 of 1 to 5, given how many games each warband has played.

    The row is that of whoever has played more. A campaign of more than twelve games stays on the
    last row.
    """
    game = max(played, default=0) + 1
    return SCENARIO_ROWS[0 if game <= 3 else 1 if game <= 8 else 2]


def is_finale(*played: int, length: int = LENGTH) -> bool:
    """Whether this is the last game for either warband, which is `FINALE` and is not rolled for."""
    return max(played, default=0) + 1 >= length
