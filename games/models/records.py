"""What history pages read. These rows can be rebuilt from the logs."""

from django.db import models

from games.models.games import Game
from rosters.models import Player, Roster, Unit


class Counts(models.Model):
    """How often each thing happened to a unit, or to all the units of a side."""

    lost = models.PositiveSmallIntegerField(default=0)
    out = models.PositiveSmallIntegerField(default=0)
    marked = models.PositiveSmallIntegerField(default=0)
    asset = models.PositiveSmallIntegerField(default=0)
    deed = models.PositiveSmallIntegerField(default=0)
    treasure = models.PositiveSmallIntegerField(default=0)

    class Meta:
        abstract = True


class Seat(Counts):
    """One side of one game. Its figures stay empty until the game is finished."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    side = models.CharField(max_length=4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    roster = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="seats")
    faction = models.CharField(max_length=120, blank=True)
    outcome = models.CharField(max_length=4, blank=True)  # win, draw or loss
    glory = models.PositiveIntegerField(default=0)
    findings = models.JSONField(default=dict)  # Such as {"March speed": "8"}.

    class Meta:
        indexes = [models.Index(fields=["faction"], name="seats_by_faction")]

    def __str__(self) -> str:
        return f"{self.side} in game {self.game_id}"


class Feat(Counts):
    """What one unit did in one finished game."""

    # Checking both keys for every unit would be the slowest part of finishing a large game. Games
    # and units are never deleted, and `verify` compares these rows with the logs.
    game = models.ForeignKey(Game, models.CASCADE, related_name="feats", db_constraint=False)
    unit = models.ForeignKey(Unit, models.PROTECT, related_name="feats", db_constraint=False)

    def __str__(self) -> str:
        return f"unit {self.unit_id} in game {self.game_id}"
