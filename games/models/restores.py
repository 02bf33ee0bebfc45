"""The latest restore. It belongs to the laptop, not the club."""

from django.db import models


class Restore(models.Model):
    """One row, or none if the club has never been restored. See `games.access.restores`."""

    stamp = models.CharField(max_length=8, primary_key=True)
    backup_made = models.DateTimeField()
    # The file that holds the club that was replaced.
    saved_as = models.TextField(blank=True)
    # If that club was too damaged to save: the PostgreSQL schema to which its tables were moved.
    set_aside_in = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.stamp
