from datetime import timedelta

from django.utils.timezone import now

from games.models import Game, Round
from tests.games.roles import PLAYERS, READ, REFEREE_ONLY

RULES = {
    "/campaigns/<pk>/round/": REFEREE_ONLY,
    "/campaigns/<pk>/round/live/": REFEREE_ONLY,
    "/campaigns/<pk>/check-in/": (PLAYERS, PLAYERS),
    "/rounds/<pk>/": READ,
    "/rounds/<pk>/live/": READ,
    "/rounds/<pk>/print/": READ,
    "/rounds/<pk>/draft/": REFEREE_ONLY,
    "/rounds/<pk>/clock/": REFEREE_ONLY,
    "/rounds/<pk>/announce/": REFEREE_ONLY,
    "/rounds/<pk>/results/": REFEREE_ONLY,
    "/rounds/<pk>/not-played/": REFEREE_ONLY,
    "/rounds/<pk>/take-back/": REFEREE_ONLY,
}


def furnish(subjects):
    game = Game.objects.get(pk=subjects["games"])
    clock = {"started": now(), "ends": now() + timedelta(hours=2)}
    round = Round.objects.create(campaign=game.campaign, number=1, **clock)
    round.pairings.create(red=game.red_player, blue=game.blue_player, table_number=1, game=game)
    return {"rounds": round.pk}
