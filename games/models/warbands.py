"""A warband's progress in one campaign is its log. The other rows can be rebuilt from it."""

from django.db import models

from games.models.campaigns import Campaign
from games.models.games import Game
from rosters.models import Roster
from scoring.campaigns import LENGTH


class StepsSwitch(models.Model):
    """Whether a campaign's games are followed by post-battle steps. With no row, they are not."""

    campaign = models.OneToOneField(Campaign, models.PROTECT, related_name="steps")
    on = models.BooleanField()
    switched = models.DateTimeField()
    length = models.PositiveSmallIntegerField(default=LENGTH)

    def __str__(self) -> str:
        return f"steps {'on' if self.on else 'off'} in campaign {self.campaign_id}"


class Warband(models.Model):
    """One roster in one campaign. The row is made with its log's first entry."""

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="warbands")
    roster = models.ForeignKey(Roster, models.PROTECT, related_name="warbands")
    version = models.PositiveIntegerField(default=0)
    updated = models.DateTimeField(null=True)
    # The games that a latecomer counts as having played.
    head_start = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_log_for_a_warband", fields=["campaign", "roster"])
        ]

    def __str__(self) -> str:
        return f"roster {self.roster_id} in campaign {self.campaign_id}"


class WarbandEntry(models.Model):
    """One tap's events. A trigger refuses any change to a stored entry."""

    pk = models.CompositePrimaryKey("warband_id", "number")
    warband = models.ForeignKey(Warband, models.PROTECT, related_name="entries", db_index=False)
    number = models.PositiveIntegerField()
    request = models.CharField(max_length=64, blank=True)
    at = models.DateTimeField()
    by = models.CharField(max_length=8)
    # The game that it follows from, if any. The first such entry holds that game's version.
    game = models.ForeignKey(Game, models.PROTECT, null=True, related_name="+", db_index=False)
    events = models.TextField()

    def __str__(self) -> str:
        return f"entry {self.number} of warband {self.warband_id}"


class StepsSummary(models.Model):
    """How far a warband has got with the steps of one game, for boards and standings."""

    warband = models.ForeignKey(Warband, models.CASCADE, related_name="summaries", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="steps")
    step = models.CharField(max_length=16, blank=True)  # Empty once they are done.
    # The game as the steps know it: its version, and a digest of what it did. The version is null
    # if the steps were passed over, and the digest is empty if the game is known not to count.
    game_version = models.PositiveIntegerField(null=True)
    digest = models.CharField(max_length=32, blank=True)
    points = models.IntegerField(default=0)  # Campaign points from finds.
    # The roster that has been offered a ransom, and has yet to answer.
    captor = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="steps_follow_a_game_once", fields=["warband", "game"])
        ]

    def __str__(self) -> str:
        return f"warband {self.warband_id} after game {self.game_id}"
