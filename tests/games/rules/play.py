from tests.games.roles import OWNER, READ, REFEREE_ONLY, WATCHERS

RULES = {
    "/games/new/": REFEREE_ONLY,
    "/games/<pk>/": (WATCHERS, OWNER),
    "/games/<pk>/live/": READ,
    "/games/<pk>/log/": READ,
    "/games/<pk>/print/": READ,
    "/games/<pk>/details/": REFEREE_ONLY,
}
