"""The referee's pages for scenarios: the list, the editor, shared files and house values."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.access.visitors import Request, Role, open_to
from games.house import scenario_files
from games.house.cards import PHASES, cards_of
from games.house.editor import BARE, ScenarioForm, title_for_a_copy, values_of
from games.house.fields import overlaid
from games.house.values import club_values, playable, readable, variant_key
from games.house.values_form import ALL, HouseValuesForm, groups, usual_values
from games.models import HouseScenario
from games.web.downloads import download
from games.web.submissions import saves_once
from scoring.engine.battlefield import map_for
from scoring.engine.forces import SYSTEMS
from scoring.engine.scenario import Scenario
from scoring.scenarios import BUILT_IN


@open_to(Role.REFEREE)
def scenarios(request: Request) -> HttpResponse:
    rows = HouseScenario.objects.all()
    context = {
        "own": [(row, readable(row)) for row in rows if not row.archived],
        "archived": [row for row in rows if row.archived],
        "built_in": BUILT_IN,
        "systems": SYSTEMS,
        "map_for": map_for,
        "saved": request.GET.get("saved"),
        "load_form": scenario_files.LoadForm(),
    }
    return render(request, "house/scenarios.html", context)


def _scenario_or_404(row: HouseScenario) -> Scenario:
    if not (scenario := readable(row)):
        raise Http404
    return scenario


def _editor(request: Request, form: ScenarioForm, **context: object) -> HttpResponse:
    context |= {"form": form, "row": form.row, "cards": cards_of(form), "phases": PHASES}
    template = "house/_editor.html" if request.htmx else "house/editor.html"
    return render(request, template, context, status=422 if form.saving else 200)


def _submitted(request: Request, row: HouseScenario | None = None) -> HttpResponse:
    """Every change comes here to be checked, and only the Save button saves."""
    if "save" in request.POST:
        return _save(request, row)
    form = ScenarioForm(request.POST, row=row)
    if "complete" in request.POST:
        on = [*form.on, *(mechanic.key for mechanic in form.missing)]
        form = ScenarioForm(overlaid(request.POST, {"on": on}), row=row)
        return _editor(request, form)
    return _editor(request, form)


@saves_once
def _save(request: Request, row: HouseScenario | None) -> HttpResponse:
    locked = HouseScenario.objects.select_for_update().get(pk=row.pk) if row else None
    form = ScenarioForm(request.POST, row=locked, saving=True)
    if saved := form.save():
        return redirect(reverse("house:scenarios", query={"saved": saved.pk}))
    return _editor(request, form)


@open_to(Role.REFEREE)
def new(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _submitted(request)
    if "from" not in request.GET:
        return _editor(request, ScenarioForm(values_of(BARE, club_values())))
    for source in playable():
        if variant_key(source) == request.GET["from"]:
            title = {"title": title_for_a_copy(source.title)}
            return _editor(request, ScenarioForm(overlaid(values_of(source, club_values()), title)))
    raise Http404


@open_to(Role.REFEREE)
def edit(request: Request, pk: int) -> HttpResponse:
    row = get_object_or_404(HouseScenario, pk=pk)
    scenario = _scenario_or_404(row)
    if request.method == "POST":
        return _submitted(request, row)
    return _editor(request, ScenarioForm(values_of(scenario, club_values()), row=row))


@open_to(Role.REFEREE)
def archive(request: Request, pk: int) -> HttpResponse:
    row = get_object_or_404(HouseScenario, pk=pk)
    if request.method == "POST":
        row.archived = request.POST.get("archived") == "yes"
        row.save(update_fields=["archived"])
    return redirect("house:scenarios")


@open_to(Role.REFEREE)
def share(request: Request, pk: int) -> HttpResponse:
    scenario = _scenario_or_404(get_object_or_404(HouseScenario, pk=pk))
    text = scenario_files.written(scenario)
    return download(scenario.title, "scenario.json", text, "application/json")


@open_to(Role.REFEREE)
def load(request: Request) -> HttpResponse:
    """Another club's scenario opens in the editor, to be read before it is saved."""
    if request.method != "POST":
        return render(request, "house/load.html", {"form": scenario_files.LoadForm()})
    form = scenario_files.LoadForm(request.POST, request.FILES)
    if form.is_valid():
        return _editor(request, form.cleaned_data["file"], loaded=True)
    return render(request, "house/load.html", {"form": form}, status=422)


@open_to(Role.REFEREE)
@saves_once
def house_values(request: Request) -> HttpResponse:
    """Going back to the usual values takes two presses: `ask` names a group, and then `reset`."""
    sent, status = request.POST, 200
    if request.method != "POST":
        form = HouseValuesForm()
    elif "ask" in sent:
        form = HouseValuesForm(sent)
    else:
        form = HouseValuesForm(overlaid(sent, usual_values(sent.get("reset", ""))))
        if form.is_valid():
            form.save()
            return redirect(reverse("house:values", query={"saved": "yes"}))
        status = 422
    context = {
        "form": form,
        "groups": groups(),
        "all": ALL,
        "asking": sent.get("ask"),
        "saved": "saved" in request.GET,
    }
    return render(request, "house/values.html", context, status=status)
