"""Who runs PostgreSQL's programs. They refuse root, so root hands them to another account."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from config.launcher.errors import LaunchError


def is_root() -> bool:
    return sys.platform != "win32" and os.geteuid() == 0


@dataclass(frozen=True)
class Account:
    """A user and group id, or neither for whoever is running the app."""

    ids: tuple[int, int] | None = None

    def run(self, *command: str | Path, **variables: str) -> subprocess.CompletedProcess[str]:
        """Run a program to its end, with these extra environment variables."""
        options: dict[str, Any] = {}
        # A group of its own keeps Ctrl-C from reaching PostgreSQL before the app has stopped.
        if sys.platform == "win32":
            options["creationflags"] = subprocess.CREATE_NEW_PROCESS_GROUP
        else:
            options.update(start_new_session=True, cwd="/")
        if self.ids:
            options.update(user=self.ids[0], group=self.ids[1], extra_groups=[])
        env = {name: value for name, value in os.environ.items() if not name.startswith("PG")}
        # Not a pipe, which on Windows the server would inherit and keep open.
        with tempfile.TemporaryFile("w+", errors="replace") as output:
            process = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                env=env | variables | {"LC_ALL": "C"},
                **options,
            )
            try:
                process.wait()
            finally:
                # Even after Ctrl-C: a server left half started could not be found and stopped.
                process.wait()
            output.seek(0)
            return subprocess.CompletedProcess(command, process.returncode, output.read())

    def can_enter(self, folder: Path) -> bool:
        return not self.ids or self.run("test", "-x", folder).returncode == 0

    def take(self, path: Path) -> None:
        """Become the owner of a file, or of a folder and all that is in it."""
        if sys.platform != "win32" and self.ids and path.stat().st_uid != self.ids[0]:
            # The folder goes last, so that an interrupted hand-over is taken up again.
            for each in [*path.rglob("*"), path]:
                os.chown(each, *self.ids, follow_symlinks=False)


def database_account() -> Account:
    if sys.platform != "win32" and is_root():
        import pwd

        for name in ("postgres", "nobody"):
            try:
                user = pwd.getpwnam(name)
            except KeyError:
                continue
            return Account((user.pw_uid, user.pw_gid))
        raise LaunchError(
            "PostgreSQL refuses to run as root and there is no 'postgres' or 'nobody' account, "
            "so start Table Marshal as an ordinary user."
        )
    return Account()
