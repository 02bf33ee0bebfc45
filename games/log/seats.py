"""Giving games to the player who really played them."""

from collections.abc import Mapping
from datetime import date
from decimal import Decimal

from django.db import transaction
from django.db.models import Q

from games.log import writing
from games.models import Adjustment, Game, Pass
from games.models.rounds import merge_in_rounds
from games.notices import PAIRINGS, announce
from rosters.models import Player
from scoring.engine.forces import SIDES, Side
from scoring.engine.taps import refuse
from scoring.engine.words import figure, listed


@transaction.atomic
def move_seats(game_id: int, players: Mapping[Side, Player]) -> None:
    """Raises `Refused`. The move is a line in the game's log, which everybody can read."""
    before = Game.objects.get(pk=game_id)
    values: dict[str, list[str]] = {}
    for side, player in players.items():
        values |= {side: [player.name], f"{side}_id": [str(player.pk)]}
    row = writing.tap(game_id, "referee", "seats.move", values).row
    if row.campaign:
        row.campaign.players.add(*players.values())
    # An open stream goes on showing the side that its player had when it was opened.
    for side, player in players.items():
        for player_id in (before.serializable_value(f"{side}_player"), player.pk):
            announce(f"{PAIRINGS}{player_id}")


def games_between(one: Player, other: Player) -> int:
    met = Q(red_player=one, blue_player=other) | Q(red_player=other, blue_player=one)
    return Game.objects.filter(met).count()


def _results(player: Player) -> dict[tuple[date, Player, Decimal, Decimal], Game]:
    """By their day, the opponent and the two totals, whichever side the player had."""
    games = Game.objects.counting().select_related("red_player", "blue_player")
    as_red = {
        (g.played_on, g.blue_player, g.red_vp, g.blue_vp): g
        for g in games.filter(red_player=player)
    }
    as_blue = {
        (g.played_on, g.red_player, g.blue_vp, g.red_vp): g
        for g in games.filter(blue_player=player)
    }
    return {**as_red, **as_blue}


def _in_words(game: Game) -> str:
    totals, day = f"{figure(game.red_vp)}–{figure(game.blue_vp)}", game.played_on
    return f"{game.red_player} v {game.blue_player}, {totals}, on {day.day} {day:%b %Y}"


def lookalikes(duplicate: Player, right: Player) -> list[Game]:
    """The duplicate's games that may be ones of the right player's, entered a second time."""
    known = _results(right)
    return [game for result, game in _results(duplicate).items() if result in known]


@transaction.atomic
def merge_players(duplicate: Player, right: Player, *, keep_lookalikes: bool = False) -> None:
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
    if not keep_lookalikes and (alike := lookalikes(duplicate, right)):
        games = listed(map(_in_words, alike))
        refuse(
            f"{right} has the same result too, so it would count twice: {games}. Archive one of "
            "each pair, or confirm that both were played.",
            "keep_lookalikes",
        )
    for side in SIDES:
        played = Game.objects.filter(**{f"{side}_player": duplicate})
        for game_id in played.values_list("pk", flat=True):
            move_seats(game_id, {side: right})
    duplicate.rosters.update(player=right)
    right.campaigns.add(*duplicate.campaigns.all())
    duplicate.campaigns.clear()
    Adjustment.objects.filter(player=duplicate).update(player=right)
    merge_in_rounds(duplicate, right)
    # The duplicate's phone must not gain the right player's secrets unseen, so it pairs afresh.
    Pass.objects.filter(player=duplicate).delete()
    announce(f"{PAIRINGS}{duplicate.pk}")
    Player.objects.filter(pk=duplicate.pk).update(archived=True)
