"""Stored campaigns, and a warband whose steps are taken over HTTP."""

import uuid
from contextlib import suppress
from datetime import date, timedelta

from games.demo.worked import WORKED, played, tap
from games.log import writing
from games.models import Campaign
from games.play.starting import Lineup, setup_of
from games.warband_pages.loading import Loaded, find
from games.warbands.switch import switch
from scoring import autoplay
from scoring.campaigns import TRENCH_CRUSADE_POINTS
from scoring.engine.correcting import Unconfirmed
from scoring.engine.game import replay
from scoring.engine.ruling import start
from scoring.engine.taps import Refused
from scoring.scenarios import built_in
from tests.cast import phone_of
from tests.tables import EVENING, game_of, refusal, stored
from tests.warbands.playing import Steps, as_form

HUNT = built_in("hunt_for_heroes", "warband")


def campaign_of(*rosters, on=True):
    points = dict(zip(("win", "draw", "loss"), TRENCH_CRUSADE_POINTS, strict=True))
    campaign = Campaign.objects.create(name=uuid.uuid4().hex, trench_crusade=True, **points)
    campaign.rosters.set(rosters)
    if on:
        switch(campaign, on=True)
    return campaign


def opened(campaign, red, blue, scenario=HUNT):
    """A game in memory, between the warbands as the campaign has left them."""
    setup = setup_of(scenario=scenario, red=Lineup.of(red), blue=Lineup.of(blue), campaign=campaign)
    return replay([start(setup, EVENING)])


def file(campaign, game):
    day = date(2027, 1, 2) + timedelta(days=campaign.games.count())
    return stored(game, campaign=campaign, played_on=day)


def fought(campaign, red, blue, taps=None):
    """H1, unless told otherwise."""
    return file(campaign, played(opened(campaign, red, blue), taps or WORKED["H1"].taps))


def blue_flees(*happenings):
    """The taps of a short Hunt for Heroes."""
    taps = WORKED["H2"].taps
    turn_1 = [do for do, _ in taps].index("marks.lock") + 1
    flees = tap("casualties.rout", side="blue", how="fled")
    return [*taps[:turn_1], *happenings, flees, taps[-1]]


def agreed(row, move):
    """Make a move in a stored game. If it is a correction, whatever follows is agreed to."""
    actor, do, values = move
    try:
        writing.tap(row.pk, actor, do, values)
    except Unconfirmed as asked:
        writing.tap(row.pk, actor, do, values | {"agreed": [asked.preview.digest]})


def play_on(row, random, mischief=0):
    """Play a stored game to its end, at random."""
    while not (game := game_of(row)).state.over:
        for move in autoplay.moves(game, random, mischief):
            with suppress(Refused):
                agreed(row, move)
                break


class Phone(Steps):
    def __init__(self, campaign, roster, referee=None):
        self.campaign, self.roster = campaign, roster
        self.clients = {"player": phone_of(roster.player), "referee": referee}
        self.home = f"/campaigns/{campaign.pk}/warbands/{roster.pk}/"

    @property
    def loaded(self):
        return Loaded.of(find(self.campaign.pk, self.roster.pk))

    @property
    def now(self):
        return self.loaded.now

    def page(self, name="steps/", actor="player"):
        answer = self.clients[actor].get(self.home + name)
        assert answer.status_code == 200
        return answer.text

    def post(self, do, actor="player", seen=None, **values):
        ids = dict(self.roster.units.order_by("pk").values_list("name", "pk"))
        seen = self.loaded.log.version if seen is None else seen
        data = {"tap": do, "seen": seen} | as_form(values, ids)
        return self.clients[actor].post(f"{self.home}steps/", data, headers={"hx-request": "true"})

    def tap(self, do, actor="player", **values):
        answer = self.post(do, actor, **values)
        assert answer.status_code == 200, refusal(answer)

    def refused(self, do, actor="player", **values):
        before = self.loaded.log.version
        message = refusal(self.post(do, actor, **values))
        assert self.loaded.log.version == before
        return message

    def button(self, words, actor="player"):
        """The tap of the button that has those words."""
        parts = self.page(actor=actor).split('<button name="tap" value="')[1:]
        return next(part.split('"')[0] for part in parts if words in part.split("</button>")[0])
