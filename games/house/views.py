"""The referee's pages for scenarios: the list, the editor, the archive and shared files."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from games.access.visitors import Request, Role, open_to
from games.house import saving, sharing
from games.house.design import NOTHING, PHASES, Design, values_of
from games.house.values import club_values, playable, readable
from games.models import HouseScenario
from games.web.downloads import download
from scoring.engine.forces import SYSTEMS
from scoring.engine.scenario import Scenario
from scoring.engine.taps import Refused
from scoring.scenarios import BUILT_IN


def _list(request: Request, error: str = "") -> HttpResponse:
    own = [(row, readable(row)) for row in HouseScenario.objects.all()]
    context = {
        "own": [pair for pair in own if not pair[0].archived],
        "archived": [row for row, _ in own if row.archived],
        "built_in": BUILT_IN,
        "systems": SYSTEMS,
        "saved": request.GET.get("saved"),
        "error": error,
    }
    return render(request, "house/scenarios.html", context, status=422 if error else 200)


@open_to(Role.REFEREE)
def scenarios(request: Request) -> HttpResponse:
    return _list(request)


def _editor(
    request: Request, design: Design, row: HouseScenario | None = None, **flags: object
) -> HttpResponse:
    context = {
        "design": design,
        "row": row,
        "revision": request.POST.get("revision", saving.revision(row) if row else ""),
        "phases": PHASES,
        "systems": SYSTEMS,
        **flags,
    }
    template = "house/_editor.html" if request.htmx else "house/editor.html"
    return render(request, template, context, status=422 if flags.get("refused") else 200)


def _submitted(request: Request, row: HouseScenario | None = None) -> HttpResponse:
    """Every change comes here to be checked, and only the Save button saves."""
    design = Design(dict(request.POST.lists()))
    if "complete" in request.POST:
        on = [*design.scenario.by_key, *(mechanic.key for mechanic in design.missing)]
        return _editor(request, Design(design.values | {"on": on}), row, filled=True)
    if "save" not in request.POST:
        return _editor(request, design, row)
    if not design.scenario.title:
        design.errors.setdefault("title", "Give it a name.")
    if design.errors or design.problems:
        return _editor(request, design, row, refused=True)
    try:
        seen = request.POST.get("revision", "")
        saved = saving.save(design.scenario, pk=row.pk if row else None, seen=seen)
    except Refused as refusal:
        design.errors[refusal.field] = refusal.message
        told = {"revision": saving.revision(row)} if row and refusal.field == "stale" else {}
        return _editor(request, design, row, refused=True, **told)
    address = f"{reverse('house:scenarios')}?saved={saved.pk}"
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)


@open_to(Role.REFEREE)
def new(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _submitted(request)
    if "from" not in request.GET:
        return _editor(request, Design(values_of(NOTHING, club_values())))
    for source in playable():
        if f"{source.key}/{source.system}" == request.GET["from"]:
            title = {"title": [saving.free_title(source.title)]}
            return _editor(request, Design(values_of(source, club_values()) | title))
    raise Http404


def _stored(pk: int) -> tuple[HouseScenario, Scenario]:
    row = get_object_or_404(HouseScenario, pk=pk)
    if not (scenario := readable(row)):
        raise Http404
    return row, scenario


@open_to(Role.REFEREE)
def edit(request: Request, pk: int) -> HttpResponse:
    row, scenario = _stored(pk)
    if request.method == "POST":
        return _submitted(request, row)
    return _editor(request, Design(values_of(scenario, club_values())), row)


@open_to(Role.REFEREE)
def archive(request: Request, pk: int) -> HttpResponse:
    row = get_object_or_404(HouseScenario, pk=pk)
    if request.method == "POST":
        row.archived = request.POST.get("archived") == "yes"
        row.save(update_fields=["archived"])
    return redirect("house:scenarios")


@open_to(Role.REFEREE)
def share(request: Request, pk: int) -> HttpResponse:
    _, scenario = _stored(pk)
    return download(scenario.title, "scenario.json", sharing.written(scenario), "application/json")


@open_to(Role.REFEREE)
def load(request: Request) -> HttpResponse:
    """Another club's scenario opens in the editor, to be read before it is saved."""
    if request.method != "POST":
        return redirect("house:scenarios")
    if (upload := request.FILES.get("file")) is None:
        return _list(request, "Choose a scenario file first.")
    try:
        design = sharing.read(upload.read(sharing.LARGEST + 1))
    except Refused as refusal:
        return _list(request, refusal.message)
    return _editor(request, design, loaded=True)
