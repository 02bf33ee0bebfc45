"""A game is its log. Its own row adds a summary, which can be rebuilt from the log."""

from typing import Self

from django.db import models

from games.models.campaigns import Campaign
from rosters.models import Player


def counts(through: str = "") -> models.Q:
    """Whether a game counts in standings and records. `through` is a path such as "game__"."""
    return models.Q(**{f"{through}status": Game.FINISHED, f"{through}archived": False})


class GameQuerySet(models.QuerySet["Game"]):
    def counting(self) -> Self:
        return self.filter(counts())

    def in_progress(self) -> Self:
        return self.filter(status=Game.PLAYING, archived=False)


class Game(models.Model):
    PLAYING, FINISHED, ABANDONED = "playing", "finished", "abandoned"

    title = models.CharField(max_length=120, blank=True)
    campaign = models.ForeignKey(Campaign, models.PROTECT, null=True, related_name="games")
    played_on = models.DateField()
    table_number = models.PositiveSmallIntegerField(null=True)
    archived = models.BooleanField(default=False)
    # The id of the request that started it, so that a doubled one starts no second game.
    origin = models.CharField(max_length=64, unique=True)

    # The rest is the summary.
    scenario = models.CharField(max_length=200)
    scenario_title = models.CharField(max_length=200)
    red_player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    blue_player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    status = models.CharField(max_length=12)
    version = models.PositiveIntegerField()
    updated = models.DateTimeField()
    red_vp = models.DecimalField(max_digits=18, decimal_places=2)
    blue_vp = models.DecimalField(max_digits=18, decimal_places=2)
    winner = models.CharField(max_length=4, blank=True)  # red, blue or draw, once finished
    how = models.CharField(max_length=16, blank=True)
    # What the room's board shows. It comes from a watcher's view, so it holds no secret.
    glance = models.JSONField(default=dict)
    # The scenario and both sides' names, case-folded, for searching.
    words = models.TextField(default="")

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["-played_on", "-id"], name="newest_games"),
            models.Index(fields=["id"], condition=models.Q(status="playing"), name="open_games"),
            models.Index(fields=["id"], condition=models.Q(archived=True), name="archived_games"),
            models.Index(fields=["scenario", "-id"], name="games_by_scenario"),
            models.Index(fields=["campaign", "-played_on", "-id"], name="games_by_campaign"),
        ]

    def __str__(self) -> str:
        return self.title or self.scenario_title


class Entry(models.Model):
    """One tap's events. A trigger refuses any change to a stored entry."""

    pk = models.CompositePrimaryKey("game_id", "number")
    game = models.ForeignKey(Game, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    request = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()
    by = models.CharField(max_length=8)
    # JSON kept as text, because JSONB would not give back the bytes that were stored.
    events = models.TextField()

    def __str__(self) -> str:
        return f"entry {self.number} of game {self.game_id}"
