"""The roles that a URL's rule can name. A rule is who may read it, and who may post to it."""

ROLES = "stranger", "watcher", "other player", "player", "referee"
ANYBODY, WATCHERS, PLAYERS, OWNER, REFEREE = (set(ROLES[n:]) for n in range(5))
READ = WATCHERS, None  # It has nothing to post to, so a post is a read.
REFEREE_ONLY = REFEREE, REFEREE
