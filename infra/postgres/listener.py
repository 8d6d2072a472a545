"""The LISTEN connection, on which a process is notified of other processes' appends."""

import asyncio
import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final, NoReturn

import asyncpg
import structlog

from infra import metrics
from infra.postgres.database import CONNECT_TIMEOUT, DATABASE_FAULTS, STATEMENT_TIMEOUT, explain
from infra.postgres.notifications import CHANNEL, changed_rooms

log = structlog.get_logger()

# A half-open connection looks exactly like a quiet one until something is sent on it.
_PING_INTERVAL: Final = 2.0


class Listener:
    def __init__(
        self,
        dsn: str,
        *,
        on_changed: Callable[[list[str]], None],
        on_connect: Callable[[], Awaitable[None]],
    ) -> None:
        """`on_changed` is given room ids. `on_connect` must catch up on missed notifications."""
        self._dsn = dsn
        self._on_changed = on_changed
        self._on_connect = on_connect
        self._loss_reported = False

    async def run(self) -> NoReturn:
        metrics.LISTENER_UP.set(0)
        while True:
            try:
                await self._listen()
            except DATABASE_FAULTS as fault:
                if not self._loss_reported:
                    log.warning("listener lost", cause=explain(fault))
                self._loss_reported = True
            await asyncio.sleep(random.uniform(0.2, 0.6))

    async def _listen(self) -> NoReturn:
        connection = await asyncpg.connect(
            self._dsn,
            timeout=CONNECT_TIMEOUT,
            command_timeout=STATEMENT_TIMEOUT,
            server_settings={"application_name": "bobing-listener"},
        )
        try:
            closed = asyncio.Event()
            connection.add_termination_listener(lambda _: closed.set())
            await connection.add_listener(CHANNEL, self._on_notification)
            metrics.LISTENER_UP.set(1)
            if self._loss_reported:
                log.warning("listener back")
            self._loss_reported = False
            await self._on_connect()
            while True:
                await connection.execute("SELECT 1")
                with suppress(TimeoutError):
                    await asyncio.wait_for(closed.wait(), _PING_INTERVAL)
        finally:
            metrics.LISTENER_UP.set(0)
            connection.terminate()

    def _on_notification(
        self, _connection: object, _pid: int, _channel: str, payload: object
    ) -> None:
        self._on_changed(changed_rooms(str(payload)))
