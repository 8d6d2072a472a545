"""Publishes news of commits. It is best effort: no command waits for the bus or fails with it."""

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from infra.news.bus_client import BUS_FAULTS, TIMEOUT, BusClient
from infra.news.payloads import News, encode_within_limit
from infra.tasks import Tasks

# While the bus is slow or down, older messages are dropped. Watchers then catch up by polling.
_MAX_UNSENT: Final = 2_000
_PAUSE_AFTER_A_FAILURE: Final = 0.5
_SECONDS_TO_FLUSH: Final = 0.5


class Publisher:
    def __init__(self, url: str) -> None:
        self.client = BusClient(url)
        self.last_fault: Exception | None = None
        self._unsent: deque[tuple[str, str]] = deque(maxlen=_MAX_UNSENT)
        self._sending = False
        self._tasks = Tasks()

    def publish(self, topic: str, sender: str, batch: Iterable[News]) -> None:
        """Queue a message for each log's own channel, with the payload that a NOTIFY would have."""
        for news in batch:
            [encoded] = encode_within_limit([news])
            self._unsent.append((self.client.channel(topic, news.log_id), sender + encoded))
        if self._unsent and not self._sending:
            self._sending = True
            self._tasks.spawn(self._send_until_none_is_left())

    async def close(self) -> None:
        await self._tasks.wait(_SECONDS_TO_FLUSH)
        await self._tasks.cancel()
        with suppress(*BUS_FAULTS):
            async with asyncio.timeout(_SECONDS_TO_FLUSH):
                await self.client.aclose()

    async def _send_until_none_is_left(self) -> None:
        try:
            while self._unsent:
                pipeline = self.client.pipeline(transaction=False)
                while self._unsent:
                    pipeline.publish(*self._unsent.popleft())
                try:
                    async with asyncio.timeout(TIMEOUT):
                        await pipeline.execute()
                    self.last_fault = None
                except BUS_FAULTS as fault:
                    self.last_fault = fault
                    await asyncio.sleep(_PAUSE_AFTER_A_FAILURE)
        finally:
            self._sending = False
