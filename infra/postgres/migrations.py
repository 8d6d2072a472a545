"""Bringing a database's schema up to this release."""

import asyncio
from collections.abc import Callable
from typing import Final, TypeVar

import structlog
from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, func, inspect, select, text

from infra.errors import SetupError
from infra.postgres.connector import DATABASE_FAULTS, Connector, explain, sqlstate_of
from infra.postgres.engine import new_engine
from infra.postgres.tables import metadata
from infra.settings.database_url import describe
from infra.shipped_files import shipped

log = structlog.get_logger()

T = TypeVar("T")

# Alembic's usual name for it may belong to another application in the same database.
VERSION_TABLE = "bobing_version"

MIGRATION_LOCK = int.from_bytes(b"bobing")

# While a migration waits for a table, every other use of that table queues behind it.
_LOCK_TIMEOUT: Final = "200 ms"
_SECONDS_BETWEEN_ATTEMPTS: Final = 2.0
_ATTEMPTS_BETWEEN_EQUAL_LOG_LINES: Final = 30
_LOCK_FAILURES: Final = ("55P03", "40P01")  # a lock timeout, a deadlock
# Running servers are left out: they hold a lock only for a moment, and would change the list.
_LOCK_HOLDERS: Final = text("""
    SELECT DISTINCT format(
        '%s (pid %s)', coalesce(nullif(application_name, ''), backend_type, 'a session'), pid
    )
    FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE granted AND database = datid AND datname = current_database()
      AND relation IN (SELECT to_regclass(name) FROM unnest(CAST(:tables AS text[])) AS name)
      AND application_name <> current_setting('application_name')
    ORDER BY 1
""").bindparams(tables=[*metadata.tables, VERSION_TABLE, "alembic_version"])


class _TablesInUse(SetupError):
    """The transaction was rolled back because it couldn't get a lock."""


async def migrate(dsn: str) -> tuple[str | None, str]:
    """Return the schema's revision before and after."""
    return await change_schema(dsn, _upgrade)


async def change_schema(dsn: str, work: Callable[[Connection], T]) -> T:
    """Run `work` alone. For as long as its tables are in use, as by pg_dump, undo it and retry."""

    def alone(connection: Connection) -> T:
        # Of servers that start together, one migrates; the others wait, then find nothing to do.
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
        connection.execute(text(f"SET LOCAL lock_timeout = '{_LOCK_TIMEOUT}'"))
        return work(connection)

    logged, attempts = None, 0
    while True:
        try:
            return await in_transaction(dsn, alone)
        except _TablesInUse:
            holders = await in_transaction(dsn, lambda c: c.scalars(_LOCK_HOLDERS).all())
        if holders not in ([], logged) or attempts % _ATTEMPTS_BETWEEN_EQUAL_LOG_LINES == 0:
            log.warning("the migration will go ahead once its tables are free", waiting_for=holders)
        logged, attempts = holders, attempts + 1
        await asyncio.sleep(_SECONDS_BETWEEN_ATTEMPTS)


async def require_current_schema(dsn: str) -> None:
    """For commands that use a database but must not change its schema."""
    found, wanted = await in_transaction(dsn, _revisions, accept_standby=True)
    if found != wanted:
        raise SetupError(f"The database at {describe(dsn)} is not up to date. Run: bobing migrate")


async def in_transaction(
    dsn: str, work: Callable[[Connection], T], *, accept_standby: bool = False
) -> T:
    connector = Connector(dsn, assume_pooler=True, accept_standby=accept_standby)
    engine = new_engine(connector, poolclass=NullPool)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    except DATABASE_FAULTS as fault:
        error = _TablesInUse if sqlstate_of(fault) in _LOCK_FAILURES else SetupError
        raise error(f"Can't use the database at {describe(dsn)}: {explain(fault)}") from fault
    finally:
        await engine.dispose()


def alembic_config(connection: Connection) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("alembic")).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> tuple[str | None, str]:
    found, wanted = _revisions(connection)
    if _uses_old_version_table(connection):
        # Renamed, so that it keeps its grants. The index's name could clash too.
        connection.execute(text(f"ALTER TABLE alembic_version RENAME TO {VERSION_TABLE}"))
        connection.execute(text(f"ALTER INDEX alembic_version_pkc RENAME TO {VERSION_TABLE}_pkc"))
    if found != wanted:
        command.upgrade(alembic_config(connection), wanted)
    return found, wanted


def _revisions(connection: Connection) -> tuple[str | None, str]:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    known = [script.revision for script in scripts.walk_revisions()]
    context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
    found = "0001" if _uses_old_version_table(connection) else context.get_current_revision()
    if found is not None and found not in known:
        raise SetupError(
            f"The database is at schema {found}, newer than this bobing's {known[0]}. "
            "Upgrade bobing."
        )
    return found, known[0]


def _uses_old_version_table(connection: Connection) -> bool:
    """Schema 0001 kept its revision in `alembic_version`. Its trigger proves the row is ours."""
    tables = inspect(connection)
    return bool(
        tables.has_table("alembic_version")
        and not tables.has_table(VERSION_TABLE)
        and connection.scalar(select(func.to_regproc("refuse_to_shorten_a_log").is_not(None)))
        and connection.scalar(text("SELECT true FROM alembic_version WHERE version_num = '0001'"))
    )
