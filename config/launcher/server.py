"""Serving the ASGI application until asked to stop."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from types import FrameType

import uvicorn
from django.conf import settings
from django.db import connections
from django.urls import get_resolver

from config.launcher import event_loop, links
from config.serving.connections import PATIENCE_SECONDS, Connection, allow_open_files

# Long enough for a tap to be answered. Event streams never end, so they are then hung up on.
GRACE_SECONDS = 0.5
GIVE_UP_SECONDS = 5
# A tap waits this long for a busy thread after each of its queries. Python's own choice is 5 ms.
SWITCH_SECONDS = 0.001


class Server(uvicorn.Server):
    def __init__(self, application: object, on_ready: Callable[[], None]) -> None:
        super().__init__(
            uvicorn.Config(
                application,  # type: ignore[arg-type]
                http=Connection,
                loop=event_loop.LOOP,
                ws="none",
                lifespan="off",
                # Links hold passes.
                access_log=False,
                log_config=None,
                log_level="error",
                server_header=False,
                timeout_keep_alive=PATIENCE_SECONDS,
                timeout_graceful_shutdown=GIVE_UP_SECONDS,
            )
        )
        self._on_ready = on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Unlike uvicorn's own, this does not raise the signal again once it has stopped."""
        self.should_exit = True

    def _hang_up(self) -> None:
        for connection in Connection.all_open():
            connection.hang_up()


def serve(listener: socket.socket, host: str, *, browser: bool) -> None:
    """Django is set up and migrated. The links are printed once requests are being answered."""
    from config.asgi import application
    from games.backups import automatic

    # Importing every view now spares the first visitor the wait.
    get_resolver().url_patterns  # noqa: B018
    settings.SERVED_HOST = host
    if host not in links.ALL_INTERFACES:
        settings.EXTRA_HOSTS.append(f"[{host}]" if ":" in host else host.lower())
    printed = links.for_server(host, listener.getsockname()[1])
    connections.close_all()
    Connection.most = allow_open_files()
    sys.setswitchinterval(SWITCH_SECONDS)
    # What is loaded by now stays, so the collector need not pause a tap to look through it.
    gc.freeze()
    with automatic.while_serving():
        Server(application, lambda: printed.announce(browser=browser)).run([listener])
