"""A room in one process's memory."""

import asyncio
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Final, Literal, NamedTuple

from domain.room.state import Room
from infra import clock
from infra.keys.room_secret import RoomSecret
from infra.live.feed import Feed

GoneReason = Literal["deleted", "expired"]
"""The host `deleted` the room, or it `expired`."""

_RECENT_STATES: Final = 32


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
    recent: deque[Room] | None = None  # earlier states, kept once anyone has read the story
    command_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    catch_up_lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def expiry_of(self, state: Room) -> datetime:
        return clock.from_instant(state.changed_at) + self.ttl

    def snapshot(self, state: Room | None = None) -> Snapshot:
        state = state or self.state
        return Snapshot(state, self.code, self.expiry_of(state))

    def keep_recent_states(self) -> None:
        """Whoever follows the story can then go on from their cursor, with no replay of the log."""
        if self.recent is None:
            self.recent = deque(maxlen=_RECENT_STATES)

    def recent_state(self, version: int) -> Room | None:
        """Return the newest state in memory that is no later than a version."""
        states = (self.state, *reversed(self.recent or ()))
        return next((state for state in states if state.version <= version), None)

    def advance(self, state: Room, lines: Sequence[bytes]) -> None:
        if self.recent is not None:
            self.recent.append(self.state)
        self.state = state
        if self.feed:
            self.feed.publish(lines)

    def rewind(self, state: Room) -> None:
        self.recent = None
        self.state = state
        if self.feed:
            self.feed.rewind()

    def end(self, reason: GoneReason) -> None:
        self.gone = self.gone or reason
        if self.feed:
            self.feed.wake()
