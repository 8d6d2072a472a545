"""A room in one process's memory."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from domain.room.state import Room
from infra import clock
from infra.keys.room_secret import RoomSecret
from infra.live.feed import Feed

GoneReason = Literal["deleted", "expired"]
"""The host `deleted` the room, or it `expired`."""


class Snapshot(NamedTuple):
    """A state of a room, with the two things that a reply needs and the log doesn't hold."""

    state: Room
    code: str
    expires_at: datetime


@dataclass(eq=False, repr=False, slots=True, weakref_slot=True)
class LiveRoom:
    """`state` has always been committed, but another process may have appended to the log since."""

    code: str
    secret: RoomSecret
    state: Room
    ttl: timedelta
    gone: GoneReason | None = None
    feed: Feed | None = None  # only while someone is watching
    command_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    catch_up_lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def expiry_of(self, state: Room) -> datetime:
        return clock.from_instant(state.changed_at) + self.ttl

    def snapshot(self, state: Room | None = None) -> Snapshot:
        state = state or self.state
        return Snapshot(state, self.code, self.expiry_of(state))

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
            self.feed.wake()
