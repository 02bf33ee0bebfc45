from tests.games.roles import READ

RULES = {
    "/": READ,
    "/live/": READ,
    "/projector/": READ,
    "/projector/live/": READ,
}
