"""The ASGI application. Django runs on a fixed handful of threads, and streams on the event loop.

docs/developer/limits.md compares this with Django's own ASGI handler.
"""

import asyncio
from contextlib import suppress
from functools import partial
from tempfile import SpooledTemporaryFile

from django.conf import settings
from django.db import Error, close_old_connections
from django.http import HttpResponse, parse_cookie

from config.serving import bodies, streaming
from config.serving.messages import Receive, Refusal, Scope, Send, response_body, response_start
from config.serving.scheduling import Device, DeviceQueue, Scheduler
from config.serving.wsgi import Answer, ask_django
from games.access import guard
from games.access.visitors import Role
from games.live.streams import LiveResponse

PIECE_BYTES = 2**18
_scheduler = Scheduler()


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] != "http":
        return
    if scope["path"] == streaming.SHARED_PATH and scope["method"] == "GET":
        await streaming.send_shared(scope, receive, send, _answer)
        return
    response, content = await _answer(scope, receive)
    if isinstance(response, LiveResponse) and scope["method"] != "HEAD":
        await streaming.send_events(scope, receive, send, {scope["raw_path"]: response})
        return
    response.headers.setdefault("Content-Length", str(len(content)))
    await send(response_start(response))
    # In pieces, so that a slow download can be told from a stalled one.
    for start in range(0, len(content) or 1, PIECE_BYTES):
        end = start + PIECE_BYTES
        await send(response_body(content[start:end], more=end < len(content)))


async def _answer(scope: Scope, receive: Receive) -> Answer:
    try:
        return await _queue_and_run(scope, receive)
    except Refusal as refusal:
        if refusal.status == 429:
            # A quick refusal would only be asked for again as quickly.
            await asyncio.sleep(1)
        response = HttpResponse(refusal.text, "text/plain; charset=utf-8", refusal.status)
        return Answer(response, response.content)


async def _queue_and_run(scope: Scope, receive: Receive) -> Answer:
    headers = dict(scope["headers"])
    key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(guard.COOKIE, "")
    role, length = guard.last_role(key), int(headers.get(b"content-length", 0))
    device = Device((scope.get("client") or [""])[0], key if role else "")
    with _scheduler.queue_of(device, role) as queue:
        if length <= bodies.SMALL and b"transfer-encoding" not in headers:
            return await _run(scope, receive, queue, role, bodies.SMALL)
        # A large body is read only for a pass that is valid now, and one at a time for a device.
        async with queue.uploading:
            role = await _scheduler.run(queue, role, partial(_present_role, key))
            if length > (most := bodies.largest(role, scope["path"])):
                raise bodies.too_large(most)
            return await _run(scope, receive, queue, role, most)


async def _run(scope: Scope, receive: Receive, queue: DeviceQueue, role: Role, most: int) -> Answer:
    body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
    try:
        await bodies.read(receive, body, most)
        backup = scope["path"].startswith(settings.BACKUP_PAGES)
        return await _scheduler.run(queue, role, partial(ask_django, scope, body), backup=backup)
    finally:
        # On a full disk, closing fails as the writing did.
        with suppress(OSError):
            body.close()


def _present_role(key: str) -> Role:
    close_old_connections()
    try:
        return guard.identify(key).role
    except Error:
        raise Refusal(503, "The database is not answering. Wait a moment, and try again.") from None
