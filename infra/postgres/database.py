"""Single statements against Postgres: bounded in time, and safe from cancellation.

SQLAlchemy builds and compiles the statements, and they run directly on asyncpg's connections.
"""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import lru_cache, partial
from typing import Any, Final, NamedTuple

import structlog
from cachetools import TTLCache
from sqlalchemy import ClauseElement, func, select, text
from sqlalchemy.dialects.postgresql.asyncpg import dialect
from sqlalchemy.sql.compiler import SQLCompiler

from domain.messages import say
from infra import clock
from infra.errors import Unavailable
from infra.postgres.breaker import Breaker
from infra.postgres.connector import DATABASE_FAULTS, Connection, Connector, explain
from infra.postgres.pool import Pool, Slots
from infra.tasks import Tasks

log = structlog.get_logger()

STATEMENT_TIMEOUT: Final = 3.0

# How long past its own timeout Postgres has to report it, before the connection counts as dead.
_TIMEOUT_MARGIN: Final = 0.5
_SECONDS_BETWEEN_EQUAL_LOG_LINES: Final = 10

# SQLSTATE classes caused by the statement's own data: bad value, constraint, limit, trigger.
_REJECTIONS: Final = ("22", "23", "54", "P0")
# After these the connection is still good: a deadlock, no disk or memory, a lock or statement
# timeout.
_STATEMENT_FAILURES: Final = ("40", "53100", "53200", "55P03", "57014")
_QUERY_CANCELED: Final = "57014"
_PUBLIC_CAUSES: Final = {
    "25006": say("The database is read-only."),
    "53100": say("The database's disk is full."),
    _QUERY_CANCELED: say("The database took too long."),
}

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
_COMMIT: Final = text("COMMIT")
_ROLLBACK: Final = text("ROLLBACK")
# So that a process that freezes, or loses its network, doesn't keep its locks.
_ABORT_IF_ABANDONED: Final = text("SET LOCAL idle_in_transaction_session_timeout = '30s'")
_TIME: Final = select(func.clock_timestamp())
_DIALECT: Final = dialect()  # type: ignore[no-untyped-call]

Rows = Sequence[Any]
Parameters = Mapping[str, Any] | None


class Rejected(Exception):
    """Postgres refused the statement for its data, so it certainly changed nothing."""

    def __init__(self, sqlstate: str) -> None:
        super().__init__(sqlstate)
        self.sqlstate = sqlstate


class _TimedOut(Unavailable):
    """Postgres stopped the statement for running too long, as it would again."""


class Transaction:
    """Runs statements in turn on one connection. Cancelling a caller doesn't stop a statement."""

    def __init__(
        self, run: Callable[[ClauseElement, Parameters], Coroutine[Any, Any, Rows]], tasks: Tasks
    ) -> None:
        self._run = run
        self._tasks = tasks
        self._one_at_a_time = asyncio.Lock()

    async def execute(self, statement: ClauseElement, parameters: Parameters = None) -> Rows:
        return await self._tasks.shield(self._run_in_turn(statement, parameters))

    async def execute_and_commit(self, statement: ClauseElement, parameters: Parameters) -> Rows:
        """After Unavailable it may have committed."""
        rows = await self.execute(statement, parameters)
        await self.execute(_COMMIT)
        return rows

    async def wait_until_idle(self) -> None:
        async with self._one_at_a_time:
            pass

    async def _run_in_turn(self, statement: ClauseElement, parameters: Parameters) -> Rows:
        async with self._one_at_a_time:
            return await self._run(statement, parameters)


class Database:
    def __init__(
        self, dsn: str, *, assume_pooler: bool = False, accept_standby: bool = False
    ) -> None:
        self._connector = Connector(dsn, assume_pooler=assume_pooler, accept_standby=accept_standby)
        self._pool = Pool(self._connect)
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
        self.last_failed_at = ""  # the instant at which a statement last ended in Unavailable
        self._reachable = True
        self._logged: TTLCache[str, None] = TTLCache(32, _SECONDS_BETWEEN_EQUAL_LOG_LINES)

    @property
    def connections_in_use(self) -> int:
        return len(self._pool.in_use)

    async def execute(
        self,
        statement: ClauseElement,
        parameters: Parameters = None,
        *,
        urgent: bool = False,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        """Run a statement once, as its own transaction. After Unavailable it may have committed.

        An `urgent` one may use the reserved connections. It must come from a task that no request
        can cancel, such as a Batcher's.
        """
        if urgent:
            return await self._run(statement, parameters, seconds)
        # Cancelling a statement could end its wait for a synchronous standby, and so expose a
        # commit that a failover would lose. It therefore runs on if its caller is cancelled.
        return await self._tasks.shield(self._queue_and_run(statement, parameters, seconds))

    async def execute_with_retry(
        self, statement: ClauseElement, parameters: Parameters = None, *, urgent: bool = False
    ) -> Rows:
        """Run an idempotent statement, retrying once in case an idle connection had died."""
        try:
            return await self.execute(statement, parameters, urgent=urgent)
        except _TimedOut:
            raise
        except Unavailable:
            return await self.execute(statement, parameters, urgent=urgent)

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator["Transaction"]:
        """Keep one connection for several statements. Unless committed, they are rolled back."""
        async with self._transaction_slots, self._pool.non_urgent_slots, self._pool.slots:
            await self._write_breaker.admit()
            connection = await self._take_connection()
            transaction = Transaction(partial(self._fetch_rows, connection), self._tasks)
            try:
                await transaction.execute(_BEGIN)
                await transaction.execute(_ABORT_IF_ABANDONED)
                yield transaction
            finally:
                await self._tasks.shield(self._end_transaction(transaction, connection))

    async def synchronise_clock(self) -> None:
        asked = clock.uptime()
        [(database_time,)] = await self.execute(_TIME)
        clock.synchronise(database_time, asked)

    async def close(self) -> None:
        self._read_breaker.stop()
        self._write_breaker.stop()
        await self._tasks.wait(0.1)
        self._pool.close()
        await self._tasks.cancel()

    async def _connect(self) -> Connection:
        connection = await self._connector.connect()
        try:
            await connection.set_type_codec("uuid", schema="pg_catalog", encoder=str, decoder=str)
            if not connection.behind_pooler:
                await connection.execute(_PLAN_ONCE, timeout=STATEMENT_TIMEOUT)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _queue_and_run(
        self, statement: ClauseElement, parameters: Parameters, seconds: float
    ) -> Rows:
        async with self._pool.non_urgent_slots:
            return await self._run(statement, parameters, seconds)

    async def _run(self, statement: ClauseElement, parameters: Parameters, seconds: float) -> Rows:
        async with self._pool.slots:
            await (
                self._write_breaker if _compile(statement).writes else self._read_breaker
            ).admit()
            return await self._attempt(statement, parameters, seconds)

    async def _attempt(
        self,
        statement: ClauseElement,
        parameters: Parameters = None,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        connection = await self._take_connection()
        try:
            return await self._fetch_rows(connection, statement, parameters, seconds)
        finally:
            self._pool.give_back(connection)

    async def _take_connection(self) -> Connection:
        try:
            return await self._pool.take()
        except DATABASE_FAULTS as fault:
            raise self._handle(fault, None) from fault

    async def _end_transaction(self, transaction: Transaction, connection: Connection) -> None:
        try:
            await transaction.wait_until_idle()
            if not connection.is_closed() and connection.is_in_transaction():
                await transaction.execute(_ROLLBACK)
        except Unavailable:
            self._pool.discard(connection)
        finally:
            self._pool.give_back(connection)

    async def _fetch_rows(
        self,
        connection: Connection,
        statement: ClauseElement,
        parameters: Parameters,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        compiled = _compile(statement)
        values = {**compiled.constants, **(parameters or {})}
        arguments = [values[name] for name in compiled.parameter_names]
        try:
            rows = await _fetch(connection, compiled.sql, arguments, seconds)
        except DATABASE_FAULTS as fault:
            raise self._handle(fault, connection) from fault
        except BaseException:
            self._pool.discard(connection)
            raise
        if not self._reachable:
            log.warning("database available again")
            self._reachable = True
            self._logged.clear()
        return rows

    def _handle(self, fault: Exception, connection: Connection | None) -> Exception:
        """Discard the connection if it is bad, log the fault, and return the exception to raise."""
        sqlstate = getattr(fault, "sqlstate", None) or ""
        if connection and sqlstate.startswith(_REJECTIONS + _STATEMENT_FAILURES):
            if sqlstate.startswith(_REJECTIONS):
                return Rejected(sqlstate)
        else:
            self._reachable = False
            if connection:
                self._pool.discard(connection)
        self.last_failed_at = clock.this_instant()
        if (cause := explain(fault)) not in self._logged:
            self._logged[cause] = None
            log.error("database unavailable", cause=cause)
        if sqlstate == _QUERY_CANCELED or isinstance(fault, TimeoutError):
            # If only this statement was slow, the first probes reset them.
            self._read_breaker.trip()
            self._write_breaker.trip()
        message = _PUBLIC_CAUSES.get(sqlstate, say("The database can't be reached."))
        return _TimedOut(message) if sqlstate == _QUERY_CANCELED else Unavailable(message)


async def _fetch(connection: Connection, sql: str, arguments: list[Any], seconds: float) -> Rows:
    """Postgres enforces the timeout. If it says nothing, the connection is closed at our end."""
    loop = asyncio.get_running_loop()
    deadline = loop.call_later(seconds + _TIMEOUT_MARGIN, connection.terminate)
    try:
        # Behind a pooler, a setting would leak to the other clients of that session.
        if connection.statement_timeout != seconds and not connection.behind_pooler:
            await connection.execute(f"SET statement_timeout = {seconds * 1000:.0f}")
            connection.statement_timeout = seconds
        return await connection.fetch(sql, *arguments)
    except Exception as error:
        # What asyncpg raises for a closed connection depends on how far the statement had got.
        if connection.is_closed() and loop.time() >= deadline.when() - _TIMEOUT_MARGIN:
            raise TimeoutError from error
        raise
    finally:
        deadline.cancel()


class _Compiled(NamedTuple):
    sql: str
    parameter_names: Sequence[str]  # in the order of $1, $2 and so on
    constants: Mapping[str, Any]  # the parameters whose values are part of the statement
    writes: bool


@lru_cache(maxsize=64)
def _compile(statement: ClauseElement) -> _Compiled:
    compiled = statement.compile(dialect=_DIALECT)
    assert isinstance(compiled, SQLCompiler)
    constants = {
        name: x.effective_value for x, name in compiled.bind_names.items() if not x.required
    }
    writes = bool(re.search(r"\b(INSERT|UPDATE|DELETE)\b", compiled.string))
    return _Compiled(compiled.string, compiled.positiontup or (), constants, writes)
