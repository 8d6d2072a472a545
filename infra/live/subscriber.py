"""A subscriber: a cursor over one log, which sends each entry once and in order."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, Final, Protocol

import structlog

from domain.refusals import Refusal
from infra import metrics
from infra.errors import Unavailable
from infra.live.feed import Feed
from infra.live.hub import Hub
from infra.live.live_log import GoneReason, LiveLog
from infra.live.presence import PresenceCursor, WhoIsHere
from infra.live.state_frames import StateCursor, StateEncoding
from infra.store.kinds import State

log = structlog.get_logger()

# The most entries that one subscriber can have in memory while it catches up.
_PAGE: Final = 200


class Frames(StateEncoding, Protocol):
    """The transport's encoding of each thing that a subscriber is told."""

    def opening(self, cursor: int, state: State) -> bytes: ...
    def entries(self, after: int, lines: Sequence[bytes]) -> bytes: ...
    def presence(self, who: WhoIsHere) -> bytes: ...
    def ping(self, state: State) -> bytes: ...
    def reset(self, state: State) -> bytes: ...
    def gone(self, reason: GoneReason) -> bytes: ...
    def come_back_later(self) -> bytes: ...


class Subscriber:
    __slots__ = (
        "cursor",
        "feed",
        "frames",
        "heartbeats",
        "hub",
        "live",
        "on_page",
        "presence",
        "rewinds",
        "states",
    )

    def __init__(
        self,
        hub: Hub,
        live: LiveLog[Any],
        frames: Frames,
        cursor: int,
        on_page: Callable[[list[bytes]], None],
        *,
        states: StateCursor | None,
        presence: PresenceCursor | None,
    ) -> None:
        assert live.feed, "the log must be watched first"
        self.hub = hub
        self.live = live
        self.feed: Feed = live.feed
        self.frames = frames
        self.cursor = cursor
        self.on_page = on_page
        self.presence = presence
        self.states = states
        self.heartbeats = self.feed.heartbeats
        self.rewinds = self.feed.rewinds

    def start_with_reset(self) -> None:
        """For a cursor from before a restore: act as if the feed had been rewound since."""
        self.rewinds -= 1

    async def follow(self, write: Callable[[bytes], Awaitable[None]]) -> bytes:
        """Write frames until the room is gone or the server can't go on. Return the last frames."""
        live, feed, frames = self.live, self.feed, self.frames
        chunk = frames.opening(self.cursor, live.state) + self._state_if_caught_up()
        try:
            while not (live.gone or self.hub.draining):
                if chunk:
                    await write(chunk)
                    chunk = b""
                elif self.rewinds != feed.rewinds:
                    self.rewinds, self.cursor = feed.rewinds, 0
                    chunk = frames.reset(live.state)
                    if self.states:
                        self.states.start_again()
                elif self.cursor < live.state.version:
                    chunk = self._newest_batch() or await self._catch_up()
                    chunk += self._state_if_caught_up() + self._ping_if_due()
                elif chunk := self._state_if_caught_up():
                    pass  # It was held back, as it came too soon after the last.
                elif self.presence and (who := self.presence.take()):
                    chunk = frames.presence(who)
                elif not (chunk := self._ping_if_due()):
                    await feed.wait()
        except (Unavailable, Refusal):
            if not live.gone:
                metrics.DROPPED_STREAMS.labels("unavailable").inc()
        except Exception as failure:
            log.error("stream failed", room=live.state.id, exc_info=failure)
        return chunk + self._closing_frames()

    def _closing_frames(self) -> bytes:
        """Send buffered entries first: if the room is gone, they can't be fetched later."""
        unsent, gone = self.live.state.version - self.cursor, self.live.gone
        same_log = self.rewinds == self.feed.rewinds
        chunk = self._encode(self.feed.last(unsent) or []) if same_log and unsent > 0 else b""
        chunk += self._state_if_caught_up()
        return chunk + (self.frames.gone(gone) if gone else self.frames.come_back_later())

    def _newest_batch(self) -> bytes | None:
        """The usual case, one batch behind. The first subscriber encodes it for all the others."""
        feed, version = self.feed, self.live.state.version
        if version - self.cursor != feed.newest_batch:
            return None
        if feed.encoded is None and (lines := feed.last(feed.newest_batch)):
            feed.encoded = self._encode(lines)
        if feed.encoded:
            self.cursor = version
        return feed.encoded

    async def _catch_up(self) -> bytes:
        lines = await self.hub.read(self.live, after=self.cursor, limit=_PAGE)
        self.on_page(lines)
        return self._encode(lines) if self.rewinds == self.feed.rewinds else b""

    def _encode(self, lines: list[bytes]) -> bytes:
        """Encode the entries at the cursor, and move the cursor past them."""
        chunk = self.frames.entries(self.cursor, lines)
        self.cursor += len(lines)
        return chunk

    def _ping_if_due(self) -> bytes:
        """A ping names the log's head, so it waits until the entries up to there have been sent."""
        state, feed = self.live.state, self.feed
        if self.heartbeats == feed.heartbeats or self.cursor != state.version:
            return b""
        self.heartbeats = feed.heartbeats
        return self.frames.ping(state) if self.rewinds == feed.rewinds else b""

    def _state_if_caught_up(self) -> bytes:
        live, feed = self.live, self.feed
        if self.states and self.cursor == live.state.version and self.rewinds == feed.rewinds:
            return self.states.take(live, feed, self.frames)
        return b""
