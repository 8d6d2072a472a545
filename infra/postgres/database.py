"""Single statements against Postgres: bounded in time, and safe from cancellation."""

from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, closing, nullcontext
from functools import partial
from typing import Any, Final
from weakref import WeakSet

from sqlalchemy import Executable, event, func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

from domain.messages import say
from infra import clock
from infra.errors import Unavailable
from infra.postgres.breaker import Breaker
from infra.postgres.connection import Connection
from infra.postgres.connector import Connector
from infra.postgres.engine import DriverStatement, driver_of, new_engine
from infra.postgres.faults import Faults, TimedOut
from infra.postgres.slots import Slots
from infra.postgres.transaction import Parameters, Rows, Transaction
from infra.tasks import Tasks

STATEMENT_TIMEOUT: Final = 3.0

_CONNECTIONS: Final = 8
# Connections reserved for `urgent` statements: the batches of appends and of head reads.
_RESERVED: Final = 2

# Postgres goes on waiting for a synchronous standby after its client has gone, and behind a pooler
# for a lock too. So either counts as an outage, or abandoned statements would use up its
# connections.
_READ_PROBE: Final = text(
    "DO $$ BEGIN SET LOCAL lock_timeout = 500; LOCK rooms, entries IN ACCESS SHARE MODE; END $$"
)
_WRITE_PROBE: Final = text("""
    DO $$ BEGIN
        SET LOCAL lock_timeout = 500;
        LOCK rooms, entries IN ROW EXCLUSIVE MODE;
        IF EXISTS (
            SELECT FROM pg_stat_activity
            WHERE wait_event = 'SyncRep' AND query_start < now() - interval '2 s'
        ) THEN
            RAISE lock_not_available USING MESSAGE = 'commits wait for a synchronous standby';
        END IF;
    END $$
""")
# Postgres would plan a small batch of appends afresh each time, which costs nearly as much as
# running it. A plan that is kept should use indexes even if the tables were small when it was made.
# That setting inflates the estimates of statements that need a scan, which would set off the JIT.
_PLAN_ONCE: Final = (
    "SET plan_cache_mode = force_generic_plan; SET enable_seqscan = off; SET jit = off"
)
_BEGIN: Final = text("BEGIN")
_ROLLBACK: Final = text("ROLLBACK")
# So that a process that freezes, or loses its network, doesn't keep its locks.
_ABORT_IF_ABANDONED: Final = text("SET LOCAL idle_in_transaction_session_timeout = '30s'")
_TIME: Final = select(func.clock_timestamp())


class Database:
    def __init__(
        self, dsn: str, *, assume_pooler: bool = False, accept_standby: bool = False
    ) -> None:
        self._engine = new_engine(
            Connector(dsn, assume_pooler=assume_pooler, accept_standby=accept_standby),
            isolation_level="AUTOCOMMIT",
            pool_size=_CONNECTIONS,
            max_overflow=2,  # for the breakers' probes
            pool_use_lifo=True,
            pool_reset_on_return=None,
        )
        event.listen(self._engine.sync_engine, "connect", self._set_up, insert=True)
        self._connections: WeakSet[Connection] = WeakSet()
        # Statements queue here and not in the pool, so that a breaker can turn them all away.
        self._slots = Slots(_CONNECTIONS)
        self._non_urgent_slots = Slots(_CONNECTIONS - _RESERVED)
        # Whoever holds a transaction also reads, on other connections. Some must be left for that.
        self._transaction_slots = Slots(2)
        self._tasks = Tasks()
        self._read_breaker = Breaker(
            lambda: self._tasks.shield(self._attempt(_READ_PROBE)),
            say("The database can't be reached."),
        )
        self._write_breaker = Breaker(
            lambda: self._tasks.shield(self._attempt(_WRITE_PROBE)),
            say("The database takes no writes."),
        )
        self.faults = Faults(self._read_breaker, self._write_breaker)

    @property
    def connections_in_use(self) -> int:
        pool: Any = self._engine.pool
        return int(pool.checkedout())

    async def read(
        self,
        statement: Executable,
        parameters: Parameters = None,
        *,
        urgent: bool = False,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        """An `urgent` statement may use the reserved connections.

        It must come from a task that no request can cancel, such as a Batcher's.
        """
        run = partial(self._run, self._read_breaker, statement, parameters, urgent, seconds)
        return await _retrying_once(run)

    async def write(
        self,
        statement: Executable | DriverStatement,
        parameters: Parameters = None,
        *,
        urgent: bool = False,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        """Run a statement once, as its own transaction. After Unavailable it may have committed."""
        return await self._run(self._write_breaker, statement, parameters, urgent, seconds)

    async def write_with_retry(
        self, statement: Executable, parameters: Parameters = None, *, urgent: bool = False
    ) -> Rows:
        """For a statement that is idempotent."""
        return await _retrying_once(partial(self.write, statement, parameters, urgent=urgent))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Keep one connection for several statements. Unless committed, they are rolled back."""
        async with self._transaction_slots, self._non_urgent_slots, self._slots:
            await self._write_breaker.admit()
            connection, driver = await self._connect()
            transaction = Transaction(partial(self._execute, connection, driver), self._tasks)
            try:
                await transaction.execute(_BEGIN)
                await transaction.execute(_ABORT_IF_ABANDONED)
                yield transaction
            finally:
                await self._tasks.shield(_end(transaction, connection, driver))

    async def synchronise_clock(self) -> None:
        asked = clock.uptime()
        [(database_time,)] = await self.read(_TIME)
        clock.synchronise(database_time, asked)

    async def close(self) -> None:
        self._read_breaker.stop()
        self._write_breaker.stop()
        await self._tasks.wait(0.1)
        for connection in self._connections:
            connection.terminate()
        await self._tasks.cancel()
        await self._engine.dispose()

    def _set_up(self, _: object, entry: ConnectionPoolEntry) -> None:
        driver = driver_of(entry)
        self._connections.add(driver)
        driver.set_deadline(STATEMENT_TIMEOUT)  # SQLAlchemy's own first queries have none.
        if not driver.behind_pooler:
            await_(driver.execute(_PLAN_ONCE))

    async def _run(
        self,
        breaker: Breaker,
        statement: Executable | DriverStatement,
        parameters: Parameters,
        urgent: bool,
        seconds: float,
    ) -> Rows:
        async def run() -> Rows:
            async with nullcontext() if urgent else self._non_urgent_slots, self._slots:
                await breaker.admit()
                return await self._attempt(statement, parameters, seconds)

        # Cancelling a statement could end its wait for a synchronous standby, and so expose a
        # commit that a failover would lose. It therefore runs on if its caller is cancelled.
        return await (run() if urgent else self._tasks.shield(run()))

    async def _attempt(
        self,
        statement: Executable | DriverStatement,
        parameters: Parameters = None,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        if isinstance(statement, DriverStatement):
            with self.faults.translated():
                pooled = await self._engine.raw_connection()
            with closing(pooled), self.faults.translated(driver := driver_of(pooled)):
                return await driver.within(seconds, partial(statement.fetch, driver, parameters))
        connection, driver = await self._connect()
        try:
            return await self._execute(connection, driver, statement, parameters, seconds)
        finally:
            await connection.close()

    async def _connect(self) -> tuple[AsyncConnection, Connection]:
        with self.faults.translated():
            connection = await self._engine.connect()
        return connection, driver_of(await connection.get_raw_connection())

    async def _execute(
        self,
        connection: AsyncConnection,
        driver: Connection,
        statement: Executable,
        parameters: Parameters,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        with self.faults.translated(driver):
            result = await driver.within(
                seconds, partial(connection.execute, statement, parameters)
            )
        return result.all() if result.returns_rows else []


async def _retrying_once(run: Callable[[], Coroutine[Any, Any, Rows]]) -> Rows:
    """An idle connection may have died unnoticed."""
    try:
        return await run()
    except TimedOut:
        raise
    except Unavailable:
        return await run()


async def _end(transaction: Transaction, connection: AsyncConnection, driver: Connection) -> None:
    try:
        await transaction.wait_until_idle()
        if not driver.is_closed() and driver.is_in_transaction():
            await transaction.execute(_ROLLBACK)
    except Unavailable:
        driver.terminate()
    finally:
        await connection.close()
