"""Every URL, with who may read it and who may post to it."""

import re
from importlib import import_module
from pkgutil import iter_modules

from django.urls import URLResolver, get_resolver
from msgspec.structs import replace

from games.models import Campaign, HouseScenario
from scoring import codec
from scoring.scenarios import BUILT_IN
from tests.games import rules
from tests.tables import worked

MODULES = [import_module(f"{rules.__name__}.{each.name}") for each in iter_modules(rules.__path__)]
RULES = {route: rule for module in MODULES for route, rule in module.RULES.items()}


def routes(patterns=None):
    for item in get_resolver().url_patterns if patterns is None else patterns:
        if isinstance(item, URLResolver):
            yield from routes(item.url_patterns)
        else:
            yield "/" + re.sub(r"<\w+:", "<", str(item.pattern))


def filled(route, subjects):
    """The route with its blank filled in, by what the part before the blank is about."""
    return re.sub(
        r"(\w+)/(<\w+>)", lambda m: f"{m[1]}/{subjects[m[1] if m[2] == '<pk>' else m[0]]}", route
    )


def furnished(lists, name="Winter", until=None):
    """One of each thing that an address can be about, all of them Red's."""
    campaign = Campaign.objects.create(name=name)
    row, roster = (
        worked("C1", lists, until=until, campaign=campaign, title=name),
        lists["red warband"].roster,
    )
    campaign.players.set([row.red_player, row.blue_player])
    ours = replace(BUILT_IN[0], key="house", title=name, own=True)
    house = HouseScenario.objects.create(title=name, declaration=codec.encode(ours))
    subjects = {
        "games": row.pk,
        "campaigns": campaign.pk,
        "scenarios": house.pk,
        "rosters": roster.pk,
        "players": roster.player_id,
        "player": row.blue_player_id,
        "units": lists["red warband"].units[0].pk,
        "scenarios/<key>": row.scenario,
        "join/<key>": "no-such-key",
    }
    for module in MODULES:
        if hasattr(module, "furnish"):
            subjects |= module.furnish(subjects)
    return subjects
