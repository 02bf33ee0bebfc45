"""What the players themselves say of a game."""

from django.db import models

from games.models.games import Game


class Account(models.Model):
    """One side's story of the battle. It is no part of the log, so it can be rewritten."""

    LONGEST = 2000

    game = models.ForeignKey(Game, models.PROTECT, related_name="accounts", db_index=False)
    side = models.CharField(max_length=4)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(name="one_account_a_side", fields=["game", "side"])]

    def __str__(self) -> str:
        return f"{self.side}'s account of game {self.game_id}"
