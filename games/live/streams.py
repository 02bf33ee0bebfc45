"""Answering a request with a stream of updates."""

from collections.abc import Hashable

from django.http import StreamingHttpResponse
from django.http.response import HttpResponseBase

from games.access.guard import COOKIE
from games.access.visitors import Request
from games.live.hub import HUB, Feed, Follower, Render
from games.web.errors import trouble
from games.web.ids import whole_number

MOST_STREAMS = 3000
MOST_FOR_A_DEVICE = 1500  # Behind a proxy, all the watchers may look like one device.


def stream(
    request: Request, topic: str, who: Hashable, render: Render, aside: Feed | None = None
) -> HttpResponseBase:
    """`render` must give everybody with the same `topic` and `who` only what they all may see."""
    address, key = request.META.get("REMOTE_ADDR", ""), request.COOKIES.get(COOKIE, "")
    follower = Follower(address, key, request.visitor)
    full = HUB.open_streams >= MOST_STREAMS or HUB.streams_of[follower] >= MOST_FOR_A_DEVICE
    if full and not request.visitor.is_referee:
        return trouble(request, 429, "Too many pages are open", "Close some, and try again.")
    have = whole_number(request.GET.get("have", "")) or 0
    events = HUB.stream(Feed(topic, who, render), follower, have, aside)
    # Compression, or a proxy's buffer, would hold updates back.
    headers = {"Content-Encoding": "identity", "X-Accel-Buffering": "no"}
    return StreamingHttpResponse(events, content_type="text/event-stream", headers=headers)
