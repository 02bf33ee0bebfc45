"""Entering a game that was played on paper, or with a scenario that the app does not know."""

from django.db import IntegrityError, transaction
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.timezone import localdate

from games.access.visitors import Request, Role, open_to
from games.history.game_lists import listed_games
from games.history.paper_form import PaperForm, was_scored_here
from games.models import Game
from games.web.submissions import saves_once


def _page(request: Request, earlier: Game | None) -> HttpResponse:
    posted = request.method == "POST"
    initial = {"played_on": localdate(), "campaign": request.GET.get("campaign")}
    form = PaperForm(request.POST if posted else None, earlier=earlier, initial=initial)
    if form.is_valid():
        try:
            with transaction.atomic():
                return redirect("history:report", form.save().pk)
        except IntegrityError:
            # Another device was a moment quicker. Checking again finds its game.
            form.full_clean()
            if not form.errors:
                raise
    twins = listed_games([form.twin.pk]) if form.twin else []
    context = {"form": form, "earlier": earlier, "twins": twins}
    return render(request, "history/paper.html", context, status=422 if posted else 200)


@open_to(Role.REFEREE)
@saves_once
def enter(request: Request) -> HttpResponse:
    return _page(request, None)


@open_to(Role.REFEREE)
@saves_once
def enter_again(request: Request, pk: int) -> HttpResponse:
    """For a paper game that was entered wrongly, and for a game that was finished on paper.

    A log never changes, so the new game takes the place of the old one, which is archived.
    """
    locked = Game.objects.select_for_update(no_key=True)
    row = get_object_or_404(locked if request.method == "POST" else Game.objects.all(), pk=pk)
    if request.method != "POST" and was_scored_here(row):
        raise Http404
    return _page(request, row)
