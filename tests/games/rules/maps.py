from tests.games.roles import READ, REFEREE_ONLY

RULES = {
    "/briefings/<key>/for/<system>/": READ,
    "/games/<pk>/briefing/": READ,
    "/games/<pk>/map/": REFEREE_ONLY,
}


def furnish(subjects):
    return {"briefings/<key>": "hunt_for_heroes", "for/<system>": "warband"}
