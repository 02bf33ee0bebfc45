"""Table numbers. No two games in progress have the same one."""

from games.models import Game
from games.notices import GAME, announce


def in_use(number: int) -> str:
    return f"A game is in progress at table {number}. Choose another, or leave it empty."


def give_way(game_id: int) -> None:
    """A game that comes back into play gives up its number if that has been taken meanwhile."""
    taken = Game.objects.in_progress().exclude(pk=game_id).values("table_number")
    if (
        Game.objects.in_progress()
        .filter(pk=game_id, table_number__in=taken)
        .update(table_number=None)
    ):
        announce(f"{GAME}{game_id}")
