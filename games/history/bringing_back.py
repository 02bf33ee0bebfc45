"""Bringing a game back from the archive, without counting its battle twice."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games.access.visitors import Request, Role, open_to
from games.history import duplicates
from games.history.game_lists import listed_games
from games.models import Game
from games.notices import GAME, announce
from games.web.ids import whole_number
from games.web.submissions import saves_once


@open_to(Role.REFEREE)
@saves_once
def bring_back(request: Request, pk: int) -> HttpResponse:
    """If another game has taken its place, or seems to have, the referee is asked which counts."""
    posted = request.method == "POST"
    if posted:
        # One device at a time for each battle.
        battle = duplicates.battle_id(get_object_or_404(Game, pk=pk))
        Game.objects.select_for_update(no_key=True).get(pk=battle)
    row = get_object_or_404(Game, pk=pk)
    if not row.archived:
        return redirect("play:game", pk)

    replacement = duplicates.replacement_of(row)
    rivals = [replacement] if replacement else duplicates.likely_replacements(row)
    chosen = whole_number(request.POST.get("instead_of", ""))
    displaced = next((rival for rival in rivals if rival.pk == chosen), None)
    separate = "separate" in request.POST and not replacement
    if not (posted and (displaced or separate or not rivals)):
        listed = {game.id: game for game in listed_games([pk, *(rival.pk for rival in rivals)])}
        context = {"game": listed.pop(pk), "rivals": listed.values(), "linked": bool(replacement)}
        return render(request, "history/bring_back.html", context)

    if displaced:
        duplicates.make_way(displaced)
        duplicates.entries_of_battle(displaced).update(first_entry=duplicates.battle_id(row))
    row.bring_back(archived=False)
    announce(f"{GAME}{pk}")
    return redirect("play:game", pk)
