"""The address that phones should use, and links to it as QR codes."""

from functools import lru_cache
from typing import NamedTuple

import segno
from django.conf import settings
from django.http.request import split_domain_port
from markupsafe import Markup

from games.access import network
from games.access.visitors import Request

ADDRESS_COOKIE = "tablemarshal_address"


class Code(NamedTuple):
    link: str
    svg: Markup
    address: str
    addresses: list[str]  # Those that the referee can pick from.
    reachable: bool


@lru_cache(maxsize=32)
def _drawn(link: str) -> Markup:
    # The cache saves 1.8 ms of CPU for each code on a page, of the 8 or so that a page has.
    # Any mask scans well, and trying all eight takes most of the time.
    code = segno.make(link, error="m", mask=2)
    return Markup(code.svg_inline(omitsize=True, light="#fff", title="QR code", svgclass="qr"))


def code_for(request: Request, path: str) -> Code:
    """The picked address holds for as long as the laptop has it. Then the likeliest takes over."""
    if settings.PUBLIC_URL:
        return Code(link := settings.PUBLIC_URL + path, _drawn(link), "", [], True)
    host, port = split_domain_port(request.get_host())
    found = network.addresses() if settings.SERVED_HOST in ("0.0.0.0", "::", "") else []
    picked = request.GET.get("address") or request.COOKIES.get(ADDRESS_COOKIE)
    address = picked if picked and picked in found else next(iter(found), host)
    link = f"http://{address}{port and ':' + port}{path}"
    reachable = not address.startswith(("127.", "localhost", "[::1]"))
    return Code(link, _drawn(link), address, found, reachable)
