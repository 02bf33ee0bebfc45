"""The referee's page: download a backup, restore one, or go back to an automatic one."""

import secrets
from contextlib import suppress
from functools import lru_cache
from io import BytesIO
from typing import IO, cast

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime

from games.access.visitors import Request, Role, open_to
from games.backups import automatic, folder, restoring, saving
from games.backups.errors import BackupError
from games.backups.manifest import SUFFIX, Manifest
from games.backups.opening import LARGEST, MEGABYTE, Backup
from games.log import writing
from games.log.reading import UnreadableLog, load
from games.models import Game
from rosters.models import Player
from scoring.engine.events import Sealed
from scoring.engine.taps import Refused


@lru_cache(maxsize=256)
def _manifest(copy: folder.Copy) -> Manifest | None:
    with suppress(BackupError, OSError), copy.path.open("rb") as file:
        return Backup(file).manifest
    return None


def _page(request: Request, **errors: str) -> HttpResponse:
    context = {
        "copies": [(copy, _manifest(copy)) for copy in folder.copies()],
        "occasions": folder.OCCASIONS,
        "folder": folder.location(),
        "failure": automatic.CLERK.failure,
        "players": Player.objects.count(),
        "games": Game.objects.count(),
        "restored": "restored" in request.GET,
        "submission": secrets.token_hex(16),
        "largest": LARGEST // MEGABYTE,
        "errors": errors,
    }
    return render(request, "backups/page.html", context, status=422 if errors else 200)


@open_to(Role.REFEREE)
def page(request: Request) -> HttpResponse:
    return _page(request)


def _log_looks(submission: str) -> None:
    for row in Game.objects.exclude(status=Game.FINISHED):
        with suppress(UnreadableLog, Refused):
            game = load(row)
            seals = {e.number for e in game.entries if any(isinstance(x, Sealed) for x in e.events)}
            hidden = bool(game.state.keepers)
            if hidden or seals & game.struck:
                # Downloading twice from one page is one look, unless more was sealed in between.
                request = f"{submission}:{max(seals)}" if submission else ""
                writing.tap(row.pk, "referee", "desk.copy", {}, request=request)


@open_to(Role.REFEREE)
def download(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("backups:page")
    file = BytesIO()
    saving.write(file)
    # Afterwards, so that a secret sealed a moment ago is not missed.
    _log_looks("".join(filter(str.isalnum, request.POST.get("submission", "")[:32])))
    name = f"table-marshal-{localtime():%Y-%m-%d-%H%M}{SUFFIX}"
    return HttpResponse(
        file.getvalue(),
        "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


def _shelved(name: str) -> IO[bytes]:
    with suppress(OSError):
        for copy in folder.copies():
            if copy.path.name == name:
                return copy.path.open("rb")
    raise BackupError("That backup is no longer there, so nothing was changed. Choose another.")


@open_to(Role.REFEREE)
def restore(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("backups:page")
    name, upload = request.POST.get("copy"), request.FILES.get("file")
    if not name and upload is None:
        return _page(request, file="Choose a backup file first.")
    try:
        with _shelved(name) if name else cast("IO[bytes]", upload) as file:
            restoring.restore(file)
    except BackupError as error:
        return _page(request, **{"copy" if name else "file": str(error)})
    return redirect(f"{reverse('backups:page')}?restored")
