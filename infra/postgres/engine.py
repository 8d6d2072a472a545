"""SQLAlchemy's engine, on the connections that a Connector opens."""

from typing import Any

from sqlalchemy import event, exc
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

from infra.postgres.connector import Connector

# A named prepared statement belongs to one session, so a pooler would lose it.
_UNNAMED_STATEMENTS = {"prepared_statement_cache_size": 0, "prepared_statement_name_func": str}


def new_engine(connector: Connector, **options: Any) -> AsyncEngine:
    def connect() -> object:
        naming = _UNNAMED_STATEMENTS if await_(connector.is_behind_pooler()) else {}
        return engine.dialect.loaded_dbapi.connect(async_creator_fn=connector.connect, **naming)

    engine = create_async_engine(
        "postgresql+asyncpg://", creator=connect, hide_parameters=True, **options
    )
    event.listen(engine.sync_engine, "checkout", _replace_all_if_closed)
    return engine


def _replace_all_if_closed(_: object, entry: ConnectionPoolEntry, __: object) -> None:
    """The other connections probably have the same fault, even if they seem open."""
    if entry.driver_connection and entry.driver_connection.is_closed():
        raise exc.InvalidatePoolError
