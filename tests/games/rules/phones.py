from tests.games.roles import ANYBODY, REFEREE_ONLY

RULES = {
    "/join/<key>/": (ANYBODY, None),
    "/pair/": (ANYBODY, None),
    "/phones/": REFEREE_ONLY,
    "/phones/code/": REFEREE_ONLY,
    "/phones/card/": REFEREE_ONLY,
    "/phones/player/<pk>/": REFEREE_ONLY,
    "/phones/referee/": REFEREE_ONLY,
    "/phones/replace/": REFEREE_ONLY,
}
