"""Finding PostgreSQL's programs: the machine's own, or else conda-forge's."""

import asyncio
import glob
import os
import re
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from config.launcher import folders, windows
from config.launcher.accounts import Account
from config.launcher.errors import LaunchError

OLDEST = 14
DOWNLOADED = 17
# Packages that keep the server's programs off PATH.
USUAL_PLACES = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/Applications/Postgres.app/Contents/Versions/*/bin",
)
USUAL_ON_WINDOWS = ("C:/Program Files/PostgreSQL/*/bin",)


def find(account: Account, major: int | None = None) -> Path:
    """The folder of programs for this major version, or for a new cluster if none is named."""
    for programs in map(windows.short_if_accented, on_machine()):
        if sys.platform == "win32" and not str(programs).isascii():
            # Its initdb would fail: see `windows.home_of_programs`.
            continue
        found = version(programs, account)
        if found and (found == major if major else found >= OLDEST):
            return programs
    return _downloaded(major or DOWNLOADED, account)


def on_machine() -> Iterator[Path]:
    if on_path := shutil.which("pg_ctl"):
        yield Path(on_path).resolve().parent
    for pattern in USUAL_ON_WINDOWS if sys.platform == "win32" else USUAL_PLACES:
        yield from map(Path, sorted(glob.glob(pattern), reverse=True))


def version(programs: Path, account: Account) -> int | None:
    """None where there is no server, as in a client-only package, or the account cannot run it."""
    try:
        answer = account.run(programs / "postgres", "--version")
    except OSError:
        return None
    match = re.search(r"\(PostgreSQL\) (\d+)", answer.stdout)
    return int(match[1]) if match else None


def _downloaded(major: int, account: Account) -> Path:
    home = windows.home_of_programs(folders.home()) if sys.platform == "win32" else folders.home()
    shared = home / "postgresql"
    prefix = shared / str(major)
    programs = prefix / ("Library/bin" if sys.platform == "win32" else "bin")
    complete = prefix / "complete"
    if not complete.exists():
        try:
            folders.make(shared)
            with FileLock(shared / "install.lock"):
                if not complete.exists():
                    print(f"Downloading PostgreSQL {major}, once only...", file=sys.stderr)
                    shutil.rmtree(prefix, ignore_errors=True)
                    _install(major, prefix)
                    complete.touch()
        # py-rattler's errors share no narrower base class.
        except Exception as error:
            reason = str(error).strip().partition("\n")[0]
            raise LaunchError(
                f"PostgreSQL {major} could not be installed from conda-forge ({reason}), "
                "so connect to the internet for this one start, or install it yourself."
            ) from error
    if version(programs, account) != major:
        raise LaunchError(
            f"The PostgreSQL in {prefix} does not run, so remove that folder and start again."
        )
    return programs


def _install(major: int, prefix: Path) -> None:
    import rattler

    async def solve_and_install() -> None:
        records = await rattler.solve(
            ["conda-forge"],
            [f"postgresql {major}.*"],
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, show_progress=False)

    # PostgreSQL's account has to read what root installs.
    umask = os.umask(0o022)
    try:
        asyncio.run(solve_and_install())
    finally:
        os.umask(umask)
