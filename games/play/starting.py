"""The page that starts a game. It previews as it is filled in, and starts when nothing is wrong."""

import secrets
from contextlib import suppress
from itertools import count

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.timezone import localdate
from django_htmx.http import HttpResponseLocation

from games.access.visitors import Request, Role, open_to
from games.house.values import keep_for_club, offered
from games.log import writing
from games.log.reading import UnreadableLog, load
from games.models import Game
from games.play import advice
from games.play.details import enrol
from games.play.draft import Draft, draft_of, label
from games.play.tables import in_use
from games.web.asking import Asked
from games.web.ids import whole_number
from scoring.engine import ruling
from scoring.engine.game import replay
from scoring.engine.prompts import ROLL_FOR_ME
from scoring.engine.taps import refuse
from scoring.engine.words import figure
from scoring.scenarios import BUILT_IN

POOL = {str(s.pool): s for s in sorted(BUILT_IN, key=lambda s: s.pool) if s.pool}
_MISSING = ("scenario", "red", "blue")


def _at_tables() -> QuerySet[Game]:
    return Game.objects.filter(archived=False).exclude(table_number=None)


def _like(game_id: int | None) -> dict[str, str]:
    """The terms of that game, or else of the table that was started last."""
    row = (Game.objects.filter(pk=game_id) if game_id else _at_tables()).order_by("id").last()
    with suppress(UnreadableLog):
        if row:
            setup = load(row).state.setup
            return {item.key: item.value for item in offered(setup.scenario)} | {
                "scenario": setup.scenario.key,
                "settings_for": label(setup.scenario),
                "campaign": str(row.campaign_id or ""),
                "limit": "" if setup.limit is None else figure(setup.limit),
                "players_score": "yes" if setup.players_score else "",
            }
    return {}


def _shortcut(answers: Asked) -> dict[str, str]:
    """What is filled in by the button that was pressed, if it was one of those."""
    if "like" in answers.values:
        return _like(whole_number(answers.get("like")))
    if pair := answers.get("pair"):
        red, _, blue = pair.partition(" ")
        return {"red": red, "blue": blue}
    if die := answers.get("die"):
        die = str(secrets.randbelow(6) + 1) if die == ROLL_FOR_ME else die
        return {"rolled": die, "scenario": POOL[die].key if die in POOL else ""}
    return {}


def _table_number(answers: Asked) -> int:
    taken = set(
        Game.objects.in_progress()
        .exclude(origin=_origin(answers))
        .values_list("table_number", flat=True)
    )
    if not answers.get("table"):
        return next(number for number in count(1) if number not in taken)
    if (number := answers.number("table", "A table", 1, 999)) in taken:
        refuse(in_use(number), "table")
    return number


def _origin(answers: Asked) -> str:
    return answers.get("origin").replace("\0", "")[:64]


def _start(draft: Draft, title: str, table_number: int) -> Game:
    assert draft.setup
    with transaction.atomic():
        row = writing.store(
            replay([ruling.start(draft.setup, writing.now())]),
            origin=_origin(draft.answers) or secrets.token_hex(16),
            played_on=localdate(),
            title=title,
            campaign=draft.campaign,
            table_number=table_number,
        )
        enrol(draft.campaign, row)
        if draft.answers.get("keep"):
            keep_for_club(draft.setup.scenario)
    return row


@open_to(Role.REFEREE)
def new(request: Request) -> HttpResponse:
    sent = dict((request.POST or request.GET).lists())
    filled = _shortcut(Asked(sent))
    answers = Asked(sent | {name: [value] for name, value in filled.items()})
    draft, starting = draft_of(answers), "start" in request.POST
    title = answers.attempt(answers.line, "title") or ""
    table = answers.attempt(_table_number, answers) if starting or answers.get("table") else None
    # Starting allows the warnings that were on the screen, and no others.
    allowed = answers.get("allowed") == " ".join(draft.warnings)
    if starting and table and not answers.errors and allowed:
        address = f"/games/{_start(draft, title, table).pk}/"
        return HttpResponseLocation(address) if request.htmx else redirect(address)
    if not starting:
        answers.errors = {
            k: v for k, v in answers.errors.items() if k not in _MISSING or answers.get(k)
        }
    context = {
        "draft": draft,
        "answers": answers,
        "origin": answers.get("origin") or secrets.token_hex(16),
        "earlier": _at_tables().exists(),
        "pool": POOL,
        "die": answers.get("rolled"),
        "filled": filled,
        "pairings": advice.pairings(draft.campaign, draft.rosters) if draft.campaign else [],
    }
    template = "_new" if request.htmx and request.method == "POST" else "new"
    return render(request, f"games/{template}.html", context, status=422 if starting else 200)
