"""Stylesheets for a file that is kept and passed around, and so can fetch nothing."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from markupsafe import Markup

REPORT_STYLES = "app.css", "game.css", "map.css", "history.css", "report.css"
_TYPES = {".svg": "image/svg+xml", ".ttf": "font/ttf", ".woff2": "font/woff2"}


def static_file(name: str) -> Path:
    return Path(str(finders.find(name)))


def _embedded(address: re.Match[str]) -> str:
    file = static_file(address[1])
    return f'url("data:{_TYPES[file.suffix]};base64,{b64encode(file.read_bytes()).decode()}")'


@cache
def styles(*names: str) -> Markup:
    """With their typeface and pictures inside them."""
    text = "".join(static_file(name).read_text("utf-8") for name in names)
    return Markup(re.sub(r'url\("([^":]+)"\)', _embedded, text))
