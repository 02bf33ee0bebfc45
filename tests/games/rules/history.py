from tests.games.roles import OWNER, READ, REFEREE_ONLY

RULES = {
    "/games/<pk>/report/": READ,
    "/games/<pk>/report/step/": READ,
    "/games/<pk>/report.html": READ,
    "/games/<pk>/account/": (OWNER, OWNER),
    "/games/<pk>/paper/": REFEREE_ONLY,
    "/games/<pk>/bring-back/": REFEREE_ONLY,
    "/history/": READ,
    "/history/results.csv": READ,
    "/history/results.xlsx": READ,
    "/history/paper/": REFEREE_ONLY,
    "/history/scenarios/": READ,
    "/history/scenarios/<key>/": READ,
    "/rosters/<pk>/record/": READ,
    "/players/<pk>/record/": READ,
    "/units/<pk>/record/": READ,
}
