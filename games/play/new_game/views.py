"""The page that starts a game. It previews as it is filled in, and starts when nothing is wrong."""

from collections.abc import Collection

from django.http import HttpResponse
from django.shortcuts import redirect, render

from games.access.visitors import Request, Role, open_to
from games.house.fields import overlaid
from games.play.new_game import campaign_advice, menus, shortcuts
from games.play.new_game.forms import NewGameForm
from games.web.submissions import saves_once
from scoring.engine.battlefield import map_for
from scoring.engine.forces import SYSTEMS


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


def _systems(form: NewGameForm, entered: list[menus.Listed]) -> set[str]:
    """Whose scenarios suit the campaign. What is already chosen stays in view."""
    campaign = form.cleaned_data.get("campaign")
    systems = {"warband"} if campaign and campaign.trench_crusade else {r.system for r in entered}
    if not systems:
        return set(SYSTEMS)
    chosen = {s.system for s in form.scenarios if s.key == form.data.get("scenario")}
    systems |= {lineup.roster.system for lineup in form.lineups.values()}
    return systems if chosen & systems else systems | chosen


def _accent(form: NewGameForm, systems: set[str]) -> str:
    if form.settings:
        return form.settings.scenario.system
    in_play = {lineup.roster.system for lineup in form.lineups.values()} or systems
    return min(in_play) if len(in_play) == 1 else ""


def _page(
    request: Request, form: NewGameForm, *, filled: Collection[str] = (), status: int = 200
) -> HttpResponse:
    campaign, fragment = (
        form.cleaned_data.get("campaign"),
        request.htmx and request.method == "POST",
    )
    entered = menus.listed_rosters(campaign) if campaign else []
    systems = _systems(form, entered)
    # A preview leaves the menus of all the club's rosters as the page has them.
    keeps_menus = fragment and status == 200 and "red" not in filled
    rosters = [] if keeps_menus else menus.listed_rosters()
    context = {
        "form": form,
        "filled": filled,
        "accent": _accent(form, systems),
        "enough_rosters": len(rosters) >= 2,
        "keeps_menus": keeps_menus,
        "rosters": menus.roster_menu(rosters),
        "scenarios": menus.scenario_menu(form.scenarios, systems),
        "by_key": {scenario.key: scenario for scenario in form.scenarios},
        "thumbnail": map_for,
        "campaign": campaign,
        "pairings": campaign_advice.pairings(entered, form.outings),
        "any_earlier_table": form.data.get("earlier") or shortcuts.games_at_tables().exists(),
        "programme": campaign_advice.programme(campaign, form.lineups.values()),
        "rolled": form.data.get("rolled", ""),
    }
    return render(request, f"games/{'_new' if fragment else 'new'}.html", context, status=status)
