"""Direct connections to Postgres, for setting a measure up and checking it afterwards."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import asyncpg


@asynccontextmanager
async def connect(url: str) -> AsyncIterator["asyncpg.Connection[Any]"]:
    connection = await asyncpg.connect(url)
    try:
        yield connection
    finally:
        await connection.close()


@asynccontextmanager
async def bulk_loading(url: str) -> AsyncIterator["asyncpg.Connection[Any]"]:
    """This one connection skips foreign keys, which would take most of a load's time."""
    async with connect(url) as connection:
        await connection.execute("SET session_replication_role = replica")
        yield connection


async def settle(url: str) -> None:
    """Do now the housekeeping that a bulk load would otherwise set off in the middle of a run."""
    async with connect(url) as connection:
        await connection.execute("VACUUM ANALYZE")
        await connection.execute("CHECKPOINT")
