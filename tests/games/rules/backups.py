from tests.games.roles import REFEREE_ONLY

RULES = {
    "/backups/": REFEREE_ONLY,
    "/backups/download/": REFEREE_ONLY,
    "/backups/restore/": REFEREE_ONLY,
}
