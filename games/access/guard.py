"""The middleware that every request passes: its host, its pass, and the view's rule."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

from django.conf import settings
from django.db import InterfaceError, InternalError, OperationalError
from django.http import HttpResponse
from django.http.request import split_domain_port
from django.http.response import HttpResponseBase

from games.access import network, passes, restores
from games.access.visitors import Request, Role, Visitor
from games.web.errors import database_trouble, disk_full, disk_is_full, trouble

COOKIE = "tablemarshal"
_LONGEST_COOKIE = 400 * 24 * 3600  # Browsers keep none for longer.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_OUTAGES = OperationalError, InterfaceError, InternalError
_roles: dict[str, Role] = {}


def identify(key: str) -> Visitor:
    visitor = passes.holder_of(key)
    if visitor.role:
        _roles[key] = visitor.role
    else:
        _roles.pop(key, None)
    return visitor


def last_role(key: str) -> Role:
    """The role that a pass had when last seen. It orders waiting requests, and grants nothing."""
    return _roles.get(key, Role.STRANGER)


def leave_cookie(
    response: HttpResponseBase, value: str, name: str = COOKIE, age: int = _LONGEST_COOKIE
) -> None:
    secure = settings.CSRF_COOKIE_SECURE
    response.set_cookie(name, value, age, httponly=True, samesite="Lax", secure=secure)


class Doorway:
    """Refuses a foreign Host, and gives every answer its headers."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        request.visitor = passes.STRANGER
        host, _ = split_domain_port(request.META.get("HTTP_HOST", ""))
        if network.is_own_host(host):
            response = self.get_response(request)
        else:
            text = "This laptop does not go by that name. Scan the room's code for its address."
            response = HttpResponse(text, content_type="text/plain", status=400)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _changes_the_club(request: Request) -> bool:
    """The backup pages look after themselves, and must work when the laptop is failing."""
    return request.method == "POST" and not request.path.startswith(settings.BACKUP_PAGES)


class Guard:
    """Finds out who is asking, and holds them to the rule that the view states."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        with ExitStack() as stack:
            try:
                # Before the stamp is read, so that it is still the latest when the view saves.
                if _changes_the_club(request):
                    stack.enter_context(restores.holding_off_restores())
                request.visitor = identify(request.COOKIES.get(COOKIE, ""))
            except _OUTAGES as error:
                return database_trouble(request, error)
            restores.stamp_csrf_secret(request, request.visitor.restore_stamp)
            return self.get_response(request)

    def process_view(self, request: Request, view: Any, *_: object) -> HttpResponseBase | None:
        least: Role | None = getattr(view, "least_role", None)
        if least is not None and request.visitor.role >= least:
            return disk_full(request) if _changes_the_club(request) and disk_is_full() else None
        if request.visitor.role is Role.STRANGER:
            text = "Scan the code on the table card, or ask the referee to show it."
            return trouble(request, 403, "Scan the code to join", text)
        return trouble(request, 403, "That is the referee's", "Your pass does not open this page.")

    def process_exception(self, request: Request, error: Exception) -> HttpResponseBase | None:
        return database_trouble(request, error) if isinstance(error, _OUTAGES) else None
