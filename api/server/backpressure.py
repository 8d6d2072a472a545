"""Bounds on the bytes that wait in memory on their way in and out."""

import asyncio
from collections.abc import Callable
from typing import Final

from uvicorn.protocols.http.flow_control import FlowControl

# The parser can't be stopped partway through its input, so it gets this much at a time.
_SLICE: Final = 2048
_MAX_UNREAD_BYTES: Final = 32 * 1024 * 1024


class ReadAhead(FlowControl):
    """Holds bytes that are received but not yet parsed, and reads no more until they have been."""

    def __init__(self, transport: asyncio.Transport) -> None:
        super().__init__(transport)
        self._held = b""
        self._taken = 0

    def hold(self, data: bytes) -> None:
        self._held, self._taken = self._held[self._taken :] + data, 0

    def take(self) -> bytes:
        data = self._held[self._taken : self._taken + _SLICE]
        self._taken += len(data)
        if self._taken == len(self._held):
            self.discard()
        return data

    def discard(self) -> None:
        self._held, self._taken = b"", 0

    @property
    def is_holding(self) -> bool:
        return bool(self._held)

    def resume_reading(self) -> None:
        if not self._held:
            super().resume_reading()


class UnreadReplies:
    """The process's budget for output that clients haven't read. Past it, the oldest is dropped."""

    def __init__(self) -> None:
        self._sizes: dict[Callable[[], None], int] = {}  # by the function that drops the client
        self._total = 0

    def add(self, drop: Callable[[], None], size: int) -> None:
        self._sizes[drop] = size
        self._total += size
        while self._total > _MAX_UNREAD_BYTES:
            drop_oldest = next(iter(self._sizes))
            self.remove(drop_oldest)
            drop_oldest()

    def remove(self, drop: Callable[[], None]) -> None:
        self._total -= self._sizes.pop(drop, 0)


UNREAD_REPLIES: Final = UnreadReplies()
