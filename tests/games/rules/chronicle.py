from tests.games.roles import READ

RULES = {
    "/campaigns/<pk>/chronicle.html": READ,
    "/campaigns/<pk>/share/": READ,
    "/campaigns/<pk>/standings.png": READ,
    "/campaigns/<pk>/standings.txt": READ,
    "/games/<pk>/share/": READ,
    "/games/<pk>/result.png": READ,
    "/games/<pk>/result.txt": READ,
}
