"""The template environment. Jinja renders a game several times faster than Django's own engine."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from datetime import UTC, date, datetime
from functools import cache, lru_cache
from itertools import groupby
from operator import attrgetter
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.urls import reverse
from django.utils.timezone import get_default_timezone
from jinja2 import Environment
from markupsafe import Markup

from games.access.visitors import Request, Role
from games.web.drawing import drawing
from scoring.engine.verdicts import headline_of
from scoring.engine.words import counted, figure, listed

# Each section's label, its URL's name, and the least role that sees it.
_SECTIONS = (
    ("Tables", "room:home", Role.WATCHER),
    ("Rosters", "rosters:list", Role.WATCHER),
    ("Campaigns", "campaigns:list", Role.WATCHER),
    ("History", "history:games", Role.WATCHER),
    ("Scenarios", "house:scenarios", Role.REFEREE),
    ("Phones", "phones:phones", Role.REFEREE),
    ("Backups", "backups:page", Role.REFEREE),
)
# The URL namespaces that are not named after their section.
_NAMESPACES = {
    "room": "tables",
    "play": "tables",
    "house": "scenarios",
    "maps": "tables",
    "warbands": "campaigns",
    "rounds": "campaigns",
}


def navigation(request: Request) -> Iterator[tuple[str, str, bool]]:
    """The menu: each link's label and address, and whether the page is in that section."""
    match = request.resolver_match
    here = _NAMESPACES.get(match.namespace, match.namespace) if match else ""
    sections: tuple[tuple[str, str, Role], ...] = _SECTIONS
    if request.visitor.role is Role.PLAYER:
        # A player's home page is their own, so the tables have another address.
        yield "You", url("room:home"), bool(match and match.view_name == "room:home")
        here = "" if match and match.view_name == "room:home" else here
        sections = (("Tables", "room:tables", Role.PLAYER), *_SECTIONS[1:])
    for label, name, role in sections:
        if request.visitor.role >= role:
            yield label, url(name), label.lower() == here


@cache
def static(name: str) -> str:
    """Files are cached for a year, so the address changes with the file."""
    changed = Path(str(finders.find(name))).stat().st_mtime
    return f"{settings.STATIC_URL}{name}?{int(changed):x}"


@lru_cache(maxsize=16384)
def url(name: str, *args: object) -> str:
    return reverse(name, args=args)


@lru_cache(maxsize=4096)
def remembered(macro: Callable[..., str], *values: Hashable) -> str:
    """Most of a game's screen is the same from one tap to the next, and is rendered once."""
    return macro(*values)


def each(macro: Callable[..., str], items: Iterable[Hashable]) -> Markup:
    """`remembered` for a long list, without a template's cost for each call."""
    return Markup("".join([remembered(macro, item) for item in items]))


def runs(items: Iterable[Any], attribute: str) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Neighbours that share an attribute's value, in their own order."""
    return groupby(items, attrgetter(attribute))


def _local(moment: datetime | float) -> datetime:
    when = moment if isinstance(moment, datetime) else datetime.fromtimestamp(moment, UTC)
    return when.astimezone(get_default_timezone())


def clock(moment: datetime | float) -> str:
    when = _local(moment)
    return f"{when.hour:02}:{when.minute:02}"


def day(moment: date | float) -> str:
    """2 Jan 2027"""
    when = _local(moment) if isinstance(moment, datetime | float | int) else moment
    return f"{when.day} {when:%b %Y}"


def environment(**options: Any) -> Environment:
    env = Environment(trim_blocks=True, lstrip_blocks=True, **options)
    env.globals.update(static=static, url=url, navigation=navigation, counted=counted)
    env.globals.update(remembered=remembered, each=each, drawing=drawing, headline_of=headline_of)
    env.filters.update(tuple=tuple)
    env.filters.update(zip=zip, runs=runs, figure=figure, listed=listed, clock=clock, day=day)
    return env
