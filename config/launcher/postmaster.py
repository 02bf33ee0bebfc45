"""Reading postmaster.pid, which outlives a killed server and travels with a copied folder."""

import locale
import sys
from dataclasses import dataclass
from pathlib import Path

import psutil

# PostgreSQL writes the folder's path as the system gives it: on Windows, in the ANSI code page.
ENCODING = locale.getencoding() if sys.platform == "win32" else sys.getfilesystemencoding()


@dataclass(frozen=True)
class Postmaster:
    process: psutil.Process
    started_in: Path
    ready: bool


def named_in(data: Path) -> Postmaster | None:
    """The server that this folder's pid file names, if that very server is still alive."""
    try:
        lines = (data / "postmaster.pid").read_text(ENCODING, "surrogateescape").split("\n")[:-1]
        process, started_in = psutil.Process(int(lines[0])), Path(lines[1])
        # After a reboot the number may be anybody's. A zombie has no command line.
        program, *arguments = map(Path, process.cmdline())
    except (FileNotFoundError, IndexError, ValueError, psutil.Error):
        return None
    if program.stem != "postgres" or started_in not in arguments:
        return None
    return Postmaster(process, started_in, ready=lines[-1].strip() == "ready")


def serving(data: Path) -> Postmaster | None:
    """The server that is working on this folder, and not on one that it was copied from."""
    found = named_in(data)
    if found and found.started_in.exists() and found.started_in.samefile(data):
        return found
    return None


def clear(data: Path) -> None:
    """Remove what stops a new server from starting in a folder that has none."""
    if found := named_in(data):
        original = named_in(found.started_in)
        if not (original and original.process == found.process):
            # The folder was moved from under an orphaned server.
            found.process.kill()
    # PostgreSQL's shared memory still keeps a new server out until every old process has gone.
    (data / "postmaster.pid").unlink(missing_ok=True)
