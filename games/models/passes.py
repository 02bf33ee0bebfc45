"""The passes that open the app. They belong to the laptop, not the club."""

from django.db import models

from rosters.models import Player


class Pass(models.Model):
    """Passes are left out of backups, so restoring one never locks the referee out."""

    # "referee", "watcher" or "player:<id>": one pass each.
    holder = models.CharField(max_length=40, unique=True)
    role = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    key = models.CharField(max_length=64, unique=True)
    # A player's one-use pairing code, until it is used.
    code = models.CharField(max_length=64, blank=True)
    paired = models.BooleanField(default=False)
    # The laptop's address when the phone was paired. The phone shows its pass to no other.
    host = models.CharField(max_length=255, blank=True, db_default="")

    def __str__(self) -> str:
        return self.holder
