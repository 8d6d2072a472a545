"""Whether a server has any reason to poll its database.

Hosts such as Neon suspend a database after some minutes without a query, and charge until then.
"""

import asyncio
import math
from contextlib import suppress
from typing import Final

from infra.errors import Unavailable
from infra.live.hub import Hub
from infra.store.due_work import DueWork

# An idle server wakes this often, to delete expired rooms and to find other servers' timers.
_LONGEST_IDLE: Final = 3600.0
# The scheduler takes a pause in polling for an outage, and extends deadlines up to 10 s after one.
_SECONDS_AHEAD_OF_WORK: Final = 15.0


class Activity:
    def __init__(self, idle_after: float, hub: Hub, due_work: DueWork) -> None:
        self._idle_after = idle_after
        self._hub = hub
        self._due_work = due_work
        self._requested = asyncio.Event()

    def note(self) -> None:
        self._requested.set()

    async def wait_until_idle(self) -> float:
        """Return how long polling may stop for, once there has been no request for a while."""
        while True:
            self._requested.clear()
            await asyncio.sleep(self._idle_after)
            if self._is_in_use:
                continue
            with suppress(Unavailable):
                until_work = await self._due_work.seconds_until_next()
                spare = math.inf if until_work is None else until_work - _SECONDS_AHEAD_OF_WORK
                if spare > 0 and not self._is_in_use:
                    return min(spare, _LONGEST_IDLE)

    async def wait_for_a_request(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._requested.wait()

    @property
    def _is_in_use(self) -> bool:
        return self._requested.is_set() or bool(self._hub.watched_ids)
