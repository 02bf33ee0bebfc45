"""The words for a result, wherever one is shown."""

from collections.abc import Mapping
from decimal import Decimal

from scoring.engine.forces import COLOURS, Side, enemy
from scoring.engine.score import Result
from scoring.engine.words import figure

Names = Mapping[Side, str]  # From `Setup.names` or `short_names`.

# Why a side lost, where the totals did not decide it, by a result's `how`.
DEFEATS = {
    "conceded": "conceded",
    "fled": "fled the field",
    "wiped_out": "had no models left",
    "ruled": "lost by the scenario's own rules",
}


def verdict(winner: Side | None, names: Names = COLOURS) -> str:
    """Such as "Ida wins" or "A draw"."""
    return f"{names[winner]} wins" if winner else "A draw"


def headline(names: Names, red: Decimal, blue: Decimal, winner: Side | None, how: str) -> str:
    """Such as "Ida beats Lou 24–11", with the winner's total first.

    Where the totals point another way, it says what decided the game.
    """
    first, second = (blue, red) if winner == "blue" else (red, blue)
    totals = f"{figure(first)}–{figure(second)}"
    if not winner:
        drawn = f"{names['red']} and {names['blue']} draw"
        return f"{drawn} {totals}" if red == blue else f"{drawn} by the scenario's rules ({totals})"
    won = f"{names[winner]} beats {names[enemy(winner)]}"
    return f"{won} {totals}" if first > second else f"{won}, who {_defeat(how)} ({totals})"


def headline_of(result: Result, names: Names) -> str:
    totals = result.score
    return headline(names, totals.red.total, totals.blue.total, result.winner, result.how)


def _defeat(how: str) -> str:
    return DEFEATS.get(how, DEFEATS["ruled"])


def how_it_ended(winner: Side | None, how: str, names: Names = COLOURS) -> str:
    """A few words for a list, such as "Lou conceded". Empty if the totals alone decided it."""
    if how in ("", "points"):
        return ""
    if how == "stopped":
        return "stopped early"
    if not winner:
        return "by the scenario's own rules"
    return f"{names[enemy(winner)]} {_defeat(how)}"
