"""The buffer of recent entries, and the heartbeat timer, that one log's subscribers share."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Final

# A subscriber further behind than this reads from the log, so none can make the buffer grow.
BUFFER: Final = 128
_BUFFER_BYTES: Final = 64 * 1024


@dataclass(slots=True)
class SharedView:
    """The latest view of the state that was sent, and its frames, each encoded at most once."""

    hash: str
    view: object
    made_at: float
    number: int = 0  # counts views, as a hash can recur after a restore
    previous: object = None
    whole: bytes | None = None
    patch: bytes | None = None


class Feed:
    def __init__(self, heartbeat_interval: float) -> None:
        self._loop = asyncio.get_running_loop()
        self.subscribers = 0
        self.heartbeats = 0
        self.rewinds = 0
        self.newest_batch = 0  # how many entries were last published
        # The newest batch's frames, so that only the first subscriber encodes them.
        self.encoded: bytes | None = None
        self.shared_view: SharedView | None = None
        # The frames that bring a story up to date, by its language and its cursor.
        self.story_frames: dict[tuple[str, int], bytes] = {}
        self.forecast_frame = b""
        self._recent: deque[bytes] = deque()
        self._recent_bytes = 0
        self._listeners: dict[Callable[[], None], None] = {}  # an ordered set
        self._is_waking = False
        self._late_wake: asyncio.TimerHandle | None = None
        self._interval = heartbeat_interval
        self._last_beat = time.monotonic()
        self._timer = self._loop.call_later(heartbeat_interval, self._beat)

    def publish(self, lines: Sequence[bytes]) -> None:
        self._recent.extend(lines)
        self._recent_bytes += sum(map(len, lines))
        while len(self._recent) > BUFFER or self._recent_bytes > _BUFFER_BYTES:
            self._recent_bytes -= len(self._recent.popleft())
        self.newest_batch = len(lines)
        self.encoded = None
        self.story_frames.clear()
        if time.monotonic() - self._last_beat > self._interval / 2:
            # A heartbeat that goes out early with these entries saves a write to every socket.
            self._timer.cancel()
            self._beat()
        else:
            self.wake()

    def rewind(self) -> None:
        """Discard the buffer, because a restore has removed entries that were published."""
        self._recent.clear()
        self._recent_bytes = 0
        self.rewinds += 1
        self.publish(())

    def last(self, count: int) -> list[bytes] | None:
        """Return the newest entries, if the buffer reaches back that far."""
        skipped = len(self._recent) - count
        return list(islice(self._recent, skipped, None)) if skipped >= 0 else None

    def wake(self) -> None:
        """Call every listener in the loop's next turn, so that a command's reply goes first."""
        if not self._is_waking:
            self._is_waking = True
            self._loop.call_soon(self._call_listeners)

    def wake_in(self, seconds: float) -> None:
        """Wake them later, unless that is already arranged. Whoever is still early asks again."""
        if self._late_wake is None:
            self._late_wake = self._loop.call_later(seconds, self._wake_late)

    def listen(self, listener: Callable[[], None]) -> None:
        """Have a function called at each `wake`, until `stop_listening`. It must not raise."""
        self._listeners[listener] = None

    def stop_listening(self, listener: Callable[[], None]) -> None:
        del self._listeners[listener]

    async def wait(self) -> None:
        woken = asyncio.Event()
        self.listen(woken.set)
        try:
            await woken.wait()
        finally:
            self.stop_listening(woken.set)

    def close(self) -> None:
        self._timer.cancel()

    def _call_listeners(self) -> None:
        self._is_waking = False
        for listener in self._listeners:
            listener()

    def _wake_late(self) -> None:
        self._late_wake = None
        self.wake()

    def _beat(self) -> None:
        self.heartbeats += 1
        self._last_beat = time.monotonic()
        self.wake()
        self._timer = self._loop.call_later(self._interval, self._beat)
