"""The page for correcting one line of the log. It is the game's address, with `?correct=`."""

from django.http import Http404, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from msgspec.structs import replace

from games.access.visitors import Request
from games.log.reading import load
from games.models import Game
from games.play.screens import NO_REFUSAL, Screen
from games.play.tapping import tap
from games.web.ids import whole_number
from scoring.engine.correcting import forms_from
from scoring.engine.log_lines import told


def correct_line(request: Request, row: Game) -> HttpResponse:
    game, refused = load(row), NO_REFUSAL
    number = whole_number(request.GET["correct"])
    if not number or number > game.version:
        raise Http404
    if request.method == "POST":
        # The browser shows only its last request's answer, so a doubled save must succeed too.
        row, game, refused, _ = tap(row, "referee", request.POST, resent=True)
        if not refused.message:
            return redirect("play:game", row.pk)
    forms = forms_from(game, [number]).get(number, ())
    context = {
        "row": row,
        "line": told(game, 1, number)[0],
        "over": game.state.over,
        "forms": [replace(form, layout="row") for form in forms],
        "screen": Screen(request.get_full_path(), game.version, get_token(request), refused),
    }
    return render(request, "games/correct.html", context, status=422 if refused.message else 200)
