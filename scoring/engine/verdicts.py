"""The words for a result, wherever one is shown."""

from scoring.engine.forces import Side, enemy

# Why a side lost, where the totals did not decide it, by a result's `how`.
DEFEATS = {
    "conceded": "conceded",
    "fled": "fled the field",
    "wiped_out": "had no models left",
    "ruled": "lost by the scenario's own rules",
}


def verdict(winner: Side | None) -> str:
    """Such as "Red wins" or "A draw"."""
    return f"{winner.title()} wins" if winner else "A draw"


def how_it_ended(winner: Side | None, how: str) -> str:
    """A few words for a list, such as "Blue conceded". Empty if the totals alone decided it."""
    if how in ("", "points"):
        return ""
    if how == "stopped":
        return "stopped early"
    if not winner:
        return "by the scenario's own rules"
    return f"{enemy(winner).title()} {DEFEATS.get(how, DEFEATS['ruled'])}"
