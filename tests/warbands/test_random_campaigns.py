"""Whole campaigns, stored, with their games and steps taken at random."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from games.demo.lists import unit
from games.log import writing as game_log
from games.models import Game
from games.warband_pages.steps import fragment
from games.warbands import writing
from games.warbands.verify import verify
from games.warbands.waiting import waiting
from rosters.saving import replace_units
from scoring import autoplay
from scoring.engine.taps import Refused
from scoring.scenarios import BUILT_IN
from scoring.warbands import revising
from scoring.warbands.autoplay import random_tap
from scoring.warbands.events import Added
from scoring.warbands.trauma import Ransomed, RansomReceived
from tests.tables import game_of
from tests.warbands.clubs import file, opened, play_on

SCENARIOS = [scenario for scenario in BUILT_IN if scenario.system == "warband"]
MOST_TAPS = 400


def tap(band, do, values):
    with suppress(Refused):
        writing.tap(band.campaign.pk, band.roster.pk, "referee", do, values)


def shop(band, random):
    """The dead are often left on the list, and it always has an Elite to lead."""
    sheet = band.sheet
    dead = {fighter.id for fighter in sheet.fallen if random.random() < 0.5}
    units = [each for each in band.roster.units.filter(removed=False) if each.pk not in dead]
    recruits = [unit("Recruit", 40), unit("Officer", 60, "elite")]
    replace_units(band.roster, units + recruits[: 1 + (len(sheet.elites) < 3)])


def take_steps(band, random):
    shopped = False
    for _ in range(MOST_TAPS):
        now = band.now
        if revision := next(revising.revisions(now.sheet, now.situation), None):
            ruling = random.choice(["amend", "amend", "stand"])
            tap(band, "revise.rule", {"digest": [revision.digest], "ruling": [ruling]})
        elif not now.step:
            return
        elif now.step.key == "quartermaster" and not shopped:
            shop(band, random)
            shopped = True
        elif random.random() < 0.08:
            tap(band, "undo", {})
        else:
            do, values = random_tap(now, random)
            if do == "quartermaster.accept":
                values |= {
                    bank: [str(max(int(values[bank][0]), 0))] for bank in ("ducats", "glory")
                }
            tap(band, do, values)
        if random.random() < 0.05:
            assert fragment(band.loaded, "referee")
    pytest.fail(f"The steps never finish, at {band.step}")


def check_accounts(band):
    """Each figure is the sum of what the log says, and experience never comes without a cause."""
    log, sums = band.loaded.log, Counter()
    for event in (event for entry in log.standing for event in entry.events):
        if isinstance(event, Added):
            sums[event.figure, event.fighter] += event.amount
            assert event.why or event.amount < 0 or event.figure != "experience"
        elif isinstance(event, Ransomed | RansomReceived):
            sums["ducats", 0] += -event.ducats if isinstance(event, Ransomed) else event.ducats
    sheet = log.sheet
    assert sheet.ducats == sums["ducats", 0]
    for id, fighter in sheet.fighters.items():
        assert fighter.experience == sums["experience", id]
    for steps in sheet.aftermaths.values():
        if steps.exploration:
            effects = steps.effects["exploration"]
            loot = [e.amount for e in effects if isinstance(e, Added) and e.why == "loot"]
            assert loot == [10 * steps.exploration.total]


def a_game(club, random):
    for scenario in random.sample(SCENARIOS, len(SCENARIOS)):
        with suppress(Refused):
            game = opened(club.campaign, *club.rosters, scenario)
            return file(club.campaign, autoplay.play_out(game, random))
    pytest.fail("No scenario can be played")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_a_whole_campaign(club, seed, monkeypatch):
    random, bands = Random(seed), (club.red, club.blue)
    monkeypatch.setattr(writing, "_DICE", random)
    monkeypatch.setattr(game_log, "_DICE", random)
    for number in range(1, 13):
        dead = {fighter.id for band in bands for fighter in band.loaded.log.sheet.fallen}
        row = a_game(club, random)
        assert not dead & {each.source for each in game_of(row).state.setup.units.values()}
        if number < 12 and random.random() < 0.15:
            continue  # The steps wait for a week.
        for band in bands:
            take_steps(band, random)
        if random.random() < 0.3:
            earlier = random.choice(club.campaign.games.counting().order_by("pk"))
            game_log.tap(earlier.pk, "referee", "end.reopen", {"reason": ["A slip"]})
            if random.random() < 0.5:
                take_steps(club.red, random)
            play_on(earlier, random, mischief=0.8)
            for band in bands:
                take_steps(band, random)
    for band in bands:
        check_accounts(band)
        assert len(band.sheet.aftermaths) >= Game.objects.counting().count() >= 10
    assert (waiting(changed=True), verify()[1]) == ([], [])
