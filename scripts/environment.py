"""Making .venv for start.py and test.py. Uses nothing but the standard library.

It must also run on a Python that is too old for the app, to say so.
Run by itself, it makes only that check.
"""

from __future__ import annotations

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = PROGRAMS / ("python.exe" if os.name == "nt" else "python")
STAMP = VENV / "tablemarshal-installed"
OLDEST = (3, 11)
DOWNLOADS = "https://www.python.org/downloads/"
# psycopg has no wheel for these.
UNSUPPORTED = {"win32": "32-bit", "win-arm64": "ARM64"}


def prepare(*, dev: bool) -> None:
    """Install the project unless this very set of pins is there, so a second run is offline."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    # Installed commands hold the checkout's path, so a moved one is installed again.
    stamp = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text() if STAMP.exists() else ""
    wanted = f"{stamp} dev" if dev else stamp
    if installed.startswith(wanted) and _can_import("django"):
        return
    if not (_can_import("pip") and _venv_runs(__file__)):
        _create()
    print("Installing what Table Marshal needs, once only...", file=sys.stderr)
    install = ["install", "--quiet", "--disable-pip-version-check", "-c", "constraints.txt"]
    command = [str(PYTHON), "-m", "pip", *install, "-e", ".[dev]" if dev else "."]
    # Standard output is kept for the command, whose output may be going to a file.
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode != 0:
        sys.exit("The installation failed, so check the internet connection and try again.")
    STAMP.write_text(wanted)


def check_python() -> None:
    """Exit, saying what to install, if this Python cannot run the app."""
    if sys.version_info < OLDEST:
        sys.exit(
            "Table Marshal needs Python 3.11 or newer, and this is "
            f"{sys.version_info[0]}.{sys.version_info[1]}. "
            f"Install a newer one from {DOWNLOADS} and start again."
        )
    if sysconfig.get_platform() in UNSUPPORTED:
        sys.exit(
            f"Table Marshal cannot run on {UNSUPPORTED[sysconfig.get_platform()]} Python. "
            f'In its place, install the "Windows installer (64-bit)" from {DOWNLOADS}windows/ '
            "and start again. It needs 64-bit Windows, or Windows 11 on an ARM laptop."
        )


def hand_over(program: Path, *args: str) -> NoReturn:
    """Become the program, so that signals and the exit status are its own."""
    if os.name == "nt":
        # Windows has no exec. Its console sends Ctrl-C to the child as well.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.run([str(program), *args]).returncode)
    os.execv(program, [str(program), *args])


def _can_import(package: str) -> bool:
    check = f"import importlib.util as u; exit(not u.find_spec({package!r}))"
    return _venv_runs("-c", check)


def _venv_runs(*args: str) -> bool:
    """False too where the Python that made .venv has since been removed or upgraded."""
    try:
        return subprocess.run([str(PYTHON), *args], capture_output=True).returncode == 0
    except OSError:
        return False


def _create() -> None:
    check_python()
    version = f"{sys.version_info[0]}.{sys.version_info[1]}"
    if not importlib.util.find_spec("ensurepip"):
        sys.exit(
            "This Python cannot make a virtual environment, "
            f"so run `sudo apt install python{version}-venv` (or python3-venv) and try again."
        )
    try:
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"{VENV} could not be made ({error}), so move the project to a folder of yours.")


if __name__ == "__main__":
    check_python()
