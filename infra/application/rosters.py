"""Reading rosters: where the work runs, and what it costs the caller."""

import asyncio
from typing import Final

from domain.messages import say
from domain.roster.model import Choices, Roster
from infra.errors import Unavailable
from infra.rate_limits import ROSTERS, RateLimited, RateLimits, network_key
from infra.roster_files.child import read_in_child
from infra.roster_files.formats import is_workbook, read_roster

# Text this short takes less time to read than a process takes to start.
_SHORT: Final = 1024
# Each holds its file in memory while it waits.
_MAX_WAITING: Final = 16
_MAX_WAITING_PER_NETWORK: Final = 4


class Rosters:
    def __init__(self, limits: RateLimits) -> None:
        self._limits = limits
        self._reading = asyncio.Lock()
        self._waiting: list[str] = []

    async def read(self, content: bytes, choices: Choices, address: str) -> Roster:
        self._limits.charge_address(ROSTERS, address)
        if len(content) <= _SHORT and not is_workbook(content):
            with self._limits.metered(address, ROSTERS):
                return read_roster(content, choices)

        network = network_key(address)
        if self._waiting.count(network) >= _MAX_WAITING_PER_NETWORK:
            raise RateLimited(ROSTERS.too_many, retry_after=1)
        if len(self._waiting) >= _MAX_WAITING:
            raise Unavailable(say("This server is busy reading other rosters."))
        self._waiting.append(network)
        try:
            async with self._reading:  # One at a time, so that rosters take one core at most.
                self._limits.charge_address(ROSTERS, address)  # It may have run out meanwhile.
                with self._limits.metered(address, ROSTERS, elsewhere=True):
                    return await asyncio.to_thread(read_in_child, content, choices)
        finally:
            self._waiting.remove(network)
