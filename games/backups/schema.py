"""The club's tables as the database has them now: listing, removing and migrating them."""

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.backups.manifest import LAPTOP_TABLES

APPS = ("games", "rosters")
_PREFIXES = tuple(f"{app}_" for app in APPS)
# What migrations make besides tables. Each name must start with its app's, as a table's does.
_FUNCTIONS_AND_COLLATIONS = """
    SELECT 'FUNCTION', proname, oid::regprocedure::text FROM pg_proc
    WHERE pronamespace = to_regnamespace(quote_ident(current_schema()))
    UNION ALL
    SELECT 'COLLATION', collname, quote_ident(collname) FROM pg_collation
    WHERE collnamespace = to_regnamespace(quote_ident(current_schema()))
"""


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def tables() -> list[str]:
    return [name for name in connection.introspection.table_names() if name.startswith(_PREFIXES)]


def club_tables() -> list[str]:
    return [table for table in tables() if table not in LAPTOP_TABLES]


def is_empty() -> bool:
    with connection.cursor() as cursor:
        for table in club_tables():
            cursor.execute(f"SELECT FROM {quoted(table)} LIMIT 1")
            if cursor.rowcount:
                return False
    return True


def latest_migrations() -> dict[str, str]:
    applied = sorted(MigrationRecorder(connection).applied_migrations())
    return {app: name for app, name in applied if app in APPS}


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def last_ids() -> dict[str, int]:
    """The latest id that each sequence has given."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT sequencename, last_value FROM pg_sequences "
            "WHERE schemaname = current_schema() AND last_value IS NOT NULL"
        )
        return {name: last for name, last in cursor if name.startswith(_PREFIXES)}


def skip_ids(used: dict[str, int]) -> None:
    """Give no new row an id in `used`, so that an old address never opens another game."""
    with connection.cursor() as cursor:
        for name, last in used.items():
            cursor.execute(
                "SELECT setval(sequence, greatest(nextval(sequence) - 1, %s)) "
                "FROM to_regclass(%s) AS sequence WHERE sequence IS NOT NULL",
                [last, quoted(name)],
            )


def _objects() -> list[str]:
    """Everything that the migrations made, named as SQL names it: `TABLE "games_game"`."""
    with connection.cursor() as cursor:
        cursor.execute(_FUNCTIONS_AND_COLLATIONS)
        others = [f"{kind} {sql}" for kind, name, sql in cursor if name.startswith(_PREFIXES)]
    return [*(f"TABLE {quoted(table)}" for table in tables()), *others]


def clear(*, move_to: str = "") -> None:
    """Go back to before the first migration, by dropping everything or moving it to a new schema.

    Neither reads a row, so both work on damaged tables.
    """
    with connection.cursor() as cursor:
        if move_to:
            cursor.execute(f"CREATE SCHEMA {quoted(move_to)}")
        for each in _objects():
            if move_to:
                cursor.execute(f"ALTER {each} SET SCHEMA {quoted(move_to)}")
            else:
                cursor.execute(f"DROP {each} CASCADE")
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.migration_qs.filter(app__in=APPS).delete()


def migrate(targets: dict[str, str] | None = None) -> list[type[Model]]:
    """Migrate forward to `targets`, or else all the way, and give the models as they then are."""

    def after_each(action: str, *_: object) -> None:
        # These migrations share one transaction, and PostgreSQL will not alter a table while
        # checks that an earlier one deferred are waiting.
        if action == "apply_success":
            connection.check_constraints()

    executor = MigrationExecutor(connection, after_each)
    state = executor.migrate(
        executor.loader.graph.leaf_nodes() if targets is None else list(targets.items())
    )
    return list(state.apps.get_models(include_auto_created=True))
