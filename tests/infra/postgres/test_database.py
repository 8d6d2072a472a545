import asyncio
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from sqlalchemy import func, select, text

from infra.errors import Unavailable
from infra.postgres.batcher import Batcher
from infra.postgres.database import Database
from infra.postgres.engine import DriverStatement
from tests.chaos.proxy import Proxy
from tests.postgres import fresh_database, query

PROCESS_ID = select(func.pg_backend_pid())


@pytest.fixture
async def connect():
    opened = []
    yield lambda url: opened.append(Database(url)) or opened[-1]
    for database in opened:
        await database.close()


async def test_a_statement_that_overruns_fails_alone(connect, migrated):
    database = connect(migrated)

    slow, beside_it = await asyncio.gather(
        database.write(select(func.pg_sleep(60)), seconds=0.1),
        database.write(select(func.pg_sleep(1.5), func.pg_backend_pid())),
        return_exceptions=True,
    )

    assert "took too long" in str(slow)
    assert (await database.read(PROCESS_ID))[0][0] == beside_it[0][1]
    assert not query(
        migrated,
        "SELECT true FROM pg_stat_activity "
        "WHERE wait_event = 'PgSleep' AND datname = current_database()",
    )


async def test_a_batch_that_hangs_does_not_hold_up_the_next():
    released = asyncio.Event()

    async def run(items):
        if items == ["slow"]:
            await released.wait()
        return items

    batcher = Batcher(run, max_size=1)
    slow = batcher.submit("slow")

    assert await batcher.submit("quick") == "quick"
    released.set()
    assert await slow == "slow"


async def test_the_second_host_is_used_if_the_first_is_silent(connect, migrated):
    with closing(Proxy(migrated)) as silent, closing(Proxy(migrated)) as answering:
        silent.stall()
        first, second = urlsplit(silent.url), urlsplit(answering.url)
        both = first._replace(netloc=f"{first.netloc},127.0.0.1:{second.port}").geturl()

        assert await connect(f"{both}&connect_timeout=1").read(PROCESS_ID)


async def test_a_connection_that_cannot_write_is_replaced(connect, migrated):
    database = connect(migrated)
    await database.write(text("SET default_transaction_read_only = on"))
    write = text("DELETE FROM signing_keys")

    with pytest.raises(Unavailable, match="read-only"):
        await database.write(write)
    assert await database.write(write) == []


async def test_options_override_the_url_as_in_psql(connect, migrated):
    with closing(Proxy(migrated)) as real, closing(Proxy(migrated)) as refusing:
        refusing.refuse()
        parts = urlsplit(refusing.url)
        options = f"port={urlsplit(real.url).port}&dbname={parts.path[1:]}&application_name=party"
        url = parts._replace(path="/nowhere", query=f"{parts.query}&{options}").geturl()

        rows = await connect(url).write(select(func.current_setting("application_name")))

    assert rows[0][0] == "party"


@pytest.mark.parametrize("statement", [PROCESS_ID, DriverStatement(PROCESS_ID)])
async def test_a_refusal_to_reconnect_is_unavailable_on_either_path(connect, postgres, statement):
    with fresh_database(postgres) as url:
        database = connect(url)
        assert await database.write(statement)

    for _ in range(3):  # The first may only find that its connection has closed.
        with pytest.raises(Unavailable, match="can't be reached"):
            await database.write(statement)
