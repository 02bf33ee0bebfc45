"""Every URL, with who may read it and who may post to it."""

import re

from django.urls import URLResolver, get_resolver
from msgspec.structs import replace

from games.models import Campaign, HouseScenario
from scoring import codec
from scoring.scenarios import BUILT_IN
from tests.tables import worked

ROLES = "stranger", "watcher", "other player", "player", "referee"
ANYBODY, WATCHERS, PLAYERS, OWNER, REFEREE = (set(ROLES[n:]) for n in range(5))
READ = WATCHERS, None  # It has nothing to post to, so a post is a read.
REFEREE_ONLY = REFEREE, REFEREE

RULES = {
    "/": READ,
    "/live/": READ,
    "/projector/": READ,
    "/projector/live/": READ,
    "/games/new/": REFEREE_ONLY,
    "/games/<pk>/": (WATCHERS, OWNER),
    "/games/<pk>/live/": READ,
    "/games/<pk>/log/": READ,
    "/games/<pk>/print/": READ,
    "/games/<pk>/details/": REFEREE_ONLY,
    "/games/<pk>/report/": READ,
    "/games/<pk>/report/step/": READ,
    "/games/<pk>/report.html": READ,
    "/games/<pk>/paper/": REFEREE_ONLY,
    "/games/<pk>/bring-back/": REFEREE_ONLY,
    "/join/<key>/": (ANYBODY, None),
    "/pair/": (ANYBODY, None),
    "/phones/": REFEREE_ONLY,
    "/phones/code/": REFEREE_ONLY,
    "/phones/card/": REFEREE_ONLY,
    "/phones/player/<pk>/": REFEREE_ONLY,
    "/phones/referee/": REFEREE_ONLY,
    "/phones/replace/": REFEREE_ONLY,
    "/backups/": REFEREE_ONLY,
    "/backups/download/": REFEREE_ONLY,
    "/backups/restore/": REFEREE_ONLY,
    "/history/": READ,
    "/history/results.csv": READ,
    "/history/paper/": REFEREE_ONLY,
    "/history/scenarios/": READ,
    "/history/scenarios/<key>/": READ,
    "/campaigns/": READ,
    "/campaigns/new/": REFEREE_ONLY,
    "/campaigns/<pk>/": READ,
    "/campaigns/<pk>/standings.csv": READ,
    "/campaigns/<pk>/edit/": REFEREE_ONLY,
    "/campaigns/<pk>/adjust/": REFEREE_ONLY,
    "/campaigns/<pk>/archive/": REFEREE_ONLY,
    "/scenarios/": REFEREE_ONLY,
    "/scenarios/new/": REFEREE_ONLY,
    "/scenarios/load/": REFEREE_ONLY,
    "/scenarios/values/": REFEREE_ONLY,
    "/scenarios/<pk>/": REFEREE_ONLY,
    "/scenarios/<pk>/archive/": REFEREE_ONLY,
    "/scenarios/<pk>/share/": REFEREE_ONLY,
    "/rosters/": READ,
    "/rosters/new/": REFEREE_ONLY,
    "/rosters/import/": (PLAYERS, PLAYERS),
    "/rosters/<pk>/": READ,
    "/rosters/<pk>/roster.csv": READ,
    "/rosters/<pk>/roster.txt": READ,
    "/rosters/<pk>/record/": READ,
    "/rosters/<pk>/edit/": REFEREE_ONLY,
    "/rosters/<pk>/copy/": REFEREE_ONLY,
    "/rosters/<pk>/import/": (OWNER, OWNER),
    "/rosters/<pk>/archive/": REFEREE_ONLY,
    "/players/": READ,
    "/players/new/": REFEREE_ONLY,
    "/players/<pk>/": REFEREE_ONLY,
    "/players/<pk>/record/": READ,
    "/players/<pk>/merge/": REFEREE_ONLY,
    "/players/<pk>/archive/": REFEREE_ONLY,
    "/units/<pk>/record/": READ,
}


def routes(patterns=None):
    for item in patterns or get_resolver().url_patterns:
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
    return {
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
