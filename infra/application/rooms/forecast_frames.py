"""Keeps the `forecast` frame of each room up to date, for as long as any stream asks for it."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Final, NoReturn

import structlog

from domain.forecast.outlook import Outlook
from domain.forecast.position import position_of
from domain.room.state import Room
from infra.application.rooms.forecasts import Forecasts, seconds_per_throw
from infra.live.feed import Feed
from infra.live.live_log import LiveLog

log = structlog.get_logger()

# One throw hardly changes a forecast. So on a busy server they wait, rather than take more CPU.
_SHARE_OF_A_CORE: Final = 0.005
_SHARE_IF_URGENT: Final = 0.05
_SECONDS_TO_WRITE_A_FRAME: Final = 20e-6

Encode = Callable[[Outlook, float | None], bytes]  # of an outlook, and the seconds for a throw


@dataclass(eq=False, slots=True)
class _Followed:
    live: LiveLog[Room]
    feed: Feed
    encode: Encode
    queue: Callable[["_Followed", bool], None]
    streams: int = 0
    forecast_of: Room | None = None

    def queue_if_changed(self) -> None:
        """It is urgent if there is no forecast yet, or only one for other settings."""
        old, new = self.forecast_of, self.live.state
        if old is not new:
            self.queue(self, not old or (old.status, old.settings) != (new.status, new.settings))


class ForecastFrames:
    def __init__(self, forecasts: Forecasts) -> None:
        self._forecasts = forecasts
        self._followed: dict[LiveLog[Room], _Followed] = {}
        # Two queues, as ordered sets.
        self._urgent: dict[_Followed, None] = {}
        self._outdated: dict[_Followed, None] = {}
        self._has_work = asyncio.Event()

    @contextmanager
    def following(self, live: LiveLog[Room], encode: Encode) -> Iterator[None]:
        assert live.feed, "the room must be watched first"
        if (room := self._followed.get(live)) is None:
            room = self._followed[live] = _Followed(live, live.feed, encode, self._queue)
            room.feed.listen(room.queue_if_changed)
            room.queue_if_changed()
        room.streams += 1
        try:
            yield
        finally:
            room.streams -= 1
            if not room.streams:
                del self._followed[live]
                room.feed.stop_listening(room.queue_if_changed)
                room.feed.forecast_frame = b""
                self._dequeue(room)

    async def run(self) -> NoReturn:
        while True:
            await self._has_work.wait()
            while queue := self._urgent or self._outdated:
                is_urgent = queue is self._urgent
                share = _SHARE_IF_URGENT if is_urgent else _SHARE_OF_A_CORE
                self._dequeue(room := next(iter(queue)))
                try:
                    await asyncio.sleep(self._refresh(room, is_urgent) / share)
                except Exception as failure:
                    log.error("forecast failed", room=room.live.state.id, exc_info=failure)
            self._has_work.clear()

    def _queue(self, room: _Followed, is_urgent: bool) -> None:
        (self._urgent if is_urgent else self._outdated)[room] = None
        self._has_work.set()

    def _dequeue(self, room: _Followed) -> None:
        self._urgent.pop(room, None)
        self._outdated.pop(room, None)

    def _refresh(self, room: _Followed, is_urgent: bool) -> float:
        """Return the seconds of CPU that it costs."""
        started, feed, writes = time.thread_time(), room.feed, 0
        state = room.forecast_of = room.live.state
        frame = room.encode(self._forecasts.outlook(position_of(state)), seconds_per_throw(state))
        # While other rooms wait, it goes with the room's next frames and needs no write of its own.
        if frame != feed.forecast_frame and (is_urgent or not self._outdated):
            writes = room.streams
            feed.wake()
        feed.forecast_frame = frame
        return time.thread_time() - started + writes * _SECONDS_TO_WRITE_A_FRAME
