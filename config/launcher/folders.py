"""Where a club's data lives."""

import os
import secrets
import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from config.launcher import windows
from config.launcher.accounts import is_root
from config.launcher.errors import LaunchError


def home() -> Path:
    """The folder that holds the default club and any downloaded PostgreSQL."""
    if sys.platform == "win32":
        return windows.home()
    # Root gets the system's data folder, because PostgreSQL's account cannot enter root's own.
    find = platformdirs.site_data_path if is_root() else platformdirs.user_data_path
    return find("tablemarshal", appauthor=False)


def club_path(given: Path | None = None) -> Path:
    """Where the club's folder is or would be. Nothing is made."""
    folder = given or Path(os.environ.get("TABLEMARSHAL_DATA_DIR") or home() / "club")
    return folder.expanduser().resolve()


def club_folder(given: Path | None = None) -> Path:
    return prepare(club_path(given))


def prepare(folder: Path) -> Path:
    """Make the folder if need be, and see that it can be written to."""
    folder = folder.expanduser().resolve()
    if "\n" in str(folder):
        # PostgreSQL's pid file gives the path one line.
        raise LaunchError("The data folder's path has a line break in it, so choose another.")
    with usable(folder):
        make(folder)
        tempfile.TemporaryFile(dir=folder).close()
    return folder


def prepare_empty(folder: Path) -> Path:
    folder = prepare(folder)
    if any(folder.iterdir()):
        raise LaunchError(
            f"The demo needs an empty folder and {folder} is not, "
            "so choose another, or leave out `demo` to open the club that is there."
        )
    return folder


def make(folder: Path) -> None:
    """Create what is missing of a path: private, but passable for PostgreSQL's account."""
    for each in [*reversed(folder.parents), folder]:
        if not each.is_dir():
            # Given to `mkdir`, the mode would shut PostgreSQL out of an administrator's folder
            # on Windows, where it runs without those rights. `chmod` does no such thing.
            each.mkdir(exist_ok=True)
            each.chmod(0o711 if is_root() else 0o700)


@contextmanager
def usable(folder: Path) -> Iterator[None]:
    """Turn the system's refusals into a sentence."""
    try:
        yield
    except OSError as error:
        reason = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
        raise LaunchError(
            f"The data folder {folder} cannot be used ({reason or error}), "
            "so put that right or choose another with --data-dir."
        ) from error


@contextmanager
def throwaway() -> Iterator[Path]:
    """An empty folder that PostgreSQL's account can reach, removed afterwards."""
    # Root's TMPDIR is often closed to everybody else.
    parent = Path("/tmp" if is_root() else tempfile.gettempdir()).resolve()
    # Not `tempfile.mkdtemp`, which gives `mkdir` the mode that `make` avoids.
    folder = parent / f"tablemarshal-{secrets.token_hex(8)}"
    make(folder)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
