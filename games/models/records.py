"""What history pages read. These rows repeat what each log stored when its game finished."""

from django.db import models

from games.models.games import Game
from rosters.models import Player, Roster, Unit


class Seat(models.Model):
    """One side of one game. Its figures stay empty until the game is finished."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    side = models.CharField(max_length=4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    roster = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="seats")
    faction = models.CharField(max_length=120, blank=True)
    outcome = models.CharField(max_length=4, blank=True)  # win, draw or loss
    glory = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=dict)  # Such as {"March speed": "8"}.
    feats = models.JSONField(default=dict)  # Of all its units, such as {"out": 3, "deed": 1}.

    class Meta:
        indexes = [models.Index(fields=["faction"], name="seats_by_faction")]

    def __str__(self) -> str:
        return f"{self.side} in game {self.game_id}"


class Appearance(models.Model):
    """One unit in one finished game."""

    # Checking both keys for every unit would be the slowest part of finishing a large game. Games
    # and units are never deleted, and `verify` compares these rows with the logs.
    game = models.ForeignKey(Game, models.CASCADE, related_name="appearances", db_constraint=False)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="appearances", db_constraint=False)
    outcome = models.CharField(max_length=4)  # Its side's: win, draw or loss.
    feats = models.JSONField(default=dict)  # How many of each kind, such as {"deed": 2}.
    # Where it was noted: how many it took out of each enemy unit, and lost to each, by unit id.
    victims = models.JSONField(default=dict)
    killers = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"unit {self.unit_id} in game {self.game_id}"
