from tests.games.roles import PLAYERS, READ

RULES = {
    "/": READ,
    "/tables/": READ,
    "/live/": READ,
    "/mine/live/": (PLAYERS, None),
    "/aside/live/": (PLAYERS, None),
    "/projector/": READ,
    "/projector/live/": READ,
    "/projector/campaigns/<pk>/": READ,
    "/projector/campaigns/<pk>/live/": READ,
    "/projector/games/<pk>/": READ,
    "/projector/games/<pk>/live/": READ,
}
