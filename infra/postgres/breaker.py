"""A circuit breaker, for a database that has stopped answering.

A refused connection fails fast, but a hung database makes every queued statement time out in turn.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

from domain.messages import Message
from infra.errors import Unavailable

# The timeout may have been a one-off, so callers wait this long for the first probe.
_GRACE_PERIOD: Final = 1.0
_PAUSE_BETWEEN_PROBES: Final = 0.2


class Breaker:
    def __init__(self, probe: Callable[[], Awaitable[object]], message: Message) -> None:
        self._probe = probe
        self._message = message
        self._probing: asyncio.Task[None] | None = None
        self._tripped_at = 0.0
        self._stopped = False

    async def admit(self) -> None:
        """Return if a statement is worth trying. Otherwise raise Unavailable."""
        if self._probing:
            remaining = self._tripped_at + _GRACE_PERIOD - asyncio.get_running_loop().time()
            if remaining > 0:
                await asyncio.wait([self._probing], timeout=remaining)
        if self._probing or self._stopped:
            raise Unavailable(self._message)

    def trip(self) -> None:
        """Admit nothing until a probe succeeds."""
        if not (self._probing or self._stopped):
            self._tripped_at = asyncio.get_running_loop().time()
            self._probing = asyncio.create_task(self._probe_until_answered())

    def stop(self) -> None:
        """Admit nothing ever again."""
        self._stopped = True
        if self._probing:
            self._probing.cancel()

    async def _probe_until_answered(self) -> None:
        try:
            while True:
                with suppress(Unavailable):
                    await self._probe()
                    return
                await asyncio.sleep(_PAUSE_BETWEEN_PROBES)
        finally:
            self._probing = None
