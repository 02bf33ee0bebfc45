from tests.games.roles import REFEREE_ONLY

RULES = {
    "/scenarios/": REFEREE_ONLY,
    "/scenarios/new/": REFEREE_ONLY,
    "/scenarios/load/": REFEREE_ONLY,
    "/scenarios/values/": REFEREE_ONLY,
    "/scenarios/<pk>/": REFEREE_ONLY,
    "/scenarios/<pk>/archive/": REFEREE_ONLY,
    "/scenarios/<pk>/share/": REFEREE_ONLY,
}
