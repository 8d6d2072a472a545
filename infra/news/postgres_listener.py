"""The LISTEN connection, on which a process is notified of other processes' appends."""

import asyncio
import random
import secrets
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Final, NoReturn

import structlog
from sqlalchemy import func, select

from infra.errors import Unavailable
from infra.news.payloads import CHANNEL, News, read_payload
from infra.postgres.connector import DATABASE_FAULTS, Connector, explain
from infra.postgres.database import STATEMENT_TIMEOUT, Database
from infra.telemetry import metrics

log = structlog.get_logger()

# A half-open connection looks exactly like a quiet one until something is sent on it.
PING_INTERVAL: Final = 2.0
_ECHO_TIMEOUT: Final = 3.0
_PAUSE_WITHOUT_ECHO: Final = 30.0
_NO_ECHO: Final = (
    "notifications don't arrive, as is usual behind a transaction pooler. Subscribers hear of "
    "other processes' rolls by polling. Set BOBING_LISTEN_URL to the database's direct URL."
)


class ListenerStatus:
    """Whether news is arriving. It is a metric too, and each change of cause is logged once."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._reported_cause: str | None = None
        self._set(False)

    def up(self) -> None:
        self._set(True)
        if self._reported_cause:
            log.warning(f"{self._name} back")
        self._reported_cause = None

    def lost(self, cause: str) -> None:
        self._set(False)
        if cause != self._reported_cause:
            log.warning(f"{self._name} lost", cause=cause)
        self._reported_cause = cause

    def _set(self, is_up: bool) -> None:
        self.is_up = is_up
        metrics.LISTENER_UP.set(is_up)


class Listener:
    def __init__(
        self,
        dsn: str,
        database: Database,
        on_changed: Mapping[str, Callable[[list[News]], None]],
        *,
        on_connect: Callable[[], Awaitable[None]],
    ) -> None:
        """`on_changed` has a function for each channel.

        `on_connect` must catch up on the notifications that were missed.
        """
        self.status = ListenerStatus("listener")
        # It prepares no statements, so there is no need to find out whether it has a pooler.
        self._connector = Connector(dsn, name="bobing-listener", assume_pooler=True)
        self._database = database
        self._on_changed = on_changed
        self._on_connect = on_connect
        # A payload of one word names no logs, so other processes ignore it.
        self._echo_payload = secrets.token_hex(8)
        self._echoed = asyncio.Event()

    async def run(self) -> NoReturn:
        while True:
            try:
                await self._listen()
            except (*DATABASE_FAULTS, Unavailable) as fault:
                self.status.lost(explain(fault))
            else:
                self.status.lost(_NO_ECHO)
                await asyncio.sleep(_PAUSE_WITHOUT_ECHO)
            await asyncio.sleep(random.uniform(0.2, 0.6))

    async def _listen(self) -> None:
        """Listen until the connection fails. Return only if notifications don't arrive on it."""
        connection = await self._connector.connect()
        try:
            closed = asyncio.Event()
            connection.add_termination_listener(lambda _: closed.set())
            async with asyncio.timeout(STATEMENT_TIMEOUT):
                for channel in self._on_changed:
                    await connection.add_listener(channel, self._on_notification)
            if not await self._hears_an_echo():
                await connection.execute("UNLISTEN *", timeout=STATEMENT_TIMEOUT)
                return
            self.status.up()
            await self._on_connect()
            while True:
                await connection.execute("SELECT 1", timeout=STATEMENT_TIMEOUT)
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_INTERVAL):
                        await closed.wait()
        finally:
            connection.terminate()

    async def _hears_an_echo(self) -> bool:
        """LISTEN succeeds even where it can't work, so send a notification as an append would."""
        self._echoed.clear()
        await self._database.read(select(func.pg_notify(CHANNEL, self._echo_payload)))
        with suppress(TimeoutError):
            async with asyncio.timeout(_ECHO_TIMEOUT):
                await self._echoed.wait()
        return self._echoed.is_set()

    def _on_notification(
        self, _connection: object, _pid: int, channel: str, payload: object
    ) -> None:
        if payload == self._echo_payload:
            self._echoed.set()
        self._on_changed[channel](read_payload(str(payload)))
