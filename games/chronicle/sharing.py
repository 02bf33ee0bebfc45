"""A result, or a campaign's standings, as a picture and as plain text for the club's chat."""

from collections.abc import Callable
from functools import wraps
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import ledger_of
from games.campaigns.standings import Ledger
from games.chronicle.pictures import picture
from games.log.reading import load
from games.models import Game
from games.play.loading import GameView, with_game
from games.web.downloads import download
from games.web.errors import trouble
from scoring.engine.forces import SIDES
from scoring.engine.view import View, view
from scoring.engine.words import counted, figure
from scoring.reports.opening import opening

# A chat app shrinks a taller picture until it cannot be read.
MOST_PICTURED = 32


class Offer(NamedTuple):
    """What the page that offers a picture and a text shows."""

    title: str
    subject: str
    text: str
    picture_address: str
    text_address: str
    back: tuple[str, str]  # A label and an address.


def _occasion(row: Game) -> str:
    day = f"{row.played_on.day} {row.played_on:%b %Y}"
    parts = (row.scenario_title if row.title else "", row.campaign, day)
    return " · ".join(str(part) for part in parts if part)


def _result_text(row: Game, seen: View) -> str:
    lines = [seen.verdict, f"{row} · {_occasion(row)}", ""]
    for side in sorted(SIDES, key=lambda side: side != row.winner):
        force = seen.state.setup.force(side)
        fielded = ", ".join(filter(None, (force.roster, force.faction)))
        lines.append(f"{force.player} ({fielded}): {figure(seen.score[side].total)}")
    if story := opening(seen.state):
        lines += ["", " ".join(story)]
    return "\n".join(lines) + "\n"


def _with_result(show: Callable[[Request, Game, View], HttpResponse]) -> GameView:
    @wraps(show)
    def finished(request: Request, row: Game) -> HttpResponse:
        seen = view(load(row), None, log=1)
        if seen.state.result:
            return show(request, row, seen)
        game = "The game", reverse("play:game", args=[row.pk])
        return trouble(request, 409, "No result to share", "This game is not finished.", game)

    return finished


@open_to(Role.WATCHER)
@with_game
@_with_result
def result(request: Request, row: Game, seen: View) -> HttpResponse:
    offer = Offer(
        "Share the result",
        str(row),
        _result_text(row, seen),
        reverse("chronicle:result_picture", args=[row.pk]),
        reverse("chronicle:result_text", args=[row.pk]),
        ("The battle report", reverse("history:report", args=[row.pk])),
    )
    context = {"offer": offer, "accent": seen.state.setup.scenario.system}
    return render(request, "chronicle/share.html", context)


@open_to(Role.WATCHER)
@with_game
@_with_result
def result_picture(request: Request, row: Game, seen: View) -> HttpResponse:
    drawn = picture("chronicle/result.svg", {"row": row, "view": seen, "occasion": _occasion(row)})
    return download(f"{row.played_on} {row}", "png", drawn, "image/png")


@open_to(Role.WATCHER)
@with_game
@_with_result
def result_text(request: Request, row: Game, seen: View) -> HttpResponse:
    return download(f"{row.played_on} {row}", "txt", _result_text(row, seen), "text/plain")


def _so_far(ledger: Ledger) -> str:
    rounds = f" in {counted(len(ledger.rounds), 'round')}" if ledger.rounds else ""
    return f"Standings after {counted(ledger.played, 'game')}{rounds}"


def _standings_text(ledger: Ledger) -> str:
    """A line each and no columns, since chat apps use letters of different widths."""
    lines = [str(ledger.campaign), _so_far(ledger), ""]
    for standing in ledger.standings:
        won, drawn, lost = standing.results
        points = counted(standing.points, "point")
        lines.append(f"{standing.place}. {standing.name}: {points} (W{won} D{drawn} L{lost})")
    return "\n".join(lines) + "\n"


@open_to(Role.WATCHER)
def standings(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(pk)
    offer = Offer(
        "Share the standings",
        str(ledger.campaign),
        _standings_text(ledger),
        reverse("chronicle:standings_picture", args=[pk]),
        reverse("chronicle:standings_text", args=[pk]),
        ("The campaign", reverse("campaigns:detail", args=[pk])),
    )
    return render(request, "chronicle/share.html", {"offer": offer, "accent": ledger.system})


@open_to(Role.WATCHER)
def standings_picture(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(pk)
    leaders = ledger.standings[:MOST_PICTURED]
    context = {"ledger": ledger, "standings": leaders, "occasion": _so_far(ledger)}
    drawn = picture("chronicle/standings.svg", context)
    return download(f"{ledger.campaign} standings", "png", drawn, "image/png")


@open_to(Role.WATCHER)
def standings_text(request: Request, pk: int) -> HttpResponse:
    ledger = ledger_of(pk)
    return download(f"{ledger.campaign} standings", "txt", _standings_text(ledger), "text/plain")
