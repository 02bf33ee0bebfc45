from tests.games.roles import OWNER, PLAYERS, READ, REFEREE_ONLY

RULES = {
    "/rosters/": READ,
    "/rosters/new/": REFEREE_ONLY,
    "/rosters/import/": (PLAYERS, PLAYERS),
    "/rosters/<pk>/": READ,
    "/rosters/<pk>/roster.csv": READ,
    "/rosters/<pk>/roster.xlsx": READ,
    "/rosters/<pk>/roster.txt": READ,
    "/rosters/<pk>/edit/": REFEREE_ONLY,
    "/rosters/<pk>/copy/": REFEREE_ONLY,
    "/rosters/<pk>/import/": (OWNER, OWNER),
    "/rosters/<pk>/archive/": REFEREE_ONLY,
    "/players/": READ,
    "/players/new/": REFEREE_ONLY,
    "/players/<pk>/": REFEREE_ONLY,
    "/players/<pk>/merge/": REFEREE_ONLY,
    "/players/<pk>/archive/": REFEREE_ONLY,
}
