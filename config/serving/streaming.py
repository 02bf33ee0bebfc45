"""Sending server-sent events, for one live page or for all those that a browser has open.

An event's `id` is the address of the page's own stream, which is how static/relay.js passes it on.
"""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import aclosing
from urllib.parse import parse_qs

from django.http import HttpResponse

from config.serving.messages import Receive, Scope, Send, response_body, response_start
from config.serving.wsgi import Answer
from games.live.hub import HUB
from games.live.streams import LiveResponse
from games.live.updates import GZIP_HEADER, Chunk

# /shared/live/?page=/live/&page=/games/3/live/
SHARED_PATH = "/shared/live/"
MOST_PAGES = 200
_STREAM_ADDRESS = re.compile(rb"(?P<path>(/[\w-]+)*/live/)(\?(?P<query>[\w=&%-]*))?")


async def send_shared(
    scope: Scope,
    receive: Receive,
    send: Send,
    answer: Callable[[Scope, Receive], Awaitable[Answer]],
) -> None:
    """Each page is asked for as a request of its own, and so is held to its own view's rule."""
    pages, refused = {}, []
    asked = parse_qs(scope["query_string"].decode("latin-1")).get("page", [])
    matches = (_STREAM_ADDRESS.fullmatch(address.encode()) for address in dict.fromkeys(asked))
    for number, match in enumerate(filter(None, matches)):
        request = scope | {
            "path": match["path"].decode(),
            "raw_path": match["path"],
            "query_string": match["query"] or b"",
        }
        response = (await answer(request, _no_body)).response if number < MOST_PAGES else None
        if isinstance(response, LiveResponse):
            pages[match[0]] = response
        else:
            refused.append(match[0])
    if pages:
        await send_events(scope, receive, send, pages, refused)
    else:
        text = b"None of those pages can be followed."
        await send(response_start(HttpResponse(content_type="text/plain", status=403)))
        await send(response_body(text, more=False))


async def _no_body() -> dict[str, object]:
    return {"type": "http.request", "body": b"", "more_body": False}


async def send_events(
    scope: Scope,
    receive: Receive,
    send: Send,
    pages: dict[bytes, LiveResponse],
    refused: Iterable[bytes] = (),
) -> None:
    """Until the stream ends, or the device hangs up. `pages` is keyed by address."""
    # The pages came with one cookie, so any of them has the follower and the headers of all.
    response = next(iter(pages.values()))
    feeds = {
        Chunk(b"event:%b\nid:%b\n" % (name.encode(), address)): feed
        for address, page in pages.items()
        for name, feed in page.feeds.items()
    }
    if gzip := b"gzip" in dict(scope["headers"]).get(b"accept-encoding", b""):
        response["Content-Encoding"] = "gzip"

    def encoded(chunks: Iterable[Chunk]) -> bytes:
        return b"".join([chunk.deflated if gzip else chunk.text for chunk in chunks])

    async def send_all() -> None:
        refusals = (Chunk(b"event:refused\nid:%b\ndata:\n\n" % address) for address in refused)
        await send(response_body((GZIP_HEADER if gzip else b"") + encoded(refusals), more=True))
        async with aclosing(HUB.events(response.follower, feeds)) as events:
            async for chunks in events:
                await send(response_body(encoded(chunks), more=True))

    async def hung_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    await send(response_start(response))
    jobs = asyncio.create_task(send_all()), asyncio.create_task(hung_up())
    try:
        done, _ = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()  # A fault in either is raised here, and so is logged.
    finally:
        for job in jobs:
            job.cancel()
    await send(response_body(b"", more=False))
