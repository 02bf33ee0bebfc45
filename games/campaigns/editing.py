"""What the referee changes: a campaign's name, points and players, and its adjustments."""

from typing import Any

from django.db import connection, transaction
from django.db.models import Q
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.timezone import localdate
from django.views.decorators.http import require_POST

from games.access.visitors import Request, Role, open_to
from games.campaigns.standings import ledgers
from games.campaigns.views import campaign_page
from games.models import Adjustment, Campaign
from games.web.asking import Asked
from games.web.ids import whole_number
from games.web.merging import merged, shown
from rosters.models import Player, Roster
from scoring.campaigns import HOUSE_POINTS, TRENCH_CRUSADE_POINTS
from scoring.engine.taps import refuse

MOST_POINTS = 9999
OUTCOMES = "win", "draw", "loss"
PRESETS = {"trench_crusade": TRENCH_CRUSADE_POINTS, "other": HOUSE_POINTS}


def _answers_of(campaign: Campaign, players: list[Any], rosters: list[Any]) -> dict[str, list[str]]:
    kind = "trench_crusade" if campaign.trench_crusade else "other"
    values = {"name": [campaign.name], "kind": [kind]}
    usual = tuple(getattr(campaign, name) for name in OUTCOMES) == PRESETS[kind]
    values |= {name: ["" if usual else str(getattr(campaign, name))] for name in OUTCOMES}
    return values | {"players": list(map(str, players)), "rosters": list(map(str, rosters))}


def _read(asked: Asked) -> dict[str, Any]:
    kind = asked.attempt(asked.choice, "kind", PRESETS, "Choose the kind of campaign.")
    fields: dict[str, Any] = {
        "name": asked.attempt(asked.line, "name", "Give the campaign a name."),
        "trench_crusade": kind == "trench_crusade",
    }
    for name, usual in zip(OUTCOMES, PRESETS[kind or "other"], strict=True):
        limits = f"A {name}", -MOST_POINTS, MOST_POINTS
        fields[name] = asked.attempt(asked.number, name, *limits) if asked.get(name) else usual
    return fields


@transaction.atomic
def _save(
    campaign: Campaign, fields: dict[str, Any], players: set[int], rosters: set[int]
) -> Campaign:
    # One save at a time, so that the second half of a doubled submit finds the first.
    connection.cursor().execute("LOCK TABLE games_campaign IN SHARE ROW EXCLUSIVE MODE")
    others = Campaign.objects.filter(archived=False).exclude(pk=campaign.pk or 0)
    renamed = fields["name"] != campaign.name
    if renamed and (twin := others.filter(name__iexact=fields["name"]).first()):
        same = all(getattr(twin, name) == value for name, value in fields.items())
        if campaign.pk or not same or {player.pk for player in twin.players.all()} != players:
            refuse(f"There is already a campaign called {twin}. Add a year or a season.", "name")
        return twin
    vars(campaign).update(fields)
    campaign.save(update_fields=fields if campaign.pk else None)
    campaign.players.set(players)
    campaign.rosters.set(rosters)
    return campaign


def _form(request: Request, campaign: Campaign) -> HttpResponse:
    playing = list(campaign.players.values_list("pk", flat=True)) if campaign.pk else []
    entered = list(campaign.rosters.values_list("pk", flat=True)) if campaign.pk else []
    players = Player.objects.filter(Q(archived=False) | Q(pk__in=playing))
    rosters = Roster.objects.filter(Q(archived=False) | Q(pk__in=entered), player__in=players)
    stored = _answers_of(campaign, playing, entered) if campaign.pk else {}
    asked = Asked(stored)
    if request.method == "POST":
        asked = Asked(merged(request.POST, stored))
        fields, named, listed = _read(asked), asked.many("players"), asked.many("rosters")
        lists = {roster.pk: roster.player_id for roster in rosters if str(roster.pk) in listed}
        people = {player.pk for player in players if str(player.pk) in named} | {*lists.values()}
        if not asked.errors and (saved := asked.attempt(_save, campaign, fields, people, {*lists})):
            return redirect("campaigns:detail", saved.pk)
    owned: dict[int, list[Roster]] = {player.pk: [] for player in players}
    for roster in rosters:
        owned.get(roster.player_id, []).append(roster)
    context = {
        "campaign": campaign,
        "asked": asked,
        "shown": shown(stored),
        "presets": PRESETS,
        "players": [(player, owned[player.pk]) for player in players],
    }
    return render(request, "campaigns/edit.html", context, status=422 if asked.errors else 200)


@open_to(Role.REFEREE)
def new(request: Request) -> HttpResponse:
    return _form(request, Campaign())


@open_to(Role.REFEREE)
def edit(request: Request, pk: int) -> HttpResponse:
    return _form(request, get_object_or_404(Campaign, pk=pk))


def _points(asked: Asked) -> int:
    typed = Asked({"points": [asked.get("points").removeprefix("+").replace("−", "-")]})
    points = typed.number("points", "An adjustment", -MOST_POINTS, MOST_POINTS)
    return points or refuse("An adjustment of 0 changes nothing.", "points")


def _add(campaign: Campaign, asked: Asked, values: tuple[Any, ...]) -> None:
    fields = dict(zip(("player_id", "points", "reason"), values, strict=True))
    # The form names the newest adjustment that it showed, so a newer twin is a doubled submit.
    newer = campaign.adjustments.filter(pk__gt=whole_number(asked.get("seen")) or 0)
    if not newer.filter(**fields).exists():
        Adjustment.objects.create(campaign=campaign, made_on=localdate(), **fields)


@open_to(Role.REFEREE)
@require_POST
@transaction.atomic
def adjust(request: Request, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.select_for_update(no_key=True), pk=pk)
    asked = Asked(dict(request.POST.lists()))
    (ledger,) = ledgers([campaign])
    if not asked.get("remove"):
        reason = "Give a reason, for all to read.", Adjustment.LONGEST_REASON
        players = map(str, ledger.players)
        values = (
            asked.attempt(asked.choice, "player", players, "Choose a player."),
            asked.attempt(_points, asked),
            asked.attempt(asked.line, "reason", *reason),
        )
        if asked.errors:
            return campaign_page(request, campaign, asked)
        _add(campaign, asked, values)
    elif change := ledger.in_force.get(whole_number(asked.get("remove")) or 0):
        _add(campaign, asked, change.opposite)
    return redirect("campaigns:detail", pk)


@open_to(Role.REFEREE)
@require_POST
def archive(request: Request, pk: int) -> HttpResponse:
    campaign = get_object_or_404(Campaign, pk=pk)
    campaign.archived = "restore" not in request.POST
    campaign.save(update_fields=["archived"])
    return redirect("campaigns:detail", pk)
