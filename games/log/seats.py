"""Giving games to the player who really played them."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from games.log import writing
from games.models import Adjustment, Game, Pass
from games.models.rounds import merge_in_rounds
from games.notices import PAIRINGS, announce
from rosters.models import Player
from scoring.engine.forces import SIDES, Side
from scoring.engine.taps import refuse


@transaction.atomic
def move_seats(game_id: int, players: Mapping[Side, Player]) -> None:
    """Raises `Refused`. The move is a line in the game's log, which everybody can read."""
    before = Game.objects.get(pk=game_id)
    values = {}
    for side, player in players.items():
        values |= {side: [player.name], f"{side}_id": [str(player.pk)]}
    row = writing.tap(game_id, "referee", "seats.move", values).row
    if row.campaign:
        row.campaign.players.add(*players.values())
    # An open stream goes on showing the side that its player had when it was opened.
    for side, player in players.items():
        for player_id in (before.serializable_value(f"{side}_player"), player.pk):
            announce(f"{PAIRINGS}{player_id}")


def move_seat(game_id: int, side: Side, player: Player) -> None:
    move_seats(game_id, {side: player})


def games_between(one: Player, other: Player) -> int:
    met = Q(red_player=one, blue_player=other) | Q(red_player=other, blue_player=one)
    return Game.objects.filter(met).count()


@transaction.atomic
def merge_players(duplicate: Player, right: Player) -> None:
    """Give all that is the duplicate's to the right player, and archive it. Raises `Refused`.

    The duplicate's row stays, because the logs of its games began with its id.
    """
    if duplicate == right:
        refuse("Choose a different player.")
    if games_between(duplicate, right):
        refuse(
            f"{duplicate} and {right} have played each other. If that is a mistake, move one side "
            "to the right player in that game's details first."
        )
    for side in SIDES:
        played = Game.objects.filter(**{f"{side}_player": duplicate})
        for game_id in played.values_list("pk", flat=True):
            move_seat(game_id, side, right)
    duplicate.rosters.update(player=right)
    right.campaigns.add(*duplicate.campaigns.all())
    duplicate.campaigns.clear()
    Adjustment.objects.filter(player=duplicate).update(player=right)
    merge_in_rounds(duplicate, right)
    # The duplicate's phone must not gain the right player's secrets unseen, so it pairs afresh.
    Pass.objects.filter(player=duplicate).delete()
    announce(f"{PAIRINGS}{duplicate.pk}")
    Player.objects.filter(pk=duplicate.pk).update(archived=True)
