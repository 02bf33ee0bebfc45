"""The referee's page: download a backup, restore one, or go back to an automatic one."""

from django.db import DatabaseError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.timezone import localtime

from games.access.visitors import Request, Role, open_to
from games.backups import automatic, describing, folder, log_notes, restoring, saving
from games.backups.errors import BackupError, RestoredMeanwhile
from games.backups.forms import CopyForm, DownloadForm, UploadForm
from games.backups.manifest import SUFFIX
from games.backups.opening import Backup
from games.models import Game, Restore
from games.web.errors import is_damage, restored_already
from rosters.models import Player


def _club_size() -> dict[str, int] | None:
    """None if the database is damaged, which is when this page is needed most."""
    try:
        return {"players": Player.objects.count(), "games": Game.objects.count()}
    except DatabaseError as error:
        if is_damage(error):
            return None
        raise


def _page(request: Request, refused: UploadForm | CopyForm | None = None) -> HttpResponse:
    context = {
        "club": _club_size(),
        "restored": Restore.objects.first() if "restored" in request.GET else None,
        "asked_again": request.GET.get("restored") == "already",
        "download_form": DownloadForm(),
        "upload_form": refused if isinstance(refused, UploadForm) else UploadForm(),
        "copy_form": refused if isinstance(refused, CopyForm) else CopyForm(),
        "listing": describing.listing(),
        "folder": folder.location(),
        "failure": automatic.SCHEDULE.failure,
    }
    return render(request, "backups/page.html", context, status=422 if refused else 200)


@open_to(Role.REFEREE)
def page(request: Request) -> HttpResponse:
    return _page(request)


@open_to(Role.REFEREE)
def download(request: Request) -> HttpResponse:
    if request.method != "POST":
        return redirect("backups:page")
    file, form = saving.in_memory(), DownloadForm(request.POST)
    # Afterwards, so that a secret sealed a moment ago is not missed.
    log_notes.note_download(form.cleaned_data["submission"] if form.is_valid() else "")
    name = f"table-marshal-{localtime():%Y-%m-%d-%H%M}{SUFFIX}"
    return HttpResponse(
        file.getvalue(),
        "application/octet-stream",
        headers={"Content-Disposition": content_disposition_header(True, name)},
    )


@open_to(Role.REFEREE)
def restore(request: Request) -> HttpResponse:
    if request.method != "POST":
        return _ask_first(request) if "copy" in request.GET else redirect("backups:page")
    form: CopyForm | UploadForm = (
        CopyForm(request.POST) if "copy" in request.POST else UploadForm({}, request.FILES)
    )
    if not form.is_valid():
        return _page(request, form)
    try:
        with form.open() as file:
            restoring.restore(file, stamp=request.visitor.restore_stamp)
    except RestoredMeanwhile:
        return restored_already()
    except BackupError as error:
        form.add_error(None, str(error))
        return _page(request, form)
    return redirect(reverse("backups:page", query={"restored": ""}))


def _ask_first(request: Request) -> HttpResponse:
    form = CopyForm(request.GET)
    if not form.is_valid():
        return _page(request, form)
    try:
        with form.open() as file:
            backup = Backup(file)
            losses = describing.losses(backup)
    except BackupError as error:
        form.add_error(None, str(error))
        return _page(request, form)
    context = {
        "form": form,
        "copy": form.cleaned_data["copy"],
        "manifest": backup.manifest,
        "losses": losses,
    }
    return render(request, "backups/confirm.html", context)
