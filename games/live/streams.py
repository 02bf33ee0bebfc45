"""How a view answers with a stream of updates."""

from collections.abc import Hashable

from django.http import HttpResponse

from games.access.guard import COOKIE
from games.access.visitors import Request
from games.live.audiences import Feed, Follower, Render
from games.live.hub import HUB
from games.notices import EVERYBODY
from games.web.errors import trouble

MOST_STREAMS = 3000
MOST_FOR_A_DEVICE = 1500  # Behind a proxy, all the watchers may look like one device.


class LiveResponse(HttpResponse):
    """Says what a page may follow. `config.serving.streaming` then sends the events.

    `feeds` is keyed by the name that each feed's events have.
    """

    def __init__(self, follower: Follower, feeds: dict[str, Feed]) -> None:
        # A proxy's buffer would hold updates back.
        super().__init__(content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
        self.follower, self.feeds = follower, feeds


def stream(request: Request, topic: str, who: Hashable, render: Render) -> HttpResponse:
    """`render` must give everybody with the same `topic` and `who` only what they all may see."""
    address, key = request.META.get("REMOTE_ADDR", ""), request.COOKIES.get(COOKIE, "")
    follower = Follower(address, key, request.visitor)
    full = len(HUB.streams) >= MOST_STREAMS or HUB.streams_of[follower] >= MOST_FOR_A_DEVICE
    if full and not request.visitor.is_referee:
        return trouble(request, 429, "Too many pages are open", "Close some, and try again.")
    stamp = request.visitor.restore_stamp
    if request.GET.get("restore", stamp) != stamp:
        # The page is from before a restore, so its ids and its CSRF token are out of date.
        return LiveResponse(follower, {"restored": Feed(EVERYBODY, None, lambda: (0, ""))})
    return LiveResponse(follower, {"update": Feed(topic, who, render)})
