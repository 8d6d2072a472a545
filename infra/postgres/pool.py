"""A connection pool that never waits on a connection, so a hung database can't block it."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Final

from domain.messages import say
from infra.errors import Unavailable
from infra.postgres.connector import Connection

_SIZE: Final = 8
# Connections reserved for `urgent` statements: the batches of appends and of head reads.
_RESERVED: Final = 2
_QUEUE_TIMEOUT: Final = 10.0


class Slots:
    """Limits how many statements run at once. Use as `async with`."""

    def __init__(self, count: int) -> None:
        self._free = asyncio.Semaphore(count)

    async def __aenter__(self) -> None:
        if not self._free.locked():  # the usual case, which needs no timer
            await self._free.acquire()
            return
        try:
            async with asyncio.timeout(_QUEUE_TIMEOUT):
                await self._free.acquire()
        except TimeoutError:
            raise Unavailable(say("The service is too busy.")) from None

    async def __aexit__(self, *_: object) -> None:
        self._free.release()


class Pool:
    """To use a connection, hold one of `slots` and, for most work, one of `non_urgent_slots`."""

    def __init__(self, connect: Callable[[], Awaitable[Connection]]) -> None:
        self.slots = Slots(_SIZE)
        self.non_urgent_slots = Slots(_SIZE - _RESERVED)
        self.in_use: set[Connection] = set()
        self._connect = connect
        self._idle: list[Connection] = []

    async def take(self) -> Connection:
        while self._idle and self._idle[-1].is_closed():
            self._idle.pop()
        connection = self._idle.pop() if self._idle else await self._connect()
        self.in_use.add(connection)
        return connection

    def give_back(self, connection: Connection) -> None:
        self.in_use.discard(connection)
        if not connection.is_closed():
            self._idle.append(connection)

    def discard(self, connection: Connection) -> None:
        """Close a failed connection, and the idle ones, which probably have the same fault."""
        self.in_use.discard(connection)
        for each in (connection, *self._idle):
            each.terminate()
        self._idle.clear()

    def close(self) -> None:
        for connection in (*self.in_use, *self._idle):
            connection.terminate()
