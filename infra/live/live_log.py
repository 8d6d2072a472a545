"""A room or a banquet in one process's memory."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Final, Generic, Literal, NamedTuple

from domain.log.decider import S
from infra import clock
from infra.keys.log_secret import LogSecret
from infra.live.feed import Feed
from infra.store.kinds import LogKind
from infra.store.log_store import Head

GoneReason = Literal["deleted", "expired"]
"""The host `deleted` the room or banquet, or it `expired`."""

_RECENT_STATES: Final = 32


class StateWithMetadata(NamedTuple, Generic[S]):
    """A state, with the things that a reply needs and the log doesn't hold."""

    state: S
    code: str
    expires_at: datetime
    code_of: Callable[[str], str]  # a room's banquet, or a banquet's room, by its id


class ParentBanquet(NamedTuple):
    """A room's banquet, as its row was when last read."""

    code: str
    expires_at: datetime


@dataclass(eq=False, repr=False, slots=True, weakref_slot=True)
class LiveLog(Generic[S]):
    """`state` has always been committed, but another process may have appended to the log since."""

    kind: LogKind[S]
    code: str
    secret: LogSecret
    state: S
    ttl: timedelta
    banquet: ParentBanquet | None = None
    gone: GoneReason | None = None
    feed: Feed | None = None  # only while someone is watching
    recent: deque[S] | None = None  # earlier states, kept once anyone has read the story
    command_lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    catch_up_lock: asyncio.Lock = field(default_factory=asyncio.Lock)

    def expiry_of(self, state: S) -> datetime:
        if self.banquet:
            return self.banquet.expires_at
        return clock.from_instant(self.kind.active_until(state)) + self.ttl

    def learn_expiry(self, head: Head) -> None:
        """Go by the log's row, as the process that wrote it may have had another TTL."""
        if head.banquet_code:
            self.banquet = ParentBanquet(head.banquet_code, head.expires_at)
        elif head.hash == self.state.hash:
            self.ttl = head.expires_at - clock.from_instant(self.kind.active_until(self.state))

    def with_metadata(self, state: S | None = None) -> StateWithMetadata[S]:
        state = state or self.state
        return StateWithMetadata(state, self.code, self.expiry_of(state), self.code_of)

    def code_of(self, related_id: str) -> str:
        return self.banquet.code if self.banquet else self.secret.room_code(related_id)

    def keep_recent_states(self) -> None:
        """Whoever follows the story can then go on from their cursor, with no replay of the log."""
        if self.recent is None:
            self.recent = deque(maxlen=_RECENT_STATES)

    def recent_state(self, version: int) -> S | None:
        """Return the newest state in memory that is no later than a version."""
        states = (self.state, *reversed(self.recent or ()))
        return next((state for state in states if state.version <= version), None)

    def advance(self, state: S, lines: Sequence[bytes]) -> None:
        if self.recent is not None:
            self.recent.append(self.state)
        self.state = state
        if self.feed:
            self.feed.publish(lines)

    def rewind(self, state: S) -> None:
        if self.recent:
            self.recent.clear()
        self.state = state
        if self.feed:
            self.feed.rewind()

    def end(self, reason: GoneReason) -> None:
        self.gone = self.gone or reason
        if self.feed:
            self.feed.wake()
