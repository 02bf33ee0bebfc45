"""Django under ASGI, on a fixed handful of threads.

Django's own handler starts a thread, and so a database connection, for every request, and keeps
the thread for as long as a stream is open. Here a request visits one pooled thread once, and a
stream lives on the event loop alone.
"""

import asyncio
from contextlib import aclosing, suppress
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings
from django.core import signals
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import Error, close_old_connections
from django.http import HttpResponse, parse_cookie
from django.http.response import HttpResponseBase

from config.serving import bodies
from config.serving.turns import Device, Line, Refusal, Turns
from games.access import guard
from games.access.visitors import Role

PIECE = 2**18
# The whole content comes with the response, unless it is a live stream.
Answer = tuple[HttpResponseBase, bytes | None]


class Handler(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self.turns = Turns()

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        try:
            response, content = await self._in_turn(scope, receive)
        except Refusal as refusal:
            response = HttpResponse(refusal.text, "text/plain; charset=utf-8", refusal.status)
            content = response.content
            if refusal.status == 429:
                # A quick refusal would only be asked for again as quickly.
                await asyncio.sleep(1)
        await send(_head(response, content))
        if content is None:
            content = b""
            if scope["method"] != "HEAD":
                await _stream(response, receive, send)
        # In pieces, so that a slow download can be told from a stalled one.
        for start in range(0, len(content) or 1, PIECE):
            piece, more = content[start : start + PIECE], start + PIECE < len(content)
            await send({"type": "http.response.body", "body": piece, "more_body": more})

    async def _in_turn(self, scope: dict[str, Any], receive: Any) -> Answer:
        headers = dict(scope["headers"])
        key = parse_cookie(headers.get(b"cookie", b"").decode("latin-1")).get(guard.COOKIE, "")
        role, length = guard.last_role(key), int(headers.get(b"content-length", 0))
        device = Device((scope.get("client") or [""])[0], key if role else "")
        with self.turns.line_of(device, role) as line:
            if length <= bodies.SMALL and b"transfer-encoding" not in headers:
                return await self._run(scope, receive, line, role, bodies.SMALL)
            async with line.uploading:
                role = await self.turns.run(line, role, partial(_present_role, key))
                if length > (most := bodies.largest(role, scope["path"])):
                    raise bodies.too_large(most)
                return await self._run(scope, receive, line, role, most)

    async def _run(
        self, scope: dict[str, Any], receive: Any, line: Line, role: Role, most: int
    ) -> Answer:
        body = SpooledTemporaryFile(settings.FILE_UPLOAD_MAX_MEMORY_SIZE)  # noqa: SIM115
        try:
            await bodies.read(receive, body, most)
            long = scope["path"].startswith(settings.BACKUP_PAGES)
            return await self.turns.run(line, role, partial(self._answer, scope, body), long=long)
        finally:
            # On a full disk, closing fails as the writing did.
            with suppress(OSError):
                body.close()

    def _answer(self, scope: dict[str, Any], body: IO[bytes]) -> Answer:
        signals.request_started.send(sender=type(self), scope=scope)
        try:
            request = ASGIRequest(scope, body)
        except (ValueError, LookupError):
            raise Refusal(400, "That could not be read.") from None
        response: Any = self.get_response(request)
        try:
            return response, None if getattr(response, "is_async", False) else b"".join(response)
        finally:
            response.close()


def _present_role(key: str) -> Role:
    close_old_connections()
    try:
        return guard.identify(key).role
    except Error:
        raise Refusal(503, "The database is not answering. Wait a moment, and try again.") from None


def _head(response: HttpResponseBase, content: bytes | None) -> dict[str, Any]:
    if content is not None:
        response.headers.setdefault("Content-Length", str(len(content)))
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


async def _stream(response: Any, receive: Any, send: Any) -> None:
    """Until it ends, or the device hangs up."""

    async def pour() -> None:
        # The response's public iterator would not pass `aclose` on to the stream.
        async with aclosing(response._iterator) as chunks:
            async for chunk in chunks:
                await send({"type": "http.response.body", "body": chunk, "more_body": True})

    jobs = asyncio.create_task(pour()), asyncio.create_task(receive())
    try:
        await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for job in jobs:
            job.cancel()
