"""Plain words for a request that cannot be met."""

import logging
import shutil
from contextlib import suppress

from django.conf import settings
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from psycopg.errors import (
    DataCorrupted,
    DiskFull,
    IndexCorrupted,
    InternalError_,
    LockNotAvailable,
    UndefinedFile,
)

from games.access.visitors import Request

logger = logging.getLogger(__name__)

# PostgreSQL stops dead when it cannot make its next 16 MB of journal, so writing stops before that.
DISK_RESERVE = 32 * 2**20


def trouble(
    request: Request, status: int, title: str, text: str, way_on: tuple[str, str] | None = None
) -> HttpResponse:
    """A page of its own or, for a tap, one line that the present page shows."""
    if "HTTP_HX_REQUEST" in request.META:
        return HttpResponse(f"{title}. {text}", "text/plain; charset=utf-8", status)
    context = {"title": title, "text": text, "way_on": way_on}
    return render(request, "message.html", context, status=status)


def disk_is_full() -> bool:
    with suppress(OSError):
        if settings.CLUSTER_DIR:
            return shutil.disk_usage(settings.CLUSTER_DIR).free < DISK_RESERVE
    return False


def disk_full(request: Request) -> HttpResponse:
    text = "That was not saved, and nothing stored is harmed. Free some space, and try again."
    return trouble(request, 507, "The laptop's disk is full", text)


def is_damage(error: Exception) -> bool:
    """Whether PostgreSQL has found one of its own files spoilt or missing."""
    return isinstance(
        error.__cause__, DataCorrupted | IndexCorrupted | InternalError_ | UndefinedFile
    )


def _damage(request: Request) -> HttpResponse:
    title = "The club's database is damaged"
    if request.visitor.is_referee:
        text = "Restore the newest backup from the Backups page. The damaged data is set aside."
        return trouble(request, 500, title, text, ("Go to Backups", reverse("backups:page")))
    text = (
        "The referee can restore the newest backup from the Backups page. If that page does not "
        "open either, stop the app and use the command “tablemarshal restore”."
    )
    return trouble(request, 500, title, text)


def database_trouble(request: Request, error: Exception) -> HttpResponse:
    logger.error("The database failed a request: %s", str(error).partition("\n")[0])
    if isinstance(error.__cause__, DiskFull):
        return disk_full(request)
    if is_damage(error):
        return _damage(request)
    if isinstance(error.__cause__, LockNotAvailable):
        text = "Nothing was changed. Wait a moment, and try again."
        return trouble(request, 503, "The database is busy", text)
    if disk_is_full():
        text = "Nothing stored is harmed. Free some space, and the club comes back by itself."
        return trouble(request, 507, "The laptop's disk is full", text)
    text = "That may not be saved. Wait a moment, check, and try again."
    return trouble(request, 503, "The database is not answering", text)


def bad_request(request: Request, exception: Exception) -> HttpResponse:
    text = "It was too large, or damaged on the way."
    return trouble(request, 400, "That could not be read", text)


def forbidden(request: Request, exception: Exception) -> HttpResponse:
    return trouble(request, 403, "That is not yours", "Your pass does not allow this.")


def restored_already() -> HttpResponse:
    """For a restore asked for by a page from before another one: most often a double tap."""
    return redirect(reverse("backups:page", query={"restored": "already"}))


def forged(request: Request, reason: str = "") -> HttpResponse:
    if request.visitor.restore_stamp:
        if request.path == reverse("backups:restore"):
            return restored_already()
        text = (
            "The club has been restored from a backup, and a page from before that cannot change "
            "it. Open the page again, check what it says now, and try again."
        )
    else:
        text = "It did not come from this app's own page. Reload the page, and try again."
    return trouble(request, 403, "That was not saved", text)


def not_found(request: Request, exception: Exception) -> HttpResponse:
    return trouble(request, 404, "No such page", "Check the address, or scan the code again.")


def fault(request: Request) -> HttpResponse:
    text = "The fault is the app's, and its details are in the laptop's terminal."
    return trouble(request, 500, "Something went wrong", text)
