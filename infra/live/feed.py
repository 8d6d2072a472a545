"""What the subscribers of one room share."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Hashable, Sequence
from itertools import islice
from typing import Final

# A subscriber further behind than this reads from the log, so none can make the buffer grow.
BUFFER: Final = 128


class Feed:
    def __init__(self, heartbeat_interval: float) -> None:
        self.subscribers = 0
        self.heartbeats = 0
        self.rewinds = 0
        self.newest_batch = 0
        # The newest batch as subscribers have encoded it, for the others to send as it is.
        self.encoded: dict[Hashable, bytes] = {}
        self._recent: deque[bytes] = deque(maxlen=BUFFER)
        self._stirred = asyncio.Event()
        self._interval = heartbeat_interval
        self._timer = asyncio.get_running_loop().call_later(heartbeat_interval, self._beat)

    def publish(self, lines: Sequence[bytes]) -> None:
        self._recent.extend(lines)
        self.newest_batch = len(lines)
        self.encoded.clear()
        self.stir()

    def rewind(self) -> None:
        """The log no longer holds what was published: the database was restored."""
        self._recent.clear()
        self.rewinds += 1
        self.publish(())

    def last(self, count: int) -> list[bytes] | None:
        """Return the newest entries, if the buffer reaches back that far."""
        skipped = len(self._recent) - count
        return list(islice(self._recent, skipped, None)) if skipped >= 0 else None

    def stir(self) -> None:
        """Have every waiting subscriber look again."""
        self._stirred.set()
        self._stirred.clear()

    def wait(self) -> Awaitable[object]:
        return self._stirred.wait()

    def close(self) -> None:
        self._timer.cancel()

    def _beat(self) -> None:
        self.heartbeats += 1
        self.stir()
        self._timer = asyncio.get_running_loop().call_later(self._interval, self._beat)
