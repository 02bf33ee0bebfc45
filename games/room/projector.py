"""The projector: a round, or every table, or one. It shows only what a watcher may see."""

from typing import Any

from django.http import HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.template.loader import render_to_string
from django.urls import reverse

from games.access.visitors import Request, Role, open_to
from games.campaigns.ledgers import ledger_of
from games.live.streams import stream
from games.log.reading import load
from games.log.sql import game_row
from games.models import Campaign, Game
from games.notices import GAME, ROOM
from games.play.loading import with_game
from games.room.views import past_games, playing_games
from games.rounds.cards import shown
from games.rounds.sheets import ROUNDS, Sheet, sheets, sheets_on
from scoring.engine.view import view

MOST_TABLES = 32
WITH_RESULTS = 8  # With fewer tables in play than this, the day's results fill the screen.
LOG_LINES = 3


def _every_table() -> list[Game]:
    """The tables in play, and then the same day's latest result at any other."""
    games = sorted(playing_games(), key=lambda game: game.updated)[-MOST_TABLES:]
    past = [game for game in past_games(WITH_RESULTS) if game.status == Game.FINISHED]
    day = max((game.played_on for game in games + past), default=None)
    for game in past:
        taken = {each.table_number for each in games} - {None}
        if game.played_on == day and game.table_number not in taken and len(games) < WITH_RESULTS:
            games.append(game)
    return sorted(games, key=lambda game: (bool(game.winner), game.table_number or 999, game.pk))


def _round_in_the_room() -> Sheet | None:
    """The round that is being played, or else one just over, until some other game starts."""
    recent = [sheet for sheet in sheets_on() if sheet.recent]
    for sheet in sorted(recent, key=lambda sheet: not sheet.unfinished):
        newer = Game.objects.in_progress().filter(updated__gt=sheet.round.started)
        if sheet.unfinished or not newer.exists():
            return sheet
    return None


def _projected(following: int | str) -> dict[str, Any]:
    """`following` is a campaign's id, "tables" for every table, or "room" for whatever is on."""
    if isinstance(following, int):
        rounds = ROUNDS.filter(campaign=following, started__isnull=False).order_by("-number")
        sheet, campaign = next(iter(sheets(rounds[:1])), None), following
        address = reverse("room:campaign_stream", args=[following])
    else:
        sheet = _round_in_the_room() if following == "room" else None
        campaign = sheet.round.campaign_id if sheet else 0
        address = reverse("room:projector_stream", query={following: ""})
    return {
        "address": address,
        "sheet": sheet,
        "ledger": ledger_of(campaign) if campaign and not (sheet and sheet.unfinished) else None,
        "games": [] if campaign else [shown(game) for game in _every_table()],
    }


def _following(request: Request, pk: int | None) -> int | str:
    if pk is not None:
        return get_object_or_404(Campaign, pk=pk).pk
    return "tables" if "tables" in request.GET else "room"


@open_to(Role.WATCHER)
def projector(request: Request, pk: int | None = None) -> HttpResponse:
    return render(request, "room/projector.html", _projected(_following(request, pk)))


@open_to(Role.WATCHER)
def projector_stream(request: Request, pk: int | None = None) -> HttpResponseBase:
    following = _following(request, pk)
    return stream(
        request,
        ROOM,
        ("projector", following),
        lambda: (0, render_to_string("room/_projected.html", _projected(following))),
    )


def _one_table(row: Game) -> dict[str, Any]:
    """It is a watcher's view even on the referee's laptop, since the whole room can see it."""
    return {"row": row, "view": view(load(row), None, log=LOG_LINES)}


@open_to(Role.WATCHER)
@with_game
def table(request: Request, row: Game) -> HttpResponse:
    return render(request, "room/table.html", _one_table(row))


@open_to(Role.WATCHER)
@with_game
def table_stream(request: Request, row: Game) -> HttpResponseBase:
    pk = row.pk
    load(row)

    def update() -> tuple[int, str]:
        fresh = game_row(pk)
        if not fresh or fresh.archived:
            raise LookupError("the game is gone")
        return fresh.version, render_to_string("room/_table.html", _one_table(fresh))

    return stream(request, f"{GAME}{pk}", "projector", update)
