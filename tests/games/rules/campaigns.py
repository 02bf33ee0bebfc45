from tests.games.roles import READ, REFEREE_ONLY

RULES = {
    "/campaigns/": READ,
    "/campaigns/new/": REFEREE_ONLY,
    "/campaigns/<pk>/": READ,
    "/campaigns/<pk>/standings.csv": READ,
    "/campaigns/<pk>/standings.xlsx": READ,
    "/campaigns/<pk>/edit/": REFEREE_ONLY,
    "/campaigns/<pk>/adjust/": REFEREE_ONLY,
    "/campaigns/<pk>/archive/": REFEREE_ONLY,
}
