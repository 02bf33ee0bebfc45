"""Giving Django a database: DATABASE_URL's server, or else the data folder's own."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

import dj_database_url
import django
import psycopg
from django.core.management import call_command
from django.db import Error, connection, connections, transaction
from django.db.migrations import Migration
from django.db.migrations.executor import MigrationExecutor

from config.launcher import folders
from config.launcher.cluster import Cluster
from config.launcher.errors import Damaged, LaunchError
from config.launcher.sharing import private_database

# Any number will do, as long as every process uses the same.
MIGRATION_LOCK = 0x7AB1E
ADDRESS = ("HOST", "PORT", "USER", "PASSWORD", "NAME")
# An internal error, corrupt data, a corrupt index, a missing file and a failed read.
DAMAGE_CODES = {"XX000", "XX001", "XX002", "58P01", "58030"}
# Every refusal but those of a server that is busy, starting or stopping.
DAMAGE_ON_CONNECTING = re.compile(
    r"(FATAL|PANIC): +(?! |sorry, too many|remaining connection|the database system|terminating)"
)


def is_external() -> bool:
    return bool(os.environ.get("DATABASE_URL"))


@contextmanager
def provided(folder: Path) -> Iterator[None]:
    """Point Django's settings at a running database, which may not be migrated."""
    _describe_to_settings(folder)
    if is_external():
        yield
        return
    with private_database(folder) as url:
        # Django's reloader starts a second process, which finds the database here.
        os.environ["DATABASE_URL"] = url
        try:
            # Django may have read its settings before this cluster had an address.
            address: Mapping[str, object] = dj_database_url.parse(url)
            connection.settings_dict.update({key: address[key] for key in ADDRESS})
            yield
        except Exception as error:
            if cause := _damage_behind(error):
                raise Damaged(folder, cause) from error
            raise
        finally:
            del os.environ["DATABASE_URL"]


def set_up_django(folder: Path) -> None:
    """Load the settings and the apps. This needs no database, and makes no folder."""
    _describe_to_settings(folder)
    django.setup()


def _describe_to_settings(folder: Path) -> None:
    os.environ["TABLEMARSHAL_DATA_DIR"] = str(folder)
    if is_external():
        _check_url(os.environ["DATABASE_URL"])
    else:
        os.environ["TABLEMARSHAL_CLUSTER_DIR"] = str(Cluster(folder).home)


@contextmanager
def opened(folder: Path, *, create: bool = True) -> Iterator[None]:
    """Django, set up on a migrated database. Without `create`, there must be a club already."""
    external = is_external()
    with folders.usable(folder):
        if not (create or external or Cluster(folder).exists):
            raise LaunchError(f"There is no club in {folder}, so check --data-dir.")
    try:
        with provided(folders.prepare(folder)):
            django.setup()
            try:
                if external and not create:
                    _require_tables()
                migrate()
                yield
            finally:
                connections.close_all()
    except Error as error:
        raise refusal(error) from error


def find_damage() -> str | None:
    """Have PostgreSQL read every table, which makes it verify each page's checksum."""
    try:
        with connection.cursor() as cursor:
            # An index could give the count without the table being read.
            cursor.execute("SET enable_indexonlyscan = off; SET enable_bitmapscan = off")
            for table in connection.introspection.table_names(cursor):
                cursor.execute(f"SELECT count(*) FROM {connection.ops.quote_name(table)}")
    except Error as error:
        if cause := _damage_behind(error):
            return cause
        raise
    finally:
        connection.close()
    return None


def migrate() -> None:
    with migrating() as pending:
        for each in pending:
            # Django commits a migration before it records it. A kill between the two would
            # leave a database that could never be migrated again.
            with transaction.atomic() if each.atomic else nullcontext():
                call_command("migrate", each.app_label, each.name, verbosity=0, skip_checks=True)


@contextmanager
def migrating() -> Iterator[list[Migration]]:
    """Take this process's turn to migrate, after a backup. Yields what is not yet applied."""
    _connect()
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        executor = MigrationExecutor(connection)
        plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
        if plan and executor.loader.applied_migrations:
            _back_up()
        yield [migration for migration, _ in plan]
    finally:
        # The lock belongs to the session, and ends with it.
        connection.close()


def refusal(error: Error) -> LaunchError:
    return LaunchError(f"The database could not do that ({_reason(error)}).")


def _connect() -> None:
    try:
        connection.ensure_connection()
    except Error as error:
        raise LaunchError(
            f"The database cannot be reached ({_reason(error)}), "
            "so check DATABASE_URL and that its server is running."
        ) from error


def _require_tables() -> None:
    _connect()
    if not MigrationExecutor(connection).loader.applied_migrations:
        raise LaunchError("There is no club in that database, so check DATABASE_URL.")


def _damage_behind(error: BaseException | None) -> str | None:
    """PostgreSQL's words, if this error or one that caused it comes from damaged files."""
    while error:
        if isinstance(error, psycopg.Error):
            # A refused connection has no error code, only text.
            refused = None if error.sqlstate else DAMAGE_ON_CONNECTING.search(str(error))
            if refused or error.sqlstate in DAMAGE_CODES:
                return _reason(error).rpartition("FATAL: ")[2]
        error = error.__cause__
    return None


def _back_up() -> None:
    from games.backups import automatic
    from games.backups.files import BackupError

    try:
        automatic.before_migration()
    except BackupError as error:
        raise LaunchError(str(error)) from error


def _check_url(url: str) -> None:
    try:
        engine = dj_database_url.parse(url).get("ENGINE")
    except ValueError:
        engine = None
    if engine != "django.db.backends.postgresql":
        raise LaunchError("DATABASE_URL must look like postgres://user:password@host:5432/name.")


def _reason(error: Exception) -> str:
    first_line = str(error).strip().partition("\n")[0]
    return " ".join(first_line.removeprefix("connection failed:").split()).rstrip(".")
