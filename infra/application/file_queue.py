"""Slow work on files that callers send. One is done at a time, so it takes one core at most."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Final, TypeVar

from domain.messages import say
from infra.errors import Unavailable
from infra.rate_limits import Rate, RateLimited, RateLimits, network_key

T = TypeVar("T")

# Each holds its file in memory while it waits.
_MAX_WAITING: Final = 16
_MAX_WAITING_PER_NETWORK: Final = 4


class FileQueue:
    def __init__(self, limits: RateLimits, rate: Rate) -> None:
        self._limits = limits
        self._rate = rate
        self._working = asyncio.Lock()
        self._waiting: list[str] = []

    @contextmanager
    def place(self, address: str) -> Iterator[None]:
        """Hold a place in the queue, or refuse at once if there is none."""
        network = network_key(address)
        if self._waiting.count(network) >= _MAX_WAITING_PER_NETWORK:
            raise RateLimited(self._rate.too_many, retry_after=1)
        if len(self._waiting) >= _MAX_WAITING:
            raise Unavailable(say("This server is busy reading other files."))
        self._waiting.append(network)
        try:
            yield
        finally:
            self._waiting.remove(network)

    async def run(self, address: str, work: Callable[[], T]) -> T:
        """Wait for a turn, do the work in a thread, and charge the address for its time."""
        async with self._working:
            self._limits.charge_address(self._rate, address)  # It may have run out meanwhile.
            with self._limits.metered(address, self._rate, elsewhere=True):
                return await asyncio.to_thread(work)
