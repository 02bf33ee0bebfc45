"""Folders on Windows, where PostgreSQL cannot use every path and one Python redirects some."""

import ctypes
import hashlib
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

from config.launcher.errors import LaunchError

# The Microsoft Store's Python sends what it writes in %LOCALAPPDATA% here. No other Python looks
# there, and uninstalling deletes it.
STORE_COPIES = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/tablemarshal"


def home() -> Path:
    """Where the club and the downloaded PostgreSQL are kept, whichever Python asks."""
    usual, local = Path.home() / "TableMarshal", Path(os.environ["LOCALAPPDATA"])
    # Up to release 1.1, clubs were made in %LOCALAPPDATA%.
    for place in (usual, plain_folder(), local / "tablemarshal"):
        if (place / "club").exists() and not place.resolve().match(STORE_COPIES):
            return place
    place = usual if _in_code_page(short_if_accented(Path.home())) else plain_folder()
    if clubs := list(local.glob(f"{STORE_COPIES}/club")):
        _rescue(max(clubs, key=lambda club: club.stat().st_mtime).parent, place)
    return place


def home_of_programs(home: Path) -> Path:
    """initdb pastes its own path into UTF-8 SQL without converting it, so it must be ASCII."""
    home.mkdir(parents=True, exist_ok=True)
    short = short_if_accented(home)
    return short if str(short).isascii() else plain_folder()


def for_postgresql(path: Path) -> Path:
    """A name for an existing path that PostgreSQL, which knows only the code page, can use."""
    if _in_code_page(path):
        return path
    if _in_code_page(short := short_if_accented(path)):
        return short
    raise LaunchError(
        f"PostgreSQL cannot use some of the letters in {path}, so choose another --data-dir."
    )


def plain_folder() -> Path:
    """This user's own folder, with no trace of their name in its path."""
    user = hashlib.sha256(os.fsencode(Path.home())).hexdigest()[:8]
    return Path(os.environ["PROGRAMDATA"]) / f"TableMarshal-{user}"


def short_if_accented(path: Path) -> Path:
    """The path's old-style short name, such as JOS~1. Short names can be switched off."""
    if sys.platform == "win32" and not str(path).isascii():
        short = ctypes.create_unicode_buffer(32768)
        if ctypes.windll.kernel32.GetShortPathNameW(str(path), short, len(short)):
            return Path(short.value)
    return path


def _in_code_page(path: Path) -> bool:
    with suppress(UnicodeEncodeError):
        return bool(str(path).encode(locale.getencoding()))
    return False


def _rescue(redirected: Path, place: Path) -> None:
    try:
        place.mkdir(exist_ok=True)
        # The club goes last, so that an interrupted move is taken up again.
        for name in ("postgresql", "club"):
            if (redirected / name).exists() and not (place / name).exists():
                (redirected / name).rename(place / name)
    except OSError as error:
        raise LaunchError(
            f"The club must move from {redirected} to {place} and cannot ({error.strerror}), "
            "so restart the laptop and try again."
        ) from error
    print(f"Moved the club to {place}, where removing Python cannot harm it.", file=sys.stderr)
