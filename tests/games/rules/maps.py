from tests.games.roles import READ, REFEREE_ONLY

RULES = {
    "/briefings/<key>/<system>/": READ,
    "/games/<pk>/briefing/": READ,
    "/games/<pk>/map/": REFEREE_ONLY,
}
