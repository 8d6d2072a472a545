"""Bringing a database's schema up to this release."""

from collections.abc import Callable
from typing import TypeVar

from alembic import command
from alembic.config import Config as AlembicConfig
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, NullPool, func, select

from infra.database_url import describe
from infra.errors import SetupError
from infra.postgres.database import DATABASE_FAULTS, create_engine, explain
from infra.shipped_files import shipped

T = TypeVar("T")

_MIGRATION_LOCK = int.from_bytes(b"bobing")


async def migrate(dsn: str) -> tuple[str | None, str]:
    """Return the schema's revision before and after."""
    return await in_transaction(dsn, _upgrade)


async def require_current_schema(dsn: str) -> None:
    """For commands that use a database but must not change its schema."""
    found, wanted = await in_transaction(dsn, _revisions)
    if found != wanted:
        raise SetupError(f"The database at {describe(dsn)} is not up to date. Run: bobing migrate")


async def in_transaction(dsn: str, work: Callable[[Connection], T]) -> T:
    engine = create_engine(dsn, pooled=True, poolclass=NullPool)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(work)
    except DATABASE_FAULTS as fault:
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
    if found != wanted:
        command.upgrade(alembic_config(connection), wanted)
    return found, wanted


def _revisions(connection: Connection) -> tuple[str | None, str]:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    known = [script.revision for script in scripts.walk_revisions()]
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise SetupError(
            f"The database is at schema {found}, newer than this bobing's {known[0]}. "
            "Upgrade bobing."
        )
    return found, known[0]
