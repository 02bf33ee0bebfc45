"""The page that starts a game. It previews as it is filled in, and starts when nothing is wrong."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.access.visitors import Request, Role, open_to
from games.house.fields import overlaid
from games.play.new_game import campaign_advice, menus, shortcuts
from games.play.new_game.forms import NewGameForm
from games.web.submissions import saves_once


@open_to(Role.REFEREE)
def new(request: Request) -> HttpResponse:
    if "start" in request.POST:
        return _start(request)
    sent = request.POST or request.GET
    filled = shortcuts.filled_in(sent)
    form = NewGameForm(overlaid(sent, filled), starting=False)
    form.full_clean()
    return _page(request, form, filled=filled)


@saves_once
def _start(request: Request) -> HttpResponse:
    form = NewGameForm(request.POST, starting=True)
    if row := form.start():
        return redirect("play:game", row.pk)
    return _page(request, form, status=422)


def _page(
    request: Request, form: NewGameForm, *, filled: Iterable[str] = (), status: int = 200
) -> HttpResponse:
    rosters, campaign = menus.listed_rosters(), form.cleaned_data.get("campaign")
    context = {
        "form": form,
        "filled": filled,
        "enough_rosters": len(rosters) >= 2,
        "rosters": menus.roster_menu(rosters),
        "scenarios": menus.scenario_menu(form.scenarios),
        "campaign": campaign,
        "pairings": campaign_advice.pairings(campaign, rosters) if campaign else [],
        "any_earlier_table": shortcuts.games_at_tables().exists(),
        "pool": shortcuts.POOL,
        "rolled": form.data.get("rolled", ""),
    }
    template = "games/_new.html" if request.htmx and request.method == "POST" else "games/new.html"
    return render(request, template, context, status=status)
