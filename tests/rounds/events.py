"""An event, run through the organiser's own pages."""

from games.campaigns.ledgers import ledger_of
from games.models import Round
from games.rounds.sheets import sheet_of
from tests.factories import CampaignFactory, PlayerFactory, RosterFactory, UnitFactory
from tests.history.clubs import fresh_page
from tests.html_forms import forms_in

NAMES = "Ada", "Bob", "Cyd", "Dai", "Eva", "Fay", "Gus", "Hal"


def entrant(campaign, name, system="army"):
    roster = RosterFactory(player=PlayerFactory(name=name), name=f"{name}'s own", system=system)
    for tags in (["general", "character"] if system == "army" else ["leader", "elite"], None, None):
        UnitFactory(roster=roster, **({"tags": tags} if tags else {}))
    campaign.players.add(roster.player)
    campaign.rosters.add(roster)
    return roster.player


class Event:
    def __init__(self, referee, size, system="army", **terms):
        self.referee, self.campaign = referee, CampaignFactory(**terms)
        names = [*NAMES, *(f"Guest {n}" for n in range(size))][:size]
        self.players = {name: entrant(self.campaign, name, system) for name in names}
        self.roll_call = f"/campaigns/{self.campaign.pk}/round/"

    def form(self, address):
        """The address and the untouched values of the page's form."""
        form = forms_in(self.referee.get(address).text, address)[0]
        return form.action, form.values

    def send(self, address, **changes):
        action, values = self.form(address)
        return self.referee.post(action, values | changes)

    def ids(self, *names):
        return [self.players[name].pk for name in names]

    @property
    def round(self):
        return Round.objects.filter(campaign=self.campaign).last()

    @property
    def page(self):
        return f"/rounds/{self.round.pk}/"

    @property
    def sheet(self):
        return sheet_of(self.round)

    @property
    def ledger(self):
        return ledger_of(self.campaign.pk)

    def draft(self, **changes):
        response = self.send(self.roll_call, **changes)
        assert response.status_code == 302, response.text
        return self.sheet

    def start(self, **changes):
        self.draft(**changes)
        response = self.send(self.page, start="")
        assert response.status_code == 302, response.text
        return self.sheet

    def post(self, what, round=None, **values):
        return self.referee.post(
            f"/rounds/{(round or self.round).pk}/{what}/", values | fresh_page()
        )

    def result(self, table, red, blue):
        pk = table.pairing.pk
        return self.post("results", table.pairing.round, **{f"red-{pk}": red, f"blue-{pk}": blue})

    def finish(self):
        """Whoever is earlier in the alphabet wins."""
        for table in self.sheet.tables:
            totals = (9, 4) if table.player("red") < table.player("blue") else (4, 9)
            assert self.result(table, *totals).status_code == 302

    def pairs(self):
        return {"".join(sorted(t.player(s)[0] for s in ("red", "blue"))) for t in self.sheet.tables}

    def points(self):
        return {standing.name: standing.points for standing in self.ledger.standings}


def fixing(event, *pairs):
    """The form's rows that fix those pairs of names."""
    rows = {}
    for row, pair in enumerate(pairs):
        rows[f"one-{row}"], rows[f"other-{row}"] = event.ids(*pair)
    return rows
