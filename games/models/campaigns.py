"""Campaigns, and the referee's changes to their standings."""

from decimal import Decimal
from typing import Self

from django.db import models
from django.utils.timezone import localdate

from rosters.models import Player, Roster
from scoring.rounds.pairing import SWISS
from scoring.rounds.ranking import SHARED_OUTCOMES, Sharing


class Campaign(models.Model):
    name = models.CharField(max_length=120)
    players = models.ManyToManyField(Player, related_name="campaigns", blank=True)
    rosters = models.ManyToManyField(Roster, related_name="campaigns", blank=True)
    win = models.IntegerField(default=3)
    draw = models.IntegerField(default=1)
    loss = models.IntegerField(default=0)
    # A Trench Crusade campaign has Glory, and limits on the size of a force.
    trench_crusade = models.BooleanField(default=False)
    archived = models.BooleanField(default=False)
    # With these two, a game's sides share 20 points by its margin. See `Sharing`.
    band = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    step = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # Keys of `TIE_BREAKS`, in order.
    tie_breaks = models.JSONField(default=list)
    pairing_method = models.CharField(max_length=16, default=SWISS)
    bye = models.CharField(max_length=4, default="win")  # The outcome that a bye is worth.

    class Meta:
        ordering = ["-id"]

    def __str__(self) -> str:
        return self.name

    @property
    def points(self) -> dict[str, int]:
        """What each outcome is worth."""
        return {"win": self.win, "draw": self.draw, "loss": self.loss}

    @property
    def sharing(self) -> Sharing | None:
        return Sharing(self.band, self.step) if self.band is not None and self.step else None

    @property
    def bye_points(self) -> int:
        return (SHARED_OUTCOMES if self.sharing else self.points)[self.bye]

    def points_for(self, outcome: str, margin: Decimal, how: str) -> int:
        sharing = self.sharing
        return sharing.points(outcome, margin, how) if sharing else self.points[outcome]


class AdjustmentQuerySet(models.QuerySet["Adjustment"]):
    def in_force(self) -> Self:
        """Those that have not been taken back, and that take none back."""
        return self.filter(reverses=None, reversed_by=None)


class Adjustment(models.Model):
    """Campaign points given or taken by the referee. It is never changed or deleted."""

    LONGEST_REASON = 300

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="adjustments")
    player = models.ForeignKey(Player, models.PROTECT, related_name="+")
    points = models.IntegerField()
    reason = models.CharField(max_length=LONGEST_REASON)
    made_on = models.DateField()
    # The adjustment that this one takes back.
    reverses = models.OneToOneField("self", models.PROTECT, null=True, related_name="reversed_by")

    objects = AdjustmentQuerySet.as_manager()

    def __str__(self) -> str:
        return f"{self.points:+}: {self.reason}"

    def take_back(self) -> "Adjustment":
        reason = f"Taken back, from {self.made_on.day} {self.made_on:%b %Y}: {self.reason}"
        return Adjustment.objects.create(
            campaign_id=self.campaign_id,
            player_id=self.player_id,
            points=-self.points,
            reason=reason[: self.LONGEST_REASON],
            made_on=localdate(),
            reverses=self,
        )
