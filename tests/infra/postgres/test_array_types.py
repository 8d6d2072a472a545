"""No connection sends asyncpg's query for types, which stalls behind a transaction pooler."""

import pkgutil
from datetime import UTC, datetime
from importlib import import_module
from uuid import UUID

import asyncpg
import pytest
from sqlalchemy import Select, TextClause, UpdateBase, text

import infra.store
from infra.postgres.connector import Connector
from infra.postgres.database import Database
from infra.postgres.migrations import in_transaction, migrate
from infra.store import statements as store
from tests.released.recorded import restore

ARRAYS = {
    "boolean": [True, None],
    "bytea": [b"\x00\xff"],
    "smallint": [-1],
    "integer": [2**31 - 1, None],
    "bigint": [2**40],
    "float8": [0.5],
    "text": ['阿明, "\\"'],
    "varchar": ["Mei"],
    "timestamptz": [datetime(2027, 9, 15, 12, tzinfo=UTC), None],
    "uuid": ["12345678-1234-4234-8234-123456789abc", None],
}


@pytest.fixture
def looked_up(monkeypatch):
    """The OIDs that asyncpg has asked Postgres about. Its query logger doesn't report these."""
    oids, look_up = [], asyncpg.Connection._introspect_types

    def spy(connection, wanted, timeout):
        oids.extend(wanted)
        return look_up(connection, wanted, timeout)

    monkeypatch.setattr(asyncpg.Connection, "_introspect_types", spy)
    return oids


@pytest.fixture(params=[False, True], ids=["direct", "pooled"])
async def pool(migrated, request):
    database = Database(migrated, assume_pooler=request.param)
    yield database
    await database.close()


def statements_of_the_store():
    for module in pkgutil.walk_packages(infra.store.__path__, "infra.store."):
        for value in vars(import_module(module.name)).values():
            members = value.values() if isinstance(value, dict) else [value]
            yield from (x for x in members if isinstance(x, Select | UpdateBase | TextClause))


async def test_an_undeclared_type_would_be_noticed(migrated, looked_up):
    connection = await Connector(migrated).connect()
    await connection.fetch("SELECT '{}'::point[]")
    await connection.close()

    assert looked_up == [1017]


async def test_no_statement_of_the_store_needs_a_look_up(pool, looked_up):
    statements = {str(x.compile(pool._engine.sync_engine)) for x in statements_of_the_store()}
    statements |= {store.APPEND._sql, store.PLAIN_APPEND._sql}
    connection, driver = await pool._connect()
    for sql in statements:
        await driver.prepare(sql)
    await connection.close()

    assert any("INSERT INTO entries" in sql for sql in statements)
    assert looked_up == []


async def test_arrays_come_back_as_they_were_sent(pool, looked_up):
    for name, values in ARRAYS.items():
        rows = await pool.read(text(f"SELECT CAST(:values AS {name}[])"), {"values": values})
        assert [str(x) if isinstance(x, UUID) else x for x in rows[0][0]] == values

    assert looked_up == []


async def test_a_connection_like_the_listeners_needs_no_look_up(migrated, looked_up):
    connection = await Connector(migrated, assume_pooler=True).connect()
    await connection.fetch("SELECT $1::integer[]", [1])
    await connection.close()

    assert looked_up == []


async def test_a_migration_needs_no_look_up(database, looked_up):
    await restore(database)

    await migrate(database)
    await in_transaction(database, lambda c: c.scalar(text("SELECT '{1}'::integer[]")))

    assert looked_up == []
