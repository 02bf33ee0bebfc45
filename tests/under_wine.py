"""Try the Windows code under Wine, as a user called José: `python -m tests.under_wine`.

It starts the app, plays a game, kills everything, starts again, backs up and restores. It needs
Wine and the internet, so CI does not run it. Downloads are kept in --folder for the next run.
"""

import argparse
import asyncio
import os
import re
import shutil
import subprocess
import sys
import tempfile
import threading
import time
import zlib
from contextlib import ExitStack, contextmanager
from pathlib import Path
from random import Random

import httpx
import rattler

from tests.driver import Device

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = ROOT / "tests" / "fixtures" / "club-1.0.tmbackup"
PINS = (ROOT / "constraints.txt").read_text()
PACKAGES = f"packages-{zlib.crc32(PINS.encode()):x}"
PYTHON = "3.13"
# Users get version 17, which does not run under Wine 8.
POSTGRESQL = 15
PATIENCE = 600
SERVE = ["--host", "127.0.0.1", "--port", "0", "--no-browser"]
MAIN = f"""
import sys
sys.modules["_wmi"] = None  # `platform` would use it, and Wine 8 would crash.
from config import cli
from config.launcher import programs
programs.DOWNLOADED = {POSTGRESQL}
cli.main()
"""
# The first connection fails as one does when a phone drops out while it is being accepted.
ONE_ABORTED_ACCEPT = """
import asyncio
accept = asyncio.IocpProactor.accept
faults = [OSError(22, "The network name is no longer available", None, 64)]
def abort_once(self, listener):
    if not faults:
        return accept(self, listener)
    failed = asyncio.get_running_loop().create_future()
    failed.set_exception(faults.pop())
    return failed
asyncio.IocpProactor.accept = abort_once
"""
# Wine 8 lacks the call behind `shutil.copy2`. PostgreSQL gets Microsoft's C runtime, not Wine's.
INSTALL = """
import pathlib, shutil, sys
source, prefix, runtime = sys.argv[1:]
shutil.copytree(source, f"{prefix}/Library", copy_function=shutil.copyfile)
shutil.copy(runtime, f"{prefix}/Library/bin")
pathlib.Path(prefix, "complete").touch()
"""


def from_conda_forge(package, prefix):
    async def install():
        records = await rattler.solve(["conda-forge"], [package], platforms=["win-64", "noarch"])
        await rattler.install(records, prefix, platform=rattler.Platform("win-64"))

    asyncio.run(install())


def fetch(folder, postgresql):
    """Windows builds of Python, the pinned packages and PostgreSQL."""
    if not (folder / "python").exists():
        from_conda_forge(f"python {PYTHON}.*", folder / "python")
    if not (folder / PACKAGES).exists():
        # pip judges markers by the host, so the pins are installed as a list, without uvloop.
        pins = re.findall(r"^(?!uvloop)\S+==\S+", PINS, re.M)
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
        wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:"]
        subprocess.run([*pip, *wheels, "--target", folder / PACKAGES, *pins, ROOT], check=True)
    if not postgresql and not (folder / "postgresql").exists():
        from_conda_forge(f"postgresql {POSTGRESQL}.*", folder / "postgresql")
    return postgresql or folder / "postgresql" / "Library"


class Laptop:
    """A new Wine prefix, with PostgreSQL where the app's first start would have downloaded it."""

    def __init__(self, folder, user):
        self.folder, self.prefix = folder, folder / "prefix"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(folder),
            "USER": user,
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(self.prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree=;mshtml=",
            "WINEPATH": f"Z:{folder}/python;Z:{folder}/python/Library/bin",
            "PYTHONPATH": f"Z:{ROOT};Z:{folder}/{PACKAGES}",
            "PYTHONIOENCODING": "utf-8",
        }
        shutil.rmtree(self.prefix, ignore_errors=True)
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(["wine", "winecfg", "-v", "win10"], env=self.env, check=True, **quiet)

    def install(self, postgresql):
        where = "from config.launcher import folders, windows; home = folders.home(); "
        club, programs = self.run(f"{where}print(home, windows.home_of_programs(home), sep='\\n')")
        print(f"The club is in {club}, and PostgreSQL in {programs}")
        prefix = f"{programs}/postgresql/{POSTGRESQL}"
        self.run(INSTALL, f"Z:{postgresql}", prefix, f"Z:{self.folder}/python/ucrtbase.dll")
        self.env["WINEDLLOVERRIDES"] += ";ucrtbase=n,b"

    def start(self, code, *args):
        """Python running `code`, and a list that gains each line that it prints."""
        process = subprocess.Popen(
            ["wine", self.folder / "python" / "python.exe", "-u", "-c", code, *args],
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        lines = []

        # Wine's services inherit the pipe, so it may never reach its end.
        def read():
            for line in process.stdout:
                print(f"  | {line.rstrip()}")
                lines.append(line.rstrip())

        threading.Thread(target=read, daemon=True).start()
        return process, lines

    def run(self, code, *args):
        process, lines = self.start(code, *args)
        assert process.wait(PATIENCE) == 0, "the command failed"
        time.sleep(0.5)
        return [line for line in lines if not line.startswith("wine:")]

    def power_cut(self):
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.env, timeout=PATIENCE)


class App:
    """As much of `tests.servers.Server` as a `Device` needs."""

    def __init__(self, laptop, stack, before=""):
        self._stack = stack
        process, lines = laptop.start(before + MAIN, *SERVE)
        deadline = time.monotonic() + PATIENCE
        while not (found := [line for line in lines if line.startswith("Referee: ")]):
            assert process.poll() is None, "the app ended"
            assert time.monotonic() < deadline, "the app did not start"
            time.sleep(0.2)
        self.link = found[0].removeprefix("Referee: ")
        self.referee = Device(self, self.link)

    def client(self, link, address):
        root = httpx.URL(link).join("/")
        client = httpx.Client(base_url=root, follow_redirects=True, trust_env=False, timeout=120)
        self._stack.enter_context(client).get(link).raise_for_status()
        return client


@contextmanager
def step(name):
    print(f"{name}...")
    began = time.monotonic()
    yield
    print(f"{name}: done in {time.monotonic() - began:.0f} s")


def evening(laptop, stack):
    with step("A first start, and a sample club restored"):
        app = App(laptop, stack, ONE_ABORTED_ACCEPT)
        laptop.run(MAIN, "restore", f"Z:{SAMPLE}")
    with step("A second start"):
        assert f"Referee: {app.link}" in laptop.run(MAIN, *SERVE)
    with step("A game"):
        page, random = app.referee.start_game(), Random(1)
        for _ in range(1000):
            if (page := app.referee.play(page, random)).over:
                break
        assert page.over
    with step("A kill, and a start after it"):
        laptop.power_cut()
        app = App(laptop, stack)
        after = app.referee.page(page.path)
        assert (after.version, after.score) == (page.version, page.score)
    with step("A backup, and a restore that takes a later game away"):
        results = laptop.run(MAIN, "results")
        laptop.run(MAIN, "backup", "C:/Sauvegarde d'été.tmbackup")
        later = app.referee.start_game()
        laptop.run(MAIN, "restore", "C:/Sauvegarde d'été.tmbackup")
        assert app.referee.get(later.path).status_code == 404
        assert laptop.run(MAIN, "results") == results
        laptop.run(MAIN, "verify")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "wine-trial"))
    parser.add_argument("--user", default="José")
    parser.add_argument(
        "--postgresql", type=Path, help=f"an unpacked Windows build of version {POSTGRESQL}"
    )
    args = parser.parse_args()
    if not shutil.which("wine"):
        sys.exit("Install Wine first: on Debian, the packages wine and wine64.")
    folder = args.folder.resolve()
    postgresql = fetch(folder, args.postgresql).resolve()
    laptop = Laptop(folder, args.user)
    with ExitStack() as stack:
        stack.callback(laptop.power_cut)
        laptop.install(postgresql)
        evening(laptop, stack)
    print("All of it worked under Wine.")


if __name__ == "__main__":
    main()
