"""A campaign's rounds: who is here, who plays whom, and the clock."""

from datetime import datetime, timedelta

from django.db import models
from django.utils.timezone import localdate, now

from games.models.campaigns import Campaign
from games.models.games import Game
from rosters.models import Player, Roster


class Attendance(models.Model):
    """What is known of a player's coming. A player with no row is expected."""

    EXPECTED, HERE, AWAY, LEFT = "", "here", "away", "left"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="attendances")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    state = models.CharField(max_length=4, blank=True)
    said_on = models.DateField()
    roster = models.ForeignKey(Roster, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(name="one_attendance_each", fields=["campaign", "player"])
        ]

    def __str__(self) -> str:
        return f"player {self.player_id} in campaign {self.campaign_id}"

    @classmethod
    def today(cls, state: str, said_on: str) -> str:
        """Being here or away holds for one day, and having left until it is undone."""
        return state if state == cls.LEFT or said_on == localdate().isoformat() else cls.EXPECTED


class Round(models.Model):
    LONGEST_ANNOUNCEMENT = 140

    campaign = models.ForeignKey(Campaign, models.PROTECT, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    started = models.DateTimeField(null=True)  # Until then it is a draft, for the referee alone.
    # A scenario's key for every table, `Pairing.ON_PAPER`, or empty to let the draft choose.
    scenario = models.CharField(max_length=200, blank=True)
    players_score = models.BooleanField(default=False)
    minutes = models.PositiveSmallIntegerField(null=True)
    # Pairs of player ids that the referee asked for, and asked to keep apart.
    fixed = models.JSONField(default=list)
    apart = models.JSONField(default=list)
    # The clock runs to a moment, so nothing has to be awake to count. Pausing stops it at `paused`.
    ends = models.DateTimeField(null=True)
    paused = models.DateTimeField(null=True)
    announcement = models.CharField(max_length=LONGEST_ANNOUNCEMENT, blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(name="one_round_each", fields=["campaign", "number"])
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    @property
    def seconds_left(self) -> int:
        return (
            max(0, round((self.ends - (self.paused or now())).total_seconds())) if self.ends else 0
        )

    def pause(self, at: datetime) -> None:
        if self.ends and not self.paused:
            self.paused = at

    def resume(self, at: datetime) -> None:
        if self.ends and self.paused:
            self.ends, self.paused = self.ends + (at - self.paused), None

    def extend(self, minutes: int, at: datetime) -> None:
        """A clock that has run out, or was never set, counts them from now."""
        stands_at = self.paused or at
        self.ends = max(self.ends or stands_at, stands_at) + timedelta(minutes=minutes)


class Pairing(models.Model):
    """Two players at a table, or Red alone with the bye."""

    ON_PAPER = "on paper"

    round = models.ForeignKey(Round, models.CASCADE, related_name="pairings")
    table_number = models.PositiveSmallIntegerField(null=True)
    red = models.ForeignKey(Player, models.PROTECT, related_name="+")
    blue = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    red_roster = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="+")
    blue_roster = models.ForeignKey(Roster, models.PROTECT, null=True, related_name="+")
    scenario = models.CharField(max_length=200, blank=True)
    scenario_title = models.CharField(max_length=200, blank=True)
    on_paper = models.BooleanField(default=False)  # It gets a game only with its result.
    note = models.TextField(blank=True)  # How the draft came by the scenario.
    # The battle's first entry. A result from paper may since have taken that game's place.
    game = models.OneToOneField(Game, models.PROTECT, null=True, related_name="pairing")

    class Meta:
        ordering = ["table_number", "id"]
        constraints = [
            models.CheckConstraint(
                name="nobody_plays_themselves", condition=~models.Q(red=models.F("blue"))
            )
        ]

    def __str__(self) -> str:
        return f"table {self.table_number}" if self.blue_id else "the bye"


def merge_in_rounds(duplicate: Player, right: Player) -> None:
    """Give the duplicate's pairs and byes to the right player, who has one place in each round."""
    both = duplicate.pk, right.pk
    theirs = Pairing.objects.filter(models.Q(red__in=both) | models.Q(blue__in=both))
    Round.objects.filter(started=None, pairings__in=theirs).delete()
    theirs.filter(red__in=both, blue__in=both).delete()
    theirs.filter(blue=None, round__in=theirs.exclude(blue=None).values("round")).delete()
    Pairing.objects.filter(red=duplicate).update(red=right)
    Pairing.objects.filter(blue=duplicate).update(blue=right)
    known = Attendance.objects.filter(player=right).values("campaign")
    Attendance.objects.filter(player=duplicate, campaign__in=known).delete()
    Attendance.objects.filter(player=duplicate).update(player=right)
