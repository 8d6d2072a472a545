"""Opens connections: to the first host that answers, as the URL's options say."""

import os
import ssl
from typing import Any, Final
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

import asyncpg
import certifi
from sqlalchemy.exc import DBAPIError, EmulatedDBAPIException

from infra import clock
from infra.postgres.connection import Connection
from infra.settings.database_url import addresses

CONNECT_TIMEOUT: Final = 3.0
DATABASE_FAULTS: Final = (
    OSError,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    DBAPIError,
    EmulatedDBAPIException,  # `raw_connection` doesn't wrap this in a DBAPIError.
)


class Connector:
    def __init__(
        self,
        dsn: str,
        *,
        name: str = "bobing",
        assume_pooler: bool = False,
        accept_standby: bool = False,
    ) -> None:
        """A standby is refused by default: it can't write, and its logs may be out of date."""
        parts = urlsplit(dsn)
        options = dict(parse_qsl(parts.query))
        self._addresses = addresses(dsn)
        self._behind_pooler = True if assume_pooler else None
        self._arguments: dict[str, Any] = {
            "connection_class": Connection,
            # As in psql, the timeout is for each host, and 0 means none.
            "timeout": float(options.pop("connect_timeout", CONNECT_TIMEOUT)) or None,
            # asyncpg would ignore these options where the URL has a login or a path too.
            "user": options.get("user"),
            "password": options.get("password"),
            "database": options.get("dbname"),
            "server_settings": {"application_name": options.get("application_name", name)},
        }
        if not accept_standby and "PGTARGETSESSIONATTRS" not in os.environ:
            options.setdefault("target_session_attrs", "primary")
        if options.get("sslrootcert", os.environ.get("PGSSLROOTCERT")) == "system":
            authorities = ssl.get_default_verify_paths().cafile or certifi.where()
            options |= {"sslrootcert": authorities, "sslmode": "verify-full"}
        login, at, _ = parts.netloc.rpartition("@")
        query = urlencode(
            {k: v for k, v in options.items() if k not in ("host", "port")}, quote_via=quote
        )
        self._dsn = f"postgresql://{login}{at}{parts.path}?{query}"

    async def is_behind_pooler(self) -> bool:
        if self._behind_pooler is None:
            trial = await self._connect_to_any_host(behind_pooler=True)
            try:
                # A pooler makes up the process id that it gives its clients.
                self._behind_pooler = await self._synchronise(trial) != trial.get_server_pid()
            finally:
                trial.terminate()
        return self._behind_pooler

    async def connect(self) -> Connection:
        """Raises one of DATABASE_FAULTS."""
        connection = await self._connect_to_any_host(behind_pooler=await self.is_behind_pooler())
        try:
            await self._synchronise(connection)
        except BaseException:
            connection.terminate()
            raise
        return connection

    async def _connect_to_any_host(self, *, behind_pooler: bool) -> Connection:
        # A named prepared statement belongs to one session, so a pooler would lose it.
        arguments: dict[str, Any] = self._arguments | (
            {"statement_cache_size": 0} if behind_pooler else {}
        )
        candidates = self._addresses
        for number, (host, port) in enumerate(candidates, 1):
            try:
                connection = await asyncpg.connect(self._dsn, host=host, port=port, **arguments)
            except DATABASE_FAULTS:
                if number == len(candidates):
                    raise
            else:
                # Start with this host next time, and don't wait for the silent ones again.
                self._addresses = candidates[number - 1 :] + candidates[: number - 1]
                assert isinstance(connection, Connection)
                connection.behind_pooler = behind_pooler
                connection.declare_array_types()
                return connection
        raise AssertionError("A URL always has at least one address.")

    async def _synchronise(self, connection: Connection) -> int:
        """Set our clock by the database's, and return the id of the session's process."""
        asked = clock.uptime()
        statement = "SELECT pg_backend_pid(), clock_timestamp()"
        [(process_id, database_time)] = await connection.fetch(statement, timeout=CONNECT_TIMEOUT)
        clock.synchronise(database_time, asked)
        return int(process_id)


def sqlstate_of(fault: BaseException) -> str:
    return getattr(_from_driver(fault), "sqlstate", None) or ""


def explain(fault: BaseException) -> str:
    """Return an error's first line. Postgres puts row data, which is private, on later lines."""
    cause = _from_driver(fault)
    if isinstance(cause, TimeoutError):
        return "no answer in time"
    if isinstance(cause, asyncpg.TargetServerAttributeNotMatched):
        return "the server is a standby, or otherwise not what target_session_attrs asks for"
    if isinstance(cause, FileNotFoundError):
        return "a file is missing: check the socket's folder, sslrootcert, sslcert and sslkey"
    if isinstance(cause, ConnectionError) and cause.errno:
        return os.strerror(cause.errno)
    return str(cause).partition("\n")[0] or type(cause).__name__


def _from_driver(fault: BaseException) -> BaseException:
    """SQLAlchemy wraps asyncpg's errors twice."""
    while inner := getattr(fault, "orig", None):
        fault = inner
    return fault
