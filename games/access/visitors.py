"""Who is asking, and the least pass that a view needs. `games.access` enforces it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import TypeVar

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


class Role(IntEnum):
    STRANGER = 0
    WATCHER = 1
    PLAYER = 2
    REFEREE = 3


@dataclass(frozen=True)
class Visitor:
    role: Role
    player_id: int | None = None
    # The stamp of the latest restore, if there has been one. See `games.access.restores`.
    restore_stamp: str = ""

    @property
    def is_referee(self) -> bool:
        return self.role is Role.REFEREE


class Request(HttpRequest):
    """A request as views get it, once the middleware has run."""

    visitor: Visitor
    htmx: HtmxDetails


def open_to(role: Role) -> Callable[[View], View]:
    """State a view's rule. A view that states none is refused to everybody."""

    def state(view: View) -> View:
        view.least_role = role  # type: ignore[attr-defined]
        return view

    return state
