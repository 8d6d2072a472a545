"""Reading rosters: where the work runs, and what it costs the caller."""

from functools import partial
from typing import Final

from domain.roster.model import Choices, Roster
from infra.application.file_queue import FileQueue
from infra.rate_limits import ROSTERS, RateLimits
from infra.roster_files.child import read_in_child
from infra.roster_files.formats import is_workbook, read_roster

# Text this short takes less time to read than a process takes to start.
_SHORT: Final = 768


class Rosters:
    def __init__(self, limits: RateLimits) -> None:
        self._limits = limits
        self._queue = FileQueue(limits, ROSTERS)

    async def read(self, content: bytes, choices: Choices, address: str) -> Roster:
        self._limits.charge_address(ROSTERS, address)
        if len(content) <= _SHORT and not is_workbook(content):
            with self._limits.metered(address, ROSTERS):
                return read_roster(content, choices)
        with self._queue.place(address):
            return await self._queue.run(address, partial(read_in_child, content, choices))
