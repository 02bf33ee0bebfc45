"""An event of 64 players: pairing them, and the pages that show a round."""

import re
from collections.abc import Iterator
from html import unescape

from benchmark.club import Club
from benchmark.figures import Timing
from benchmark.pages import GOAL
from games.demo.club import enlist
from games.demo.lists import worked_lists
from games.models import Campaign, Round
from games.rounds import starting
from rosters.models import Player

PLAYERS = 64
ROUNDS_PLAYED = 2
PAIRING_GOAL = 100


def _event(club: Club) -> Campaign:
    campaign = Campaign.objects.create(name="Timed event", tie_breaks=["schedule", "margin"])
    guests = [Player.objects.create(name=f"Timed guest {n}") for n in range(PLAYERS - 1)]
    for player in (club.players["red"], *guests):
        _, faction, units = worked_lists()["red army"]
        campaign.players.add(player)
        campaign.rosters.add(enlist(player, "Timed army", faction, "army", units).roster)
    return campaign


def _send(club: Club, path: str, form: dict[str, list[str]]) -> None:
    """A new token for each, as a new page has, or it would be taken for the same form again."""
    answer = club.devices["referee"].ask(path, form | {"page": [str(club.random.random())]})
    assert answer.status in (200, 302), unescape(re.sub("<[^>]+>", "", answer.text))


def _draft(club: Club, campaign: Campaign, here: list[str]) -> Round:
    form = {"here": here, "method": ["swiss"], "minutes": ["150"]}
    _send(club, f"/campaigns/{campaign.pk}/round/", form)
    return campaign.rounds.latest("number")


def _finish(club: Club, round: Round) -> None:
    boxes = (f"{side}-{pair.pk}" for pair in round.pairings.all() for side in ("red", "blue"))
    totals = {box: [str(club.random.randrange(20))] for box in boxes}
    _send(club, f"/rounds/{round.pk}/results/", totals)


def _page(club: Club, runs: int, name: str, role: str, path: str) -> Timing:
    timing = Timing(f"Rounds of {PLAYERS}, {club.name}", f"{name}, {role}", GOAL)
    first = club.devices[role].ask(path)
    assert first.status == 200
    timing.size, timing.queries = first.size, club.queries(role, path)
    for _ in range(runs):
        timing.add(club.devices[role].ask(path).seconds, club.floor())
    return timing


def rounds(club: Club, runs: int) -> Iterator[Timing]:
    campaign, referee = _event(club), club.devices["referee"]
    here = [str(pk) for pk in campaign.players.values_list("pk", flat=True)]
    roll_call = f"/campaigns/{campaign.pk}/round/"
    for _ in range(ROUNDS_PLAYED):
        starting.start(round := _draft(club, campaign, here))
        _finish(club, round)
    yield _page(club, runs, "the projector's standings", "watcher", "/projector/")
    yield _page(club, runs, "who is here", "referee", roll_call)

    round = _draft(club, campaign, here)
    pairing = Timing(f"Pairing {PLAYERS}, {club.name}", "to the draft on screen", PAIRING_GOAL)
    for run in range(runs):
        form = {"here": here, "method": ["swiss"], "page": [str(run)]}
        seconds = referee.ask(roll_call, form).seconds + referee.ask(f"/rounds/{round.pk}/").seconds
        pairing.add(seconds, club.floor())
    yield pairing

    starting.start(round)
    for name, role, path in (
        ("the board", "referee", "/"),
        ("the board", "watcher", "/"),
        ("a player's own page", "red", "/"),
        ("the projector's tables", "watcher", "/projector/"),
        ("the round", "referee", f"/rounds/{round.pk}/"),
        ("its printout", "referee", f"/rounds/{round.pk}/print/"),
        ("the campaign", "referee", f"/campaigns/{campaign.pk}/"),
    ):
        yield _page(club, runs, name, role, path)
    # So that the other parts are timed with no round on the board.
    _finish(club, round)
    Campaign.objects.filter(pk=campaign.pk).update(archived=True)
