"""Single statements against Postgres: bounded in time, and safe from cancellation."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from typing import Any, Final
from weakref import WeakSet

import asyncpg
import structlog
from sqlalchemy import Executable, Row, event, exc, text
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from infra.errors import Unavailable
from infra.postgres.breaker import Breaker
from infra.tasks import Tasks

log = structlog.get_logger()

CONNECT_TIMEOUT: Final = 3.0
STATEMENT_TIMEOUT: Final = 3.0
DATABASE_FAULTS: Final = (
    OSError,
    exc.DBAPIError,
    exc.TimeoutError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
)

_POOL_SIZE: Final = 8
# Connections reserved for `urgent` statements: the batches of appends and of head reads.
_RESERVED: Final = 2
_QUEUE_TIMEOUT: Final = 10.0
# SQLSTATE classes caused by the statement's own data: bad value, constraint, limit, trigger.
_REJECTIONS: Final = ("22", "23", "54", "P0")
# Postgres goes on waiting for a lock after its client has hung up. So a long lock counts as an
# outage, or abandoned statements would pile up behind it until no connection was left.
_PROBE: Final = text(
    "DO $$ BEGIN SET LOCAL lock_timeout = 500; LOCK rooms, entries IN ROW EXCLUSIVE MODE; END $$"
)

Rows = Sequence[Row[*tuple[Any, ...]]]


class Rejected(Exception):
    """Postgres refused the statement for its data, so it certainly changed nothing."""

    def __init__(self, sqlstate: str) -> None:
        super().__init__(sqlstate)
        self.sqlstate = sqlstate


class Database:
    def __init__(self, dsn: str, *, pooled: bool = False) -> None:
        self._engine = create_engine(
            dsn, pooled=pooled, isolation_level="AUTOCOMMIT", pool_size=_POOL_SIZE, max_overflow=0
        )
        self._ordinary = asyncio.Semaphore(_POOL_SIZE - _RESERVED)
        self._tasks = Tasks()
        self._reachable = True
        self._breaker = Breaker(lambda: self._tasks.shield(self._attempt(_PROBE)))
        self._drivers: WeakSet[asyncpg.Connection[Any]] = WeakSet()
        # `insert` runs this before SQLAlchemy's own first queries on a connection, which can hang.
        event.listen(self._engine.sync_engine, "connect", self._track_connection, insert=True)

    @property
    def connections_in_use(self) -> int:
        return self._engine.pool.checkedout()  # type: ignore[attr-defined, no-any-return]

    async def execute(
        self,
        statement: Executable,
        parameters: Mapping[str, Any] | None = None,
        *,
        urgent: bool = False,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        """Run a statement once, as its own transaction. After Unavailable it may have committed."""
        run = self._run if urgent else self._queue_and_run
        # SQLAlchemy can leak a connection when cancelled, so the caller doesn't own the task.
        return await self._tasks.shield(run(statement, parameters, seconds))

    async def execute_with_retry(
        self,
        statement: Executable,
        parameters: Mapping[str, Any] | None = None,
        *,
        urgent: bool = False,
    ) -> Rows:
        """Run an idempotent statement, retrying once in case a pooled connection had died."""
        try:
            return await self.execute(statement, parameters, urgent=urgent)
        except Unavailable:
            return await self.execute(statement, parameters, urgent=urgent)

    async def close(self) -> None:
        self._breaker.shut()
        terminate = asyncio.get_running_loop().call_later(0.1, self._terminate_connections)
        await self._tasks.stop(grace=0.2)
        await self._engine.dispose()
        terminate.cancel()

    async def _queue_and_run(
        self, statement: Executable, parameters: Mapping[str, Any] | None, seconds: float
    ) -> Rows:
        try:
            async with asyncio.timeout(_QUEUE_TIMEOUT):
                await self._ordinary.acquire()
        except TimeoutError:
            raise Unavailable("The service is too busy.") from None
        try:
            return await self._run(statement, parameters, seconds)
        finally:
            self._ordinary.release()

    async def _run(
        self, statement: Executable, parameters: Mapping[str, Any] | None, seconds: float
    ) -> Rows:
        await self._breaker.admit()
        return await self._attempt(statement, parameters, seconds)

    async def _attempt(
        self,
        statement: Executable,
        parameters: Mapping[str, Any] | None = None,
        seconds: float = STATEMENT_TIMEOUT,
    ) -> Rows:
        deadline = asyncio.get_running_loop().call_later(seconds, self._on_timeout)
        try:
            async with self._engine.connect() as connection:
                result = await connection.execute(statement, parameters)
                rows = result.all() if result.returns_rows else ()
        except DATABASE_FAULTS as fault:
            sqlstate = getattr(getattr(fault, "orig", fault), "sqlstate", None) or ""
            if sqlstate.startswith(_REJECTIONS):
                raise Rejected(sqlstate) from fault
            if self._reachable:
                log.error("database unavailable", cause=explain(fault))
            self._reachable = False
            raise Unavailable("The database can't be reached.") from fault
        finally:
            deadline.cancel()
        if not self._reachable:
            log.warning("database available again")
        self._reachable = True
        return rows

    def _track_connection(self, connection: Any, _record: object) -> None:
        self._drivers.add(connection.driver_connection)

    def _on_timeout(self) -> None:
        if self._reachable:
            log.error("database unavailable", cause="no answer in time")
        self._reachable = False
        self._breaker.trip()
        # The other connections are probably dead too, and each would take a timeout to find out.
        self._terminate_connections()

    def _terminate_connections(self) -> None:
        """Close the sockets. A clean cancel or close would wait for a server that may be hung."""
        for driver in list(self._drivers):
            driver.terminate()


def create_engine(dsn: str, *, pooled: bool, **options: Any) -> AsyncEngine:
    """`pooled` avoids named prepared statements, which a transaction pooler may lose."""
    connect_args: dict[str, Any] = {
        "dsn": dsn,
        "timeout": CONNECT_TIMEOUT,
        "server_settings": {"application_name": "bobing"},
    }
    if pooled:
        connect_args |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": lambda: "",
        }
    # Parameters hold codes, secrets and names, and must not reach a traceback.
    return create_async_engine(
        "postgresql+asyncpg://", connect_args=connect_args, hide_parameters=True, **options
    )


def explain(fault: BaseException) -> str:
    """Return an error's first line. Postgres puts row data, which is private, on later lines."""
    cause = getattr(fault, "orig", None) or fault
    if isinstance(cause, TimeoutError):
        return "no answer in time"
    if isinstance(cause, ConnectionError) and cause.errno:
        return os.strerror(cause.errno)
    return str(cause).partition("\n")[0] or type(cause).__name__
