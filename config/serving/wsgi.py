"""Putting one request to Django's ordinary WSGI application, on the calling thread."""

import sys
from typing import IO, Any, NamedTuple
from urllib.parse import unquote

from django.core.wsgi import get_wsgi_application
from django.http.response import HttpResponseBase

from config.serving.messages import Refusal, Scope

_django = get_wsgi_application()


class Answer(NamedTuple):
    response: HttpResponseBase
    content: bytes


def _environ(scope: Scope, body: IO[bytes]) -> dict[str, Any]:
    """The request as PEP 3333 describes it. `body` has just been written, and is at its end."""
    environ: dict[str, Any] = {}
    for name, value in scope["headers"]:
        # "X_Y" could otherwise pose as "X-Y".
        if b"_" not in name:
            key = "HTTP_" + name.decode("latin-1").upper().replace("-", "_")
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    environ |= {
        "REQUEST_METHOD": scope["method"],
        "PATH_INFO": unquote(scope["raw_path"], "latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "CONTENT_TYPE": environ.pop("HTTP_CONTENT_TYPE", ""),
        "CONTENT_LENGTH": str(body.tell()),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "SERVER_NAME": scope["server"][0],
        "SERVER_PORT": str(scope["server"][1]),
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.input": body,
        "wsgi.errors": sys.stderr,
    }
    body.seek(0)
    return environ


def ask_django(scope: Scope, body: IO[bytes]) -> Answer:
    try:
        # What Django returns is the response itself, with its status and headers.
        response: Any = _django(_environ(scope, body), lambda *_: None)  # type: ignore[arg-type]
    except (ValueError, LookupError):
        # Django answers a view's errors itself, so this is a request that it could not parse.
        raise Refusal(400, "That could not be read.") from None
    try:
        return Answer(response, b"".join(response))
    finally:
        response.close()
