"""SQLAlchemy's engine, on the connections that a Connector opens."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Select, event, exc
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry, ManagesConnection
from sqlalchemy.util import await_

from infra.postgres.connection import Connection
from infra.postgres.connector import Connector
from infra.postgres.transaction import Parameters

# A named prepared statement belongs to one session, so a pooler would lose it.
_UNNAMED_STATEMENTS = {
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}


class DriverStatement:
    """A statement that runs on asyncpg's connection, without SQLAlchemy's work for each execution.

    Its parameters get no type processing, and can't expand as those of `in_([…])` do.
    """

    def __init__(self, statement: Select[Any, Any]) -> None:
        compiled = statement.compile(dialect=dialect())  # type: ignore[no-untyped-call]
        assert not compiled.post_compile_params
        self._sql = compiled.string
        self._constants = {
            name: x.value for x, name in compiled.bind_names.items() if not x.required
        }
        self._names = compiled.positiontup or ()

    async def fetch(self, driver: Connection, parameters: Parameters) -> Sequence[Any]:
        values = {**self._constants, **(parameters or {})}
        return await driver.fetch(self._sql, *[values[name] for name in self._names])


def new_engine(connector: Connector, **options: Any) -> AsyncEngine:
    def connect() -> object:
        naming = _UNNAMED_STATEMENTS if await_(connector.is_behind_pooler()) else {}
        return engine.dialect.loaded_dbapi.connect(async_creator_fn=connector.connect, **naming)

    engine = create_async_engine(
        "postgresql+asyncpg://", creator=connect, hide_parameters=True, **options
    )
    event.listen(engine.sync_engine, "checkout", _replace_all_if_closed)
    return engine


def driver_of(pooled: ManagesConnection) -> Connection:
    driver = pooled.driver_connection
    assert isinstance(driver, Connection)
    return driver


def _replace_all_if_closed(_: object, entry: ConnectionPoolEntry, __: object) -> None:
    """The other connections probably have the same fault, even if they seem open."""
    if driver_of(entry).is_closed():
        raise exc.InvalidatePoolError
