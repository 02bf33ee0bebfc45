"""Saving a form in one transaction, and only once however often the browser sends it."""

from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from hashlib import blake2b
from typing import Any, TypeVar, cast

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils.timezone import now
from django_htmx.http import HttpResponseClientRedirect

from games.models import Submission

View = TypeVar("View", bound=Callable[..., HttpResponseBase])
REMEMBERED = timedelta(days=7)


def saves_once(view: View) -> View:
    """For a view that saves a form and then redirects. Anything else that it answers is undone.

    The same form sent again gets the first one's redirect. If the two arrive together, the second
    waits for the first at the unique key.
    """

    @wraps(view)
    def once(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            submission, first = Submission.objects.get_or_create(key=_key(request))
            if not first:
                return go_to(request, submission.led_to)
            response = view(request, *args, **kwargs)
            if address := response.get("Location"):
                Submission.objects.filter(pk=submission.pk).update(led_to=address)
                Submission.objects.filter(at__lt=now() - REMEMBERED).delete()
                answer = go_to(request, address)
                answer.cookies = response.cookies
                return answer
            transaction.set_rollback(True)
            return response

    return cast("View", once)


def go_to(request: HttpRequest, address: str) -> HttpResponse:
    """Redirect the whole page, even if htmx sent the form."""
    return (
        HttpResponseClientRedirect(address)
        if "HX-Request" in request.headers
        else redirect(address)
    )


def _key(request: HttpRequest) -> str:
    """Django masks the CSRF token afresh for each page, so it tells one page from another."""
    key = blake2b(digest_size=16)
    page = request.path, request.headers.get("X-CSRFToken"), sorted(request.POST.lists())
    key.update(repr(page).encode())
    for upload in request.FILES.values():
        for chunk in upload.chunks():  # type: ignore[union-attr]
            key.update(chunk)
        upload.seek(0)  # type: ignore[union-attr]
    return key.hexdigest()
