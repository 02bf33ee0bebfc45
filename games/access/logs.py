"""Keeping passes, and floods, out of the terminal."""

import logging
import re
import time

# What follows /join/, or anything shaped like a pass's key: 128 bits in base64 are 22 characters,
# of which the last is always A, Q, g or w.
_PASS = re.compile(r"(?<=/join/)[^\s'\"]+|[\w-]{21}[AQgw](?![\w-])", re.ASCII)
QUIET_SECONDS = 60
MOST_LINES = 100


class HidePasses(logging.Formatter):
    """Blanks out keys, which a failing request's path or a traceback may hold."""

    def format(self, record: logging.LogRecord) -> str:
        return _PASS.sub(_hidden, super().format(record))


def _hidden(match: re.Match[str]) -> str:
    """A Python name can have the shape of a key, and is left as it is."""
    is_name = re.fullmatch(r"[a-z_]+", match[0])
    return match[0] if is_name else "…"


class Once(logging.Filter):
    """Logs a message once a minute. If the database is down, every phone fails repeatedly."""

    def __init__(self) -> None:
        super().__init__()
        self._period = 0
        self._said: set[str] = set()

    def filter(self, record: logging.LogRecord) -> bool:
        if (period := int(time.monotonic() // QUIET_SECONDS)) != self._period:
            self._period, self._said = period, set()
        message = record.getMessage()
        if message in self._said or len(self._said) >= MOST_LINES:
            return False
        self._said.add(message)
        return True
