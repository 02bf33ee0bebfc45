"""One private PostgreSQL cluster in a data folder: making, starting and stopping it."""

import re
import secrets
import shutil
import stat
import sys
import time
from functools import cached_property
from pathlib import Path
from subprocess import CompletedProcess

from config.launcher import folders, ports, postmaster, programs, windows
from config.launcher.accounts import database_account, is_root
from config.launcher.errors import Damaged, LaunchError
from games.whole_files import replacing

USER = "tablemarshal"
# Sorting is plain C, which no system update can reorder. Letter case needs a UTF-8 locale.
CTYPE = {"darwin": "en_US.UTF-8", "win32": "en-US"}.get(sys.platform, "C.UTF-8")
RECOVERY_SECONDS = 300
LEFTOVER_SECONDS = 30
LOG_LIMIT = 1_000_000
JOURNAL_FILE = 16 * 2**20
SET_ASIDE = "damaged-"
# PostgreSQL will not start without these. They are often empty, and some ways of copying drop them.
EMPTY_FOLDERS = (
    *("pg_commit_ts", "pg_dynshmem", "pg_notify", "pg_replslot", "pg_serial", "pg_snapshots"),
    *("pg_stat", "pg_stat_tmp", "pg_tblspc", "pg_twophase"),
    *("pg_logical/mappings", "pg_logical/snapshots", "pg_wal/archive_status"),
)
# Failures to start that come from the machine, and say nothing about the data.
LEFTOVERS = re.compile("still in use|could not create any TCP/IP")
SHORTAGES = re.compile("shared memory|semaphore|out of memory|Permission denied|Read-only|No space")


class Cluster:
    """Callers hold the lock in `sharing` while they start or stop it."""

    def __init__(self, folder: Path, *, durable: bool = True) -> None:
        self.folder = folder
        self.durable = durable
        self.home = folder / "database"
        self.data = self.home / "cluster"
        # Not inside the cluster: Windows would stall a recovery for 30 s on the open file.
        self.log = self.home / "server.log"
        self._password = self.home / "password"
        self._settings = self.data / "postgresql.auto.conf"
        self._account = database_account()

    @property
    def url(self) -> str:
        password = _text(self._password).strip()
        if not re.fullmatch(r"[\w-]+", password, re.ASCII):
            raise Damaged(self.folder, "its password file cannot be read")
        return f"postgres://{USER}:{password}@{ports.LOOPBACK}:{self._port()}/postgres"

    @property
    def exists(self) -> bool:
        return self.data.exists()

    @property
    def running(self) -> bool:
        return postmaster.serving(self.data) is not None

    def start(self, *, keep_port: bool) -> None:
        """Have a server ready for connections, whatever state the last one was left in."""
        if self._wait_for_running_server():
            return
        self._let_account_in()
        if not self.exists:
            self._create()
        self._mend_copy()
        self._configure(self._port() if keep_port else ports.free_port(self._port()))
        deadline = time.monotonic() + LEFTOVER_SECONDS
        while (fault := self._launch()) is not None:
            if self._wait_for_running_server():
                return
            # With no room, PostgreSQL may not even be able to log why.
            if shutil.disk_usage(self.data).free < JOURNAL_FILE:
                raise LaunchError(f"The disk that holds {self.folder} is full, so free some space.")
            # The processes of a killed server take a moment to notice and let go.
            if LEFTOVERS.search(fault) and time.monotonic() < deadline:
                time.sleep(0.1)
            elif LEFTOVERS.search(fault) or SHORTAGES.search(fault):
                raise LaunchError(f"PostgreSQL did not start ({fault}); its log is {self.log}.")
            else:
                raise Damaged(self.folder, f"PostgreSQL did not start: {fault}")

    def stop(self) -> None:
        # A server with damaged files may be unable to stop tidily.
        for mode in ("fast", "immediate"):
            if self.running:
                self._pg_ctl("stop", "-m", mode)

    def move_to(self, other: "Cluster") -> None:
        """Stop the server, and hand its files to a data folder that has no cluster."""
        self.stop()
        folders.make(other.home)
        for mine, theirs in ((self._password, other._password), (self.log, other.log)):
            if mine.exists():
                shutil.copy(mine, theirs)
        self.data.rename(other.data)

    @cached_property
    def _programs(self) -> Path:
        if not self.exists:
            return programs.find(self._account, None)
        major = _text(self.data / "PG_VERSION").strip()
        if not major.isdecimal():
            raise Damaged(self.folder, "its PG_VERSION file cannot be read")
        return programs.find(self._account, int(major))

    def _pg_ctl(self, *words: str) -> CompletedProcess[str]:
        """pg_ctl pastes its arguments into a shell command, so paths go in the environment."""
        home = _for_postgresql(self.home)
        paths = {"PGDATA": str(home / self.data.name), "SERVER_LOG": str(home / self.log.name)}
        return self._account.run(self._programs / "pg_ctl", *words, **paths)

    def _mend_copy(self) -> None:
        """A copy of the folder has the copier's ownership and mode, and may lack empty folders."""
        self._account.take(self.data)
        self.data.chmod(0o700)
        for name in EMPTY_FOLDERS:
            folder = self.data / name
            folder.mkdir(parents=True, exist_ok=True)
            self._account.take(folder.parent)
            self._account.take(folder)

    def _wait_for_running_server(self) -> bool:
        deadline = time.monotonic() + RECOVERY_SECONDS
        while found := postmaster.serving(self.data):
            if found.ready:
                return True
            if time.monotonic() > deadline:
                raise LaunchError(f"PostgreSQL is running but not ready; its log is {self.log}.")
            time.sleep(0.05)
        return False

    def _let_account_in(self) -> None:
        if is_root():
            # Never loosen the permissions of a folder that also holds somebody's own files.
            ours = all(
                each.name.startswith(("database", "backups", "server.", SET_ASIDE))
                for each in self.folder.iterdir()
            )
            for each in [self.home, self.folder] if ours else [self.home]:
                each.chmod(each.stat().st_mode | stat.S_IXGRP | stat.S_IXOTH)
        if not self._account.can_enter(self.home):
            raise LaunchError(
                f"PostgreSQL cannot run as root and its own account cannot enter {self.folder}, "
                "so choose another --data-dir, or start as an ordinary user."
            )

    def _create(self) -> None:
        """Build the cluster aside and then move it in, so that half of one is never found."""
        for abandoned in self.home.glob("new-*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        # A killed start may have left its initdb at work, so the name is never used twice.
        aside = self.home / f"new-{secrets.token_hex(4)}"
        folders.make(aside / "cluster")
        with replacing(self._password) as file:
            file.write(secrets.token_urlsafe(24).encode())
        shutil.copy(self._password, aside)
        self._account.take(aside)
        result = self._account.run(
            self._programs / "initdb",
            f"--pgdata={_for_postgresql(aside) / 'cluster'}",
            f"--username={USER}",
            f"--pwfile={_for_postgresql(aside) / 'password'}",
            "--auth=scram-sha-256",
            "--encoding=UTF8",
            "--locale=C",
            f"--lc-ctype={CTYPE}",
            *(["--data-checksums"] if self.durable else ["--no-sync"]),
        )
        if result.returncode == 0:
            (aside / "cluster").rename(self.data)
        shutil.rmtree(aside)
        if result.returncode != 0:
            raise LaunchError(
                f"PostgreSQL could not make a database in {self.folder} ({_fault(result.stdout)})."
            )

    def _port(self) -> int:
        match = re.search(r"^port = '(\d+)'", _text(self._settings), re.MULTILINE)
        return int(match[1]) if match else 0

    def _configure(self, port: int) -> None:
        safe = "on" if self.durable else "off"
        settings = {
            "listen_addresses": ports.LOOPBACK,
            "port": port,
            "unix_socket_directories": "",
            "fsync": safe,
            "synchronous_commit": safe,
            "full_page_writes": safe,
            "max_wal_size": "256MB",
            # Compiling a query takes longer than any query here.
            "jit": "off",
            "timezone": "UTC",
            # A refused statement may hold a pass or a sealed secret.
            "log_min_error_statement": "panic",
            "log_error_verbosity": "terse",
            "log_checkpoints": "off",
        }
        if sys.platform == "darwin":
            # On macOS plain fsync leaves the data in the drive's cache.
            settings["wal_sync_method"] = "fsync_writethrough"
        text = "".join(f"{name} = '{value}'\n" for name, value in settings.items())
        if text != _text(self._settings):
            with replacing(self._settings) as file:
                file.write(text.encode())
        self._account.take(self._settings)

    def _launch(self) -> str | None:
        """Start the server, and say why if it would not."""
        postmaster.clear(self.data)
        if self.log.exists() and self.log.stat().st_size > LOG_LIMIT:
            self.log.replace(self.log.with_suffix(".old.log"))
        self.log.touch(0o600)
        self._account.take(self.log)
        before = self.log.stat().st_size
        result = self._pg_ctl(
            "start",
            f"--log={_variable('SERVER_LOG')}",
            # `postmaster` knows the server by this argument.
            f'--options=-D "{_variable("PGDATA")}"',
            f"--timeout={RECOVERY_SECONDS}",
        )
        if result.returncode == 0:
            return None
        logged = self.log.read_bytes()[before:]
        return _fault(logged.decode(errors="replace") or result.stdout)


def _text(path: Path) -> str:
    """A small file's text. A missing or garbled file is the caller's to judge."""
    return path.read_text("ascii", "replace") if path.exists() else ""


def _for_postgresql(folder: Path) -> Path:
    return windows.for_postgresql(folder) if sys.platform == "win32" else folder


def _variable(name: str) -> str:
    """How the system's shell refers to an environment variable."""
    return f"%{name}%" if sys.platform == "win32" else f"${name}"


def _fault(output: str) -> str:
    match = re.search(r"(?:FATAL|PANIC|error): +(.+)", output)
    return (match[1] if match else output.strip().rpartition("\n")[2]).rstrip(". ")
