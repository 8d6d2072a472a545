"""A room as one process knows it."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from domain.room.state import Room
from infra import clock
from infra.keys.room_secret import RoomSecret
from infra.live.feed import Feed

GoneReason = Literal["deleted", "expired"]


@dataclass(eq=False, repr=False, slots=True, weakref_slot=True)
class LiveRoom:
    """`state` has always been committed, but another process may have moved the log on since."""

    code: str
    secret: RoomSecret
    state: Room
    ttl: timedelta
    gone: GoneReason | None = None
    feed: Feed | None = None  # only while someone is watching
    commanding: asyncio.Lock = field(default_factory=asyncio.Lock)
    catching_up: asyncio.Lock = field(default_factory=asyncio.Lock)

    def expiry_of(self, state: Room) -> datetime:
        return clock.from_instant(state.changed_at) + self.ttl

    def advance(self, state: Room, lines: Sequence[bytes]) -> None:
        self.state = state
        if self.feed:
            self.feed.publish(lines)

    def rewind(self, state: Room) -> None:
        self.state = state
        if self.feed:
            self.feed.rewind()

    def end(self, reason: GoneReason) -> None:
        self.gone = self.gone or reason
        if self.feed:
            self.feed.stir()
