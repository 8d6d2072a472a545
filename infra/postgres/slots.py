"""A semaphore with a limit on the wait."""

import asyncio
from typing import Final

from domain.messages import say
from infra.errors import Unavailable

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
