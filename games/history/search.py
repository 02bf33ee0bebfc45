"""The page that finds past games. Its address holds the whole search, so it can be shared."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from games.access.visitors import Request, Role, open_to
from games.history.exports import result_rows
from games.history.game_lists import NEWEST_FIRST, listed_games
from games.history.search_form import SearchForm
from games.web.downloads import csv_download, xlsx_download

PER_PAGE = 25


def _form(request: Request) -> SearchForm:
    return SearchForm(request.GET, may_see_archived=request.visitor.is_referee)


@open_to(Role.WATCHER)
def games(request: Request) -> HttpResponse:
    form = _form(request)
    ids = form.games().order_by(*NEWEST_FIRST).values_list("pk", flat=True)
    # Looking for words reads every game, so it is done once, not once to count and again to list.
    found = list(ids) if "q" in form.given else ids
    page = Paginator(found, PER_PAGE).get_page(request.GET.get("page"))
    context = {"form": form, "page": page, "games": listed_games(page.object_list)}
    return render(request, "history/games.html", context, status=422 if form.errors else 200)


@open_to(Role.WATCHER)
def results(request: Request) -> HttpResponse:
    form = _form(request)
    return games(request) if form.errors else csv_download("results", result_rows(form.games()))


@open_to(Role.WATCHER)
def results_workbook(request: Request) -> HttpResponse:
    form = _form(request)
    return games(request) if form.errors else xlsx_download("results", result_rows(form.games()))
