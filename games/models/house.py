"""The club's house values and its own scenarios."""

from django.db import models


class HouseValue(models.Model):
    key = models.CharField(max_length=200, primary_key=True)
    value = models.TextField()

    def __str__(self) -> str:
        return self.key


class HouseScenario(models.Model):
    title = models.CharField(max_length=120, unique=True)
    # A scoring.engine.scenario.Scenario, as JSON. Each game takes its own copy.
    declaration = models.TextField()
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["title__folded", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def key(self) -> str:
        """What its games are filed under. It stays the same when the scenario is renamed."""
        return f"house-{self.pk}"
