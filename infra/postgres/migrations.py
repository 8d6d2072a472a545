"""Bringing a database's schema up to this release."""

from collections.abc import Callable
from typing import TypeVar

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, exc, func, inspect, select, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from infra.database_url import describe
from infra.errors import SetupError
from infra.postgres.connector import DATABASE_FAULTS, Connector, explain
from infra.shipped_files import shipped

T = TypeVar("T")

# Alembic's usual name for it may belong to another application in the same database.
VERSION_TABLE = "bobing_version"

_MIGRATION_LOCK = int.from_bytes(b"bobing")


async def migrate(dsn: str) -> tuple[str | None, str]:
    """Return the schema's revision before and after."""
    return await in_transaction(dsn, _upgrade)


async def require_current_schema(dsn: str) -> None:
    """For commands that use a database but must not change its schema."""
    found, wanted = await in_transaction(dsn, _revisions, accept_standby=True)
    if found != wanted:
        raise SetupError(f"The database at {describe(dsn)} is not up to date. Run: bobing migrate")


async def in_transaction(
    dsn: str, work: Callable[[Connection], T], *, accept_standby: bool = False
) -> T:
    connector = Connector(dsn, assume_pooler=True, accept_standby=accept_standby)
    engine: AsyncEngine = create_async_engine(
        "postgresql+asyncpg://",
        # Unnamed statements, which also work behind a pooler.
        creator=lambda: engine.dialect.loaded_dbapi.connect(
            async_creator_fn=connector.connect,
            prepared_statement_cache_size=0,
            prepared_statement_name_func=lambda: "",
        ),
        poolclass=NullPool,
        hide_parameters=True,
    )
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    except (*DATABASE_FAULTS, exc.DBAPIError) as fault:
        raise SetupError(f"Can't use the database at {describe(dsn)}: {explain(fault)}") from fault
    finally:
        await engine.dispose()


def alembic_config(connection: Connection) -> AlembicConfig:
    config = AlembicConfig(attributes={"connection": connection})
    config.set_main_option("script_location", str(shipped("alembic")).replace("%", "%%"))
    return config


def _upgrade(connection: Connection) -> tuple[str | None, str]:
    # Of servers that start together, one migrates; the others wait, then find nothing to do.
    connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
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
