from games.models import Campaign
from games.warbands.switch import switch
from tests.games.roles import OWNER, READ, REFEREE_ONLY, WATCHERS

RULES = {
    "/campaigns/<pk>/warbands/": READ,
    "/campaigns/<pk>/warbands/switch/": REFEREE_ONLY,
    "/campaigns/<pk>/warbands/<roster>/": READ,
    "/campaigns/<pk>/warbands/<roster>/log/": READ,
    "/campaigns/<pk>/warbands/<roster>/worksheet/": READ,
    "/campaigns/<pk>/warbands/<roster>/steps/": (WATCHERS, OWNER),
    "/campaigns/<pk>/warbands/<roster>/steps/live/": READ,
}


def furnish(subjects):
    campaign = Campaign.objects.get(pk=subjects["campaigns"])
    campaign.trench_crusade = True
    campaign.save()
    switch(campaign, on=True)
    return {"warbands/<roster>": subjects["rosters"]}
