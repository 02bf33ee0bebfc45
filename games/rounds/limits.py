"""A Trench Crusade campaign's limits on the warbands that a round fields."""

from collections.abc import Iterator
from decimal import Decimal

from games.models import Campaign
from games.play.starting import Lineup
from games.warbands.fielding import Fielding, fieldings
from scoring.engine.words import figure


class Limits:
    """In any other campaign there are none."""

    def __init__(self, campaign: Campaign, lineups: dict[int | None, Lineup]) -> None:
        warbands = [each.roster for each in lineups.values() if each.roster.system == "warband"]
        self.lineups = lineups
        self.fieldings: dict[int, Fielding] = (
            fieldings(campaign, warbands) if campaign.trench_crusade else {}
        )

    def ducats(self, *sides: Lineup) -> Decimal | None:
        """A game's limit: that of whoever has played more."""
        known = [self.fieldings.get(side.roster.pk) for side in sides]
        return max((Decimal(each.limits[0]) for each in known if each), default=None)

    def warnings(self) -> Iterator[str]:
        for pk, fielding in self.fieldings.items():
            taking = self.lineups[pk].in_campaign(fielding).taking
            cost, size = sum(unit.cost for unit in taking), sum(unit.size for unit in taking)
            (ducats, models), roster = fielding.limits, fielding.roster
            if cost > ducats or size > models:
                yield (
                    f"{roster.player} fields {size} models worth {figure(Decimal(cost))} ducats; "
                    f"the limit for game {fielding.played + 1} is {models} and {ducats}."
                )
            yield from fielding.warnings(taking)
