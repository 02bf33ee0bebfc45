"""An event loop for Windows that goes on listening after a connection fails to be accepted.

asyncio's own closes the listening socket for good when one phone drops out at the wrong moment
(CPython issue 93821). Its other loop is no way out, since that is limited to 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

T = TypeVar("T")
# Keeps a lasting fault, such as a lack of memory, from taking a whole core.
PAUSE_SECONDS = 0.01


async def keep_accepting(
    accept: Callable[[socket.socket], Awaitable[T]], listener: socket.socket
) -> T:
    """The next connection that is accepted. Fails only once the listener has been closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(PAUSE_SECONDS)


if sys.platform == "win32":

    class Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Any]:
            return asyncio.ensure_future(keep_accepting(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(Proactor())


# The value of uvicorn's `loop` setting.
LOOP = f"{__name__}:new_loop" if sys.platform == "win32" else "auto"
