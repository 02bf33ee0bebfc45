"""The two links that are printed at start-up."""

import os
import sys
import threading
import webbrowser
from dataclasses import dataclass

from django.conf import settings

from config.launcher.ports import LOOPBACK

ALL_INTERFACES = {"", "0.0.0.0", "::"}


@dataclass(frozen=True)
class Links:
    referee: str
    watch: str

    def announce(self, *, browser: bool, wait: bool = False) -> None:
        """With `wait`, the program will not end before the browser has been opened."""
        print(f"Referee: {self.referee}\nWatch: {self.watch}", flush=True)
        if browser and has_display():
            # Some browsers do not return until their window is closed.
            threading.Thread(target=webbrowser.open, args=[self.referee], daemon=not wait).start()


def for_server(host: str, port: int) -> Links:
    from games.access.network import addresses
    from games.access.passes import link_path
    from games.access.visitors import Role

    here = room = f"[{host}]" if ":" in host else host
    if host in ALL_INTERFACES:
        here, room = LOOPBACK, next(iter(addresses()), LOOPBACK)
    return Links(
        referee=(settings.PUBLIC_URL or f"http://{here}:{port}") + link_path(Role.REFEREE),
        watch=(settings.PUBLIC_URL or f"http://{room}:{port}") + link_path(Role.WATCHER),
    )


def has_display() -> bool:
    """Without one, `webbrowser` would take over the terminal with a text browser."""
    if sys.platform in {"darwin", "win32"}:
        return "SSH_CONNECTION" not in os.environ
    return bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
