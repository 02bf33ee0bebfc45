"""Players, their rosters and the units in them."""

from django.db import models
from django.db.models.functions import Lower

from rosters.lookups import Folded

# adam, Bob, Émile, Zoe.
BY_NAME = [f"name__{Folded.lookup_name}", "pk"]


class PlayerManager(models.Manager["Player"]):
    def get_or_add(self, name: str) -> "Player":
        """The one player of this name in any capitals, even if two devices add them at once."""
        return self.get_or_create(name__iexact=name, defaults={"name": name})[0]


class Player(models.Model):
    # Forms check it with `rosters.fields.PlayerNameField`.
    name = models.CharField(max_length=120)
    archived = models.BooleanField(default=False)

    objects = PlayerManager()

    class Meta:
        ordering = BY_NAME
        constraints = [models.UniqueConstraint(Lower("name"), name="player_added_once")]

    def __str__(self) -> str:
        return self.name


class Roster(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="rosters")
    name = models.CharField(max_length=120)
    faction = models.CharField(max_length=120, blank=True)
    # "army" (Warhammer) or "warband" (Trench Crusade).
    system = models.CharField(max_length=16)
    # The unspent "ducats" and "glory" that its newest list states, if it does.
    stated = models.JSONField(default=dict)
    # Goes up whenever a list is imported for it or its units are saved.
    revision = models.PositiveIntegerField(default=0)
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = BY_NAME
        constraints = [
            models.CheckConstraint(
                name="roster_system_known", condition=models.Q(system__in=["army", "warband"])
            ),
        ]

    def __str__(self) -> str:
        return self.name


class Unit(models.Model):
    """One fighter or regiment, for as long as it lives, whatever later lists call it.

    Games and records point at this row. `rosters.matching` finds it again in a newer list.
    """

    roster = models.ForeignKey(Roster, models.PROTECT, related_name="units")
    position = models.PositiveIntegerField()
    name = models.CharField(max_length=120)
    # How many miniatures. For war machines, chariots and monsters: how many of them, without crew.
    size = models.PositiveIntegerField(default=1)
    # Of the whole unit, its champion included.
    cost = models.DecimalField(max_digits=9, decimal_places=2)
    # What a warband's model costs in Glory, beside its ducats.
    glory = models.PositiveIntegerField(default=0)
    # Out of `scoring.engine.forces.TAGS`.
    tags = models.JSONField(default=list)
    champion = models.CharField(max_length=120, blank=True)
    standard = models.BooleanField(default=False)
    # The list builder's id for its line, if the list had one. The models of a stack share it.
    builder_id = models.CharField(max_length=120, blank=True, default="")
    # What its list says that it is, such as Azeb, whatever it is called.
    profile = models.CharField(max_length=120, blank=True, default="")
    # The names of its weapons, armour and other options, if the list gave them.
    kit = models.JSONField(default=list)
    # What its newest list states of its career: the keys of `rosters.importers.listing.Career`.
    stated = models.JSONField(default=dict)
    # A unit that leaves its roster is kept, with its record, and can be brought back.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [
            models.CheckConstraint(name="unit_cost_not_negative", condition=models.Q(cost__gte=0)),
            models.CheckConstraint(name="unit_has_a_model", condition=models.Q(size__gte=1)),
        ]

    def __str__(self) -> str:
        return self.name
