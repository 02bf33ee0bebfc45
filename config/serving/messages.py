"""What the parts of the server hand to each other."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.http.response import HttpResponseBase

# The three arguments of an ASGI application.
Scope = dict[str, Any]
Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


class Refusal(Exception):
    """A request that is answered in one line, and never reaches a view."""

    def __init__(self, status: int, text: str) -> None:
        self.status, self.text = status, text


def response_start(response: HttpResponseBase) -> dict[str, Any]:
    """The ASGI message that carries a response's status and headers."""
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [(k.encode(), v.encode("latin-1")) for k, v in (*response.items(), *cookies)]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}


def response_body(content: bytes, *, more: bool) -> dict[str, Any]:
    return {"type": "http.response.body", "body": content, "more_body": more}
