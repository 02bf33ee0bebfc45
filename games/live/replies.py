"""Answering a tap with edits to a fragment that the page already has from its stream."""

from collections.abc import Callable

import msgspec
from django.http import HttpResponse
from django.http.response import HttpResponseBase

from games.access.visitors import Request
from games.live.hub import HUB
from games.live.updates import edits_between

# The digest of the page's newest fragment. An answer that is made of edits repeats it.
BASE_HEADER = "X-Edits-To"


class RepliesAsEdits:
    """The answer stays whole if this process no longer has that fragment, or never had it."""

    def __init__(self, get_response: Callable[[Request], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponseBase:
        digest = request.headers.get(BASE_HEADER)
        base = HUB.recent_update(digest, request.visitor) if digest else None
        response = self.get_response(request)
        is_html = response.get("Content-Type", "").startswith("text/html")
        if base and is_html and isinstance(response, HttpResponse):
            response.content = msgspec.json.encode(edits_between(base.html, response.text))
            response["Content-Type"] = "application/json"
            response[BASE_HEADER] = base.digest
        return response
