"""Writing a file so that a crash or a power cut leaves the old contents or the new, never half.

The launcher uses this before Django is set up, so it imports nothing of Django's.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

# A file's name starts with this while it is being written, and still does after a kill.
UNFINISHED = ".unfinished-"


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A file that only its owner can read. It takes `path`'s place if the block ends well."""
    handle, unfinished = tempfile.mkstemp(prefix=UNFINISHED, dir=path.parent)
    try:
        with open(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        os.replace(unfinished, path)
        _flush(path.parent)
    finally:
        Path(unfinished).unlink(missing_ok=True)


def _flush(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows and some drives have no such call."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
