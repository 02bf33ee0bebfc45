import factory

from games.models import Campaign
from rosters.models import Player, Roster, Unit


class PlayerFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Player
        django_get_or_create = ["name"]

    name = factory.Sequence(lambda n: f"Player {n}")


class RosterFactory(factory.django.DjangoModelFactory):
    """An army with no units yet. Pass system="warband" for Trench Crusade."""

    class Meta:
        model = Roster

    player = factory.SubFactory(PlayerFactory)
    name = factory.Sequence(lambda n: f"Roster {n}")
    system = "army"


class UnitFactory(factory.django.DjangoModelFactory):
    """A regiment of ten in an army, or one plain model in a warband, unless told otherwise."""

    class Meta:
        model = Unit

    roster = factory.SubFactory(RosterFactory)
    position = factory.Sequence(int)
    name = factory.Sequence(lambda n: f"Unit {n}")
    cost = 100
    tags = factory.LazyAttribute(lambda unit: ["regiment"] if unit.roster.system == "army" else [])
    size = factory.LazyAttribute(lambda unit: 10 if "regiment" in unit.tags else 1)


class CampaignFactory(factory.django.DjangoModelFactory):
    """Worth 3, 1 and 0, with nobody in it yet."""

    class Meta:
        model = Campaign

    name = factory.Sequence(lambda n: f"Campaign {n}")
